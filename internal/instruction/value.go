package instruction

import (
	"slices"
	"strings"
	"unicode"
)

// The slots of a value that no vocabulary lists.
const (
	placeSlot id = iota + 1 // where something goes
	nameSlot                // a literal or a proper name
	wordsSlot               // ordinary words
)

// claimValue adds the claim that a setting has a value that no vocabulary lists.
// Most things can have two ("components use hooks", "components use props"), so
// the clause must show that this one cannot.
func (r *reader) claimValue(base claim, c *clause) {
	if c.force > suggests || c.verb != nil && c.verb.is(opposite) && c.verb.concept != "remove" || c.is(referring) ||
		c.verb == nil && !c.is(copular|labelled|guessed) && !c.mentions("default") && !(c.has(means) && c.tokens[0].unspaced()) {
		return
	}
	var best valuePhrase
	for i := 0; i < c.own; i++ {
		if p := c.phraseAt(i); p.slot != 0 {
			if best.slot == 0 || p.slot <= best.slot {
				best = p
			}
			i = p.end - 1
		}
	}
	if best.slot == 0 {
		return
	}
	from := r.reserve()
	value := c.tokens[best.start:best.end]
	r.collect(c, func(t *token) bool {
		for i := range value {
			if t == &value[i] {
				return t.is(setting) && len(value) > 1 && t.role != literal && t.concept != "format" && best.slot != placeSlot
			}
		}
		return !(best.slot == placeSlot && t.zone == action) && (says(t) || t.concept == "start" || t.concept == "end") && t.concept != "format"
	})
	if !slices.ContainsFunc(r.terms[from:], func(t term) bool { return t.counts() && t.zone <= means }) {
		return
	}
	for _, t := range value {
		if t.role.isThing() && (!t.is(setting|generic) || t.word == best.head) {
			item := termOf(t)
			item.zone, item.kind = sample, item.kind&^isGeneric
			r.terms = append(r.terms, item)
		}
	}
	if best.start > 0 && slices.ContainsFunc(c.tokens[max(0, best.start-3):best.start], func(t token) bool { return t.concept == "next_to" }) {
		base.mood |= adjacent
	}
	if base.class, base.slot, base.word = naming, best.slot, best.head; !best.single {
		base.mood |= optional
	}
	r.add(base, from)
}

// valuePhrase is a run of tokens that gives a value.
type valuePhrase struct {
	start, end int
	head       *word // its literal or name, else its last word
	slot       id
	single     bool // the clause shows that there is room for one value only
}

// phraseAt returns the value that starts at token i, if one does.
func (c *clause) phraseAt(i int) (p valuePhrase) {
	t := &c.tokens[i]
	if !t.role.isThing() || t.zone != object && !t.zone.isPhrase() {
		return p
	}
	j, article := i-1, false
	for ; j >= 0 && (c.tokens[j].role == filler || c.tokens[j].role == only || c.tokens[j].role == always); j-- {
		article = article || c.tokens[j].concept == "the" || c.tokens[j].text == "a" || c.tokens[j].text == "an"
	}
	before := &marks[be]
	switch {
	case j >= 0:
		before = c.tokens[j].word
	case !c.is(labelled):
		return p
	}
	linked := j >= 0 && c.tokens[j].zone == action
	if before.concept == "default" && t.role != content || before.concept == "default" && t.is(capital) ||
		t.role == literal && before.role == content && !linked && c.verb != nil && c.verb.concept == "name" {
		before = &marks[be] // "默认 INFO", "name test files `*.spec.ts`"
	}
	if before.role != be && !linked && (!before.role.isPreposition() || before.role == forRole) {
		return p
	}
	literals, named := 0, false
	p = valuePhrase{start: i, end: i}
	for ; p.end < c.own && c.tokens[p.end].zone == t.zone; p.end++ {
		n := &c.tokens[p.end]
		if !n.role.isThing() && n.role != of && n.role != filler || p.end > i && (n.concept == "start" || n.concept == "end") {
			break
		}
		switch {
		case n.role == number || n.fault != 0 && !n.is(weak):
			return valuePhrase{}
		case n.role == literal || n.is(codeSpan):
			literals, p.head = literals+1, n.word
		case literals > 0 || !n.role.isThing():
		case n.is(capital) && p.end > 0 && (n.is(unknown|versioned) || n.choice != nil), c.tokens[0].unspaced() && !n.unspaced():
			named, p.head = true, n.word
		case !named && (p.head == nil || !n.is(setting|generic)):
			p.head = n.word
		}
	}
	if literals > 1 || p.head == nil {
		return valuePhrase{}
	}
	named = named || literals > 0
	// With other words beside it, a name only tells which thing is meant: "the `users` table".
	plain := !slices.ContainsFunc(c.tokens[p.start:p.end], func(n token) bool {
		return n.role == content && n.word != p.head && (literals > 0 || !t.is(capital)) && !n.is(setting|generic|settingVerb|capital) && !n.is(character)
	})
	isSetting := slices.ContainsFunc(c.tokens, func(n token) bool {
		return n.is(setting) && n.zone <= means && n.word != p.head && (n.zone != t.zone || named && plain)
	})
	uses := linked && before.concept == "use"
	stores := c.verb != nil && (c.verb.concept == "put" || c.verb.concept == "store" || c.verb.concept == "remove" && c.verb.is(opposite))
	where := before.role == in || before.role == to || linked && before.is(placing) && before.unspaced()
	p.single = isSetting || c.is(exclusive) || linked && before.concept == "return" && (c.has(condition) || c.has(place))
	switch {
	case where && (stores || p.head.is(pathLike) && (c.verb == nil || c.verb.is(placing))) && (p.head.choice == nil || p.head.choice.isPlace()):
		p.slot, p.single = placeSlot, true
	case p.head.is(command) && !c.is(labelled|copular) && t.zone != means, linked && before.role != link && !before.is(setting|settingVerb) && before.concept != "return":
	case named && plain:
		if p.single || (uses || t.zone == means) && (c.isOrder() || c.is(guessed)) || c.is(copular) && c.is(forced) {
			p.slot = nameSlot
		}
	case named:
	case t.zone == means && c.verb != nil && (c.verb.is(deciding) || before.role == as && c.verb.is(settingVerb|setting)),
		t.zone == place && c.verb != nil && c.verb.is(deciding) && before.role == to,
		isSetting && (uses || before.role == be && (article || t.unspaced() || j < 0 || c.mentions("default")) && c.endsInSetting()),
		c.is(exclusive) && (uses || t.zone.isPhrase()) && i > 0 && c.onlyBefore(i):
		p.slot, p.single = wordsSlot, true
	case t.zone == means && before.unspaced():
		p.slot = wordsSlot
	}
	return p
}

func (c *clause) mentions(concept string) bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool { return t.concept == concept })
}

// isPlace reports whether the values of a choice can hold things.
func (c *choice) isPlace() bool {
	return c.name == "database_engine" || c.name == "cache_store" || c.name == "browser_storage" || c.name == "cloud"
}

// endsInSetting reports whether the head of the subject is a setting.
func (c *clause) endsInSetting() bool {
	var head *token
	for i := range c.tokens {
		if t := &c.tokens[i]; t.zone == subject && t.role == of && head != nil {
			break
		} else if t.zone == subject && t.role.isThing() {
			head = t
		}
	}
	return head != nil && head.is(setting)
}

// onlyBefore reports whether "only" stands just before the phrase that starts at i.
func (c *clause) onlyBefore(i int) bool {
	return slices.ContainsFunc(c.tokens[max(0, i-3):i], func(t token) bool { return t.role == only })
}

// valuesClash reports whether two claims give one setting different values.
func valuesClash(a, b *claim) bool {
	x, y := a.word, b.word
	switch {
	case (a.slot == placeSlot) != (b.slot == placeSlot), x.choice != nil && x.choice == y.choice && a.slot != placeSlot, a.force != b.force,
		a.slot != b.slot && (a.is(optional) || b.is(optional)),
		a.slot != placeSlot && (x.is(command) != y.is(command) || x.is(pathLike) != y.is(pathLike)),
		x.choice != y.choice && a.slot != placeSlot && (x.choice != nil && y.choice != nil || a.slot == wordsSlot && b.slot == wordsSlot && !a.is(copular) && !b.is(copular)),
		x.choice != nil && slices.Contains(x.choice.about, y.concept), y.choice != nil && slices.Contains(y.choice.about, x.concept),
		(x.role == literal || y.role == literal) && sameLiteral(x.text, y.text):
		return false
	case a.slot == wordsSlot && (a.is(optional) || b.is(optional)) && !a.is(exclusive) && !b.is(exclusive):
		return false
	case a.slot == placeSlot && x.is(pathLike) != y.is(pathLike) && x.choice == nil && y.choice == nil && !a.is(adjacent) && !b.is(adjacent):
		return false // "in the config folder" may well be `config/`
	case a.is(labelled) && b.is(labelled) && !a.isOrder() && !b.isOrder() && !sameHeadings(a.frame, b.frame) && (a.frame.isNarrow() || b.frame.isNarrow()):
		return false // "File: a.go" under each of many headings
	case a.is(optional) && b.is(optional) && ((x.role == literal) != (y.role == literal) || a.slot == wordsSlot):
		return false
	}
	shared := 0
	for _, t := range a.terms {
		if t.zone == sample && slices.ContainsFunc(b.terms, func(u term) bool { return u.id == t.id && u.zone == sample }) {
			shared++
		}
	}
	return shared < min(a.count(sample), b.count(sample)) && (shared == 0 || a.slot != wordsSlot || x.id != y.id || a.count(sample) == b.count(sample)) && sameSubject(a, b)
}

// sameLiteral reports whether two spellings may be one value: a folder and one
// inside it, or a name and a longer form of it.
func sameLiteral(a, b string) bool {
	words := func(s string) []string {
		return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	x, y := " "+strings.Join(words(a), " ")+" ", " "+strings.Join(words(b), " ")+" "
	return len(x) > 2 && len(y) > 2 && x != y && (strings.Contains(x, y) || strings.Contains(y, x)) || strings.EqualFold(a, b)
}
