package instruction

import "slices"

// says reports whether a term belongs to the subject of a value, and is not
// just the verb that sets it.
func says(t *token) bool {
	if !t.is(settingVerb) || t.zone > means || t.dimension != 0 {
		return true
	}
	if t.zone == action {
		return false
	}
	// "Use X to format Y" has its verb in a phrase, and Chinese puts one after its object.
	verbal := t.isVerb() && (t.form == base || t.form == participle)
	return !verbal || t.zone == subject || t.zone == object && !t.unspaced()
}

// announces reports whether a word names the choice itself, as "runner" does for Jest.
func (c *choice) announces(w *word) bool { return slices.Contains(c.about, w.concept) }

// setsValue reports whether c can give something a value, as a ban or a permission cannot.
func (c *clause) setsValue() bool {
	return c.force <= suggests && (c.verb == nil || !c.verb.is(opposite) || c.verb.keeps())
}

// claimChoice adds the claims that c takes one value of a known set.
func (r *reader) claimChoice(base claim, c *clause) {
	if !c.setsValue() {
		return
	}
	for i := range c.tokens {
		t := &c.tokens[i]
		if t.choice == nil || !c.chooses(i) || c.hasRival(t) {
			continue
		}
		from := r.reserve()
		r.collect(c, func(other *token) bool { return c.isChosenFor(other, t) })
		named := slices.ContainsFunc(r.terms[from:], term.counts)
		for _, other := range c.tokens {
			if t.choice.announces(other.word) {
				r.imply(other.id)
				named = named || other.word != t.word
			}
		}
		if c.merelyMentions(t, named) {
			continue
		}
		claim := base
		claim.class, claim.slot, claim.value, claim.word = choosing, t.choice.id, t.id, t.word
		if t.role == literal { // a command, whose last part is its program
			claim.value = t.parts[len(t.parts)-1]
			claim.mood |= guessed
		}
		if claim.mood &^= labelled; named {
			claim.mood |= labelled
		}
		r.add(claim, from)
	}
}

// hasRival reports whether c names another value of the same choice, as "convert JSON to YAML" does.
func (c *clause) hasRival(value *token) bool {
	return c.holds(func(t *token) bool {
		return t.choice == value.choice && t.id != value.id && t.zone <= means && t.zone != subject
	})
}

// isChosenFor reports whether t tells what a value is chosen for.
func (c *clause) isChosenFor(t, value *token) bool {
	switch {
	case t == value, t.role == number, !says(t), t.zone.isPhrase() && t.is(measure):
		return false
	case t.concept == "format" && !value.choice.announces(t.word), t.concept == "support" && c.is(exclusive):
		return false // "supports only the TOML format"
	case t.zone == value.zone && t.zone != object && t.dimension == 0 && c.samePhrase(t, value):
		return false // it only describes the value: "integer cents"
	case t.is(capital) && t.start > c.tokens[0].start && t.start < value.start && t.zone == value.zone && t.dimension == 0 && c.samePhrase(t, value):
		return false // part of its name: "Spring Data JPA"
	case t.choice != nil && t.choice.kind != openChoice && t.zone <= means:
		return false // another choice: "use pnpm and Vitest"
	case t.concept == "dependency" && t.zone == object && c.is(copular) && value.start == c.tokens[0].start:
		return false // "Plotly is the only library for figures"
	case value.choice.announces(t.word):
		return t.dimension != 0 && value.choice.kind == openChoice && t.concept != "database" // "reply in French"
	}
	return true
}

// merelyMentions reports whether c names a value without choosing it. named
// tells that it says what the value is for.
func (c *clause) merelyMentions(value *token, named bool) bool {
	switch {
	case c.isOrder():
		return false
	case value.role == literal, value.is(codeSpan) && value.start == c.tokens[0].start && !c.is(labelled|copular):
		return true
	case value.choice.kind == toolChoice:
		return !named && c.verb == nil
	}
	return value.choice.kind == openChoice && !named && !c.is(exclusive)
}

// samePhrase reports whether only things stand between two of the clause's tokens.
func (c *clause) samePhrase(a, b *token) bool {
	from, to := min(a.start, b.start), max(a.start, b.start)
	return !c.holds(func(t *token) bool { return from < t.start && t.start < to && !t.role.isThing() })
}

// chooses reports whether token i is offered as the value, and is not a thing
// that is acted on or a place where the clause holds.
func (c *clause) chooses(i int) bool {
	t := &c.tokens[i]
	open := t.choice.kind == openChoice
	if open && t.unit != nil && c.hasRole(number) || c.picksOut(i) {
		return false
	}
	// In "4 spaces in Python" the value is the other one.
	otherValue := func(other *token) bool {
		return other.zone <= means && (other.role == number || other.choice != nil && other.choice != t.choice && other.dimension == 0)
	}
	if t.dimension != 0 && c.holds(otherValue) {
		return false
	}
	if (t.choice.name == "weekday" || t.concept == "right_side") && t.zone == object {
		return true // "publier le mardi", "pad on the right"
	}
	switch t.zone {
	case action, means:
		return true
	case object:
		linked := c.verb == nil || c.verb.role == link || c.verb.is(settingVerb) || t.choice.announces(c.verb) ||
			c.is(exclusive) && c.verb.concept == "support"
		return linked || c.verb.unspaced() && i > 0 && c.tokens[i-1].role == filler // "转成 UTC"
	case subject: // "Black is the formatter."
		return !open && c.is(copular) && c.holds(func(other *token) bool { return other.zone == object && t.choice.announces(other.word) })
	case place:
		return c.choosesInPhrase(i)
	}
	return false
}

// picksOut reports whether token i only tells which thing is meant, as in "the German strings".
func (c *clause) picksOut(i int) bool {
	if i+1 == len(c.tokens) || i+1 == c.own {
		return false
	}
	t, next := &c.tokens[i], &c.tokens[i+1]
	if next.hyphenated && t.dimension != 0 { // "typescript-eslint"
		return true
	}
	empty := next.is(generic) && next.concept != "file" && next.concept != "code" && next.concept != "repository" // "Google style"
	if next.zone != t.zone || !next.role.isThing() || next.role == number || empty || next.is(settingVerb|setting) || t.choice.announces(next.word) {
		return false
	}
	actedOn := c.verb != nil && c.verb.role != link
	return t.zone == place && !next.unspaced() || t.zone == subject || t.zone == object && (actedOn || t.dimension != 0)
}

// choosesInPhrase tells "write it in Go" from "in Go, use tabs" and "use tabs for Go".
func (c *clause) choosesInPhrase(i int) bool {
	t, j := &c.tokens[i], i-1
	for j > 0 && !c.tokens[j].role.isPreposition() {
		j--
	}
	writes := c.verb != nil && c.verb.is(adding|settingVerb)
	switch {
	case j >= 0 && c.tokens[j].role == forRole:
		return false
	case t.dimension != 0:
		return writes || c.verb != nil && c.verb.concept == "reply" || c.verb == nil && c.is(copular)
	}
	return t.choice.kind != toolChoice || writes || c.verb != nil && (!c.has(object) || c.verb.concept == "do")
}
