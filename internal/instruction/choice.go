package instruction

import "slices"

// says reports whether a term belongs to the subject of a value, and is not
// just the verb that sets it.
func says(t *token) bool {
	return !(t.is(settingVerb) && t.zone <= means && (t.zone == action || t.isVerb() && t.form <= participle && t.form != finite && t.zone != subject && (t.zone != object || t.unspaced())) && t.dimension == 0)
}

// claimChoice adds the claim that c takes one value of a known set.
func (r *reader) claimChoice(base claim, c *clause) {
	if c.force > suggests || c.verb != nil && c.verb.is(opposite) && c.verb.concept != "remove" {
		return
	}
	for i := range c.tokens {
		t := &c.tokens[i]
		if t.choice == nil || !c.chooses(i) {
			continue
		}
		about := func(other *token) bool { return slices.Contains(t.choice.about, other.concept) }
		if slices.ContainsFunc(c.tokens, func(other token) bool {
			return other.choice == t.choice && other.id != t.id && other.zone <= means && other.zone != subject
		}) {
			continue
		}
		from := r.reserve()
		r.collect(c, func(other *token) bool {
			if other.zone == t.zone && t.zone != object && c.samePhrase(t, other) && other.dimension == 0 {
				return false // it only describes the value: "integer cents"
			}
			return other != t && other.role != number && says(other) && (!about(other) || other.dimension != 0 && t.choice.kind == openChoice && other.concept != "database") &&
				(other.choice == nil || other.choice.kind == openChoice || other.zone > means) && !(other.zone.isPhrase() && other.is(measure))
		})
		for _, other := range c.tokens {
			if about(&other) {
				r.imply([]id{other.id})
			}
		}
		named := slices.ContainsFunc(r.terms[from:], term.counts) || slices.ContainsFunc(c.tokens, func(other token) bool { return other.word != t.word && about(&other) })
		switch kind := t.choice.kind; {
		case kind == toolChoice && !named && !c.isOrder() && c.verb == nil, kind == openChoice && !named && !c.isOrder() && !c.is(exclusive):
			continue
		case t.role == literal && !c.isOrder():
			continue
		}
		claim := base
		claim.class, claim.slot, claim.value, claim.word = choosing, t.choice.id, t.id, t.word
		if t.role == literal {
			claim.value = t.parts[len(t.parts)-1]
			claim.mood |= guessed
		}
		if named {
			claim.mood |= labelled
		} else {
			claim.mood &^= labelled
		}
		r.add(claim, from)
	}
}

// samePhrase reports whether only things stand between two of the clause's tokens.
func (c *clause) samePhrase(a, b *token) bool {
	from, to := min(a.start, b.start), max(a.start, b.start)
	return !slices.ContainsFunc(c.tokens, func(t token) bool { return from < t.start && t.start < to && !t.role.isThing() })
}

// chooses reports whether token i is offered as the value, and is not a thing
// that is acted on or a place where the clause holds.
func (c *clause) chooses(i int) bool {
	t := &c.tokens[i]
	open := t.choice.kind == openChoice
	if open && t.unit != nil && slices.ContainsFunc(c.tokens, func(t token) bool { return t.role == number }) {
		return false
	}
	linked := c.verb == nil || c.verb.role == link || c.verb.is(settingVerb) || slices.Contains(t.choice.about, c.verb.concept)
	if i+1 < len(c.tokens) && i+1 != c.own {
		// In "the German strings" it only tells which strings.
		next := &c.tokens[i+1]
		modifies := next.zone == t.zone && next.role.isThing() && next.role != number && !slices.Contains(t.choice.about, next.concept) && !next.is(settingVerb|setting) && (!next.is(generic) || next.concept == "file" || next.concept == "code" || next.concept == "repository")
		if modifies && (t.zone == place && !next.unspaced() || t.zone == subject || t.zone == object && (c.verb != nil && c.verb.role != link || t.dimension != 0)) {
			return false
		}
	}
	if t.dimension != 0 && slices.ContainsFunc(c.tokens, func(other token) bool {
		return other.zone <= means && (other.role == number || other.choice != nil && other.choice != t.choice && other.dimension == 0)
	}) {
		return false // "4 spaces in Python"
	}
	switch t.zone {
	case action:
		return true
	case object:
		return linked || c.verb.unspaced() && i > 0 && c.tokens[i-1].role == filler
	case subject:
		return !open && c.is(copular) && slices.ContainsFunc(c.tokens, func(other token) bool { return other.zone == object && slices.Contains(t.choice.about, other.concept) })
	case means:
		return true
	case place:
		j := i - 1
		for j > 0 && !c.tokens[j].role.isPreposition() {
			j--
		}
		if j >= 0 && c.tokens[j].role == forRole {
			return false
		}
		if t.dimension != 0 {
			return c.verb != nil && (c.verb.is(adding|settingVerb) || c.verb.concept == "reply") || c.verb == nil && c.is(copular)
		}
		return open || t.choice.kind == styleChoice || c.verb != nil && (c.verb.is(adding|settingVerb) || !c.has(object))
	}
	return false
}
