package instruction

import "slices"

// valuePhrase is a run of tokens that gives a value.
type valuePhrase struct {
	start, end int
	head       *word // its literal or name, else its last word
	slot       id    // 0 if it gives none after all
	single     bool  // the clause shows that there is room for one value only

	opener   *word // the verb, copula or preposition before it
	direct   bool  // the opener is the clause's verb
	definite bool  // an article or a label stands before it
	named    bool  // its head is a literal or a proper name
	plain    bool  // no other word makes the name pick a thing out, as in "the `users` table"
}

// relation returns how the value is tied to its setting. To use X is to act with X.
func (p *valuePhrase) relation() role {
	if p.opener == nil || p.direct || p.opener.role == as {
		return with
	}
	return p.opener.role
}

// bestValue returns the surest value of c, and of those the last.
func (c *clause) bestValue() (best valuePhrase) {
	if p := c.frontedValue(); p.slot != 0 {
		return p
	}
	for i := 0; i < c.own; i++ {
		p := valuePhrase{start: i}
		if !c.findOpener(&p) || !c.findEnd(&p) {
			continue
		}
		if c.classify(&p); p.slot != 0 {
			if best.slot == 0 || p.slot <= best.slot {
				best = p
			}
			i = p.end - 1
		}
	}
	return best
}

// frontedValue returns a name that stands before its setting: "Flyway is the
// only migration tool", "Use `main` as the default branch".
func (c *clause) frontedValue() valuePhrase {
	own, rest := object, means
	if c.verb == nil && c.is(copular) {
		own, rest = subject, object
	} else if !c.hasRole(as) || c.verb == nil || c.verb.role != link && !c.is(exclusive) {
		return valuePhrase{}
	}
	at := -1
	for i, t := range c.tokens {
		if t.zone == own && t.role.isThing() {
			if at >= 0 || i >= c.own {
				return valuePhrase{}
			}
			at = i
		}
	}
	if at < 0 {
		return valuePhrase{}
	}
	value := c.tokens[at]
	definite := c.holds(func(t *token) bool { return t.start > value.start && (t.text == "the" || t.text == "our") })
	if !definite || c.holds(func(t *token) bool { return t.zone == rest && t.role == literal }) {
		return valuePhrase{}
	}
	p := valuePhrase{start: at, end: at + 1, head: value.word, single: true}
	asSetting := rest == means && c.holds(func(t *token) bool { return t.zone == rest && t.is(setting) })
	switch {
	case value.isProperName() && (asSetting || c.is(exclusive) || c.mentions("default")):
		p.slot = nameSlot
	case asSetting && value.role == content:
		p.slot = wordsSlot
	}
	return p
}

func (w *word) isProperName() bool {
	return w.role == literal || w.is(capital) && (w.is(unknown) || w.choice != nil)
}

// findOpener reports whether the word before a phrase can introduce a value.
func (c *clause) findOpener(p *valuePhrase) bool {
	t, j := &c.tokens[p.start], p.start-1
	if !t.role.isThing() || t.zone != object && !t.zone.isPhrase() {
		return false
	}
	for ; j >= 0 && (c.tokens[j].role == filler || c.tokens[j].role == only || c.tokens[j].role == always); j-- {
		p.definite = p.definite || c.tokens[j].role == filler && c.tokens[j].is(article)
	}
	if j < 0 {
		p.opener, p.definite = &marks[be], true
		return c.is(labelled)
	}
	p.opener, p.direct = c.tokens[j].word, c.tokens[j].zone == action
	afterDefault := p.opener.concept == "default" && (t.role != content || t.is(capital))                             // "默认 INFO"
	asName := t.role == literal && p.opener.role == content && !p.direct && c.verb != nil && c.verb.concept == "name" // "name test files `*.spec.ts`"
	if afterDefault || asName {
		p.opener = &marks[be]
	}
	return p.opener.role == be || p.direct || p.opener.role.isPreposition() && p.opener.role != forRole
}

// findEnd finds the extent and head of a phrase. It reports false for an amount, a judgement or a list.
func (c *clause) findEnd(p *valuePhrase) bool {
	first, literals := &c.tokens[p.start], 0
	for p.end = p.start; p.end < c.own && c.tokens[p.end].zone == first.zone; p.end++ {
		t := &c.tokens[p.end]
		if !t.role.isThing() && t.role != of && t.role != filler || p.end > p.start && (t.concept == "start" || t.concept == "end") {
			break
		}
		proper := t.is(capital) && p.end > 0 && (t.is(unknown|versioned) || t.choice != nil || c.isOrder() && !c.is(labelled) && (!p.direct || p.opener.role == link))
		switch {
		case t.role == number || t.fault != 0 && !t.is(weak):
			return false
		case t.role == literal || t.is(codeSpan):
			literals, p.head = literals+1, t.word
		case literals > 0 || !t.role.isThing():
		case proper, !t.unspaced() && c.isChinese():
			p.named, p.head = true, t.word
		case !p.named && (p.head == nil || !t.is(setting|generic)):
			p.head = t.word
		}
	}
	p.named = p.named || literals > 0
	const longestName = 3
	titled := literals == 0 && first.is(capital) && p.end-p.start <= longestName // "Google Cloud storage"
	p.plain = titled || !slices.ContainsFunc(c.tokens[p.start:p.end], func(t token) bool {
		return t.role == content && t.word != p.head && !t.is(setting|generic|settingVerb|capital|character)
	})
	caption := c.is(labelled) && sizeOf(c.tokens[p.start:p.end]) > longestName*wordWeight // "Search: a full text index of all pages"
	return literals <= 1 && p.head != nil && !caption
}

// classify gives a phrase its slot, if the clause offers it as a value.
func (c *clause) classify(p *valuePhrase) {
	z := c.tokens[p.start].zone
	isSetting := c.holds(func(t *token) bool {
		return t.is(setting) && t.zone <= means && t.word != p.head && (t.zone != z || p.named && p.plain)
	})
	uses, returns := p.direct && p.opener.concept == "use", p.direct && p.opener.concept == "return"
	toRun := p.head.is(command) && !c.is(labelled|copular) && z != means
	actedOn := p.direct && p.opener.role != link && (!p.opener.is(setting|settingVerb) || p.opener.concept == "create") && !returns
	assigned := p.opener.role == be && c.is(modal) || p.opener.role == to && c.verb != nil && c.verb.concept == "set" // "must be `x`", "set it to `x`"
	p.single = isSetting || assigned && p.named || c.is(exclusive) || returns && (c.has(condition) || c.has(place))
	switch {
	case c.givesPlace(p):
		p.slot, p.single = placeSlot, true
	case toRun, actedOn:
	case p.named && p.plain && (p.single || (uses || z == means) && (c.isOrder() || c.is(guessed) || c.isChinese()) || c.is(copular) && c.is(forced)):
		p.slot = nameSlot
	case c.decides(p), !p.named && isSetting && (uses || c.equatesSetting(p)), !p.named && c.is(exclusive) && (uses || z.isPhrase()) && c.onlyBefore(p.start):
		p.slot, p.single = wordsSlot, true
	case z == means && c.isChinese() && !p.named, c.endsWithMethod(p):
		p.slot = wordsSlot
	}
}

// endsWithMethod reports whether an order ends by saying how or where to: "fill
// gaps with zeros", "route alerts to the storage team", "report usage in bytes".
// "On the login page" only says where the order holds.
func (c *clause) endsWithMethod(p *valuePhrase) bool {
	if c.verb == nil || c.verb.role == link || !c.isOrder() && !c.isChinese() || !c.has(object) && !c.has(subject) || sizeOf(c.tokens[p.end:c.own]) > 0 {
		return false
	}
	phrase := c.tokens[p.start:p.end]
	if slices.ContainsFunc(phrase, func(t token) bool { return t.dimension != 0 || t.fault != 0 }) {
		return false
	}
	switch p.opener.role {
	case with, as:
		return true
	case to:
		return !phrase[0].isVerb()
	}
	last := phrase[len(phrase)-1]
	source := p.named && (p.opener.text == "from" || p.opener.text == "against") // "against `main`"
	return p.opener.role == in && (p.head.unit != nil || last.is(setting) && !last.is(attribute) || source)
}

// givesPlace reports whether a phrase says where something is put or kept.
func (c *clause) givesPlace(p *valuePhrase) bool {
	where := p.opener.role == in || p.opener.role == to || p.direct && p.opener.is(placing) && p.opener.unspaced()
	stores := c.verb != nil && (c.verb.concept == "put" || c.verb.concept == "store" || c.verb.keeps())
	sends := c.verb != nil && c.verb.is(showing) && p.opener.role == to && (p.named || p.head.choice != nil) // "print to stderr"
	toPath := p.head.is(pathLike) && (c.verb == nil || c.verb.is(placing))
	return where && (stores || sends || toPath) && (p.head.choice == nil || p.head.choice.isPlace())
}

// isPlace reports whether the values of a choice can hold things.
func (c *choice) isPlace() bool {
	return c.name == "database_engine" || c.name == "cache_store" || c.name == "browser_storage" || c.name == "cloud" || c.name == "output_stream"
}

// decides reports whether the verb leaves room for one such phrase: "sort by date", "round to cents", "store as text".
func (c *clause) decides(p *valuePhrase) bool {
	if c.verb == nil {
		return false
	}
	if c.tokens[p.start].zone == means {
		return c.verb.is(deciding) || p.opener.role == as && c.verb.is(settingVerb|setting)
	}
	return c.verb.is(deciding) && p.opener.role == to
}

// equatesSetting reports whether c reads like "the separator is a tab", and not like "the name is long".
func (c *clause) equatesSetting(p *valuePhrase) bool {
	if p.opener.role != be || !p.definite && !c.tokens[p.start].unspaced() && !c.mentions("default") {
		return false
	}
	var head *token // of the subject
	for i := range c.tokens {
		if t := &c.tokens[i]; t.zone == subject && t.role == of && head != nil {
			break
		} else if t.zone == subject && t.role.isThing() {
			head = t
		}
	}
	return head != nil && head.is(setting)
}

// onlyBefore reports whether "only" opens the phrase at i, as in "only in the …".
func (c *clause) onlyBefore(i int) bool {
	return slices.ContainsFunc(c.tokens[max(0, i-3):i], func(t token) bool { return t.role == only })
}
