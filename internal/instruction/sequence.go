package instruction

// claimSequence adds the claim that one step comes before another.
func (r *reader) claimSequence(base claim, clauses []clause, i int) {
	c := &clauses[i]
	negative := c.force.negative()
	from := r.reserve()
	var strict bool // the steps cannot also be taken the other way round
	switch {
	case c.verb != nil && c.verb.is(opposite) && negative: // "Don't skip the tests before a commit" puts nothing after it
		return
	case c.is(nextStep) && i > 0 && !negative && !clauses[i-1].force.negative(): // "Tag, then publish."
		deed := func(z zone) bool { return z <= means && z != subject }
		r.collectStep(&clauses[i-1], deed, earlier)
		r.collectStep(c, deed, later)
		c = &clauses[i-1]
		strict = c.is(firstStep)
	case c.has(later) != c.has(earlier) && c.hasCore() && (!negative || c.has(later)): // "Tag before publishing."
		own, other := earlier, later
		if c.has(earlier) != negative {
			own, other = later, earlier
		}
		r.collectStep(c, func(z zone) bool { return z <= means }, own)
		r.collectStep(c, func(z zone) bool { return z == earlier || z == later }, other)
		strict = negative || c.is(firstStep|nextStep)
	default:
		return
	}
	r.collect(c, func(t *token) bool { return t.zone == condition || t.zone == exception })
	// A step that is taken once cannot be on both sides, as running the tests can.
	if strict || c.verb == nil || !c.verb.is(repeatable) {
		base.mood |= exclusive
	}
	base.class, base.force = ordering, demands
	r.add(base, from)
}

// collectStep appends the terms of some zones of c as one step.
func (r *reader) collectStep(c *clause, in func(zone) bool, step zone) {
	start := len(r.terms)
	r.collect(c, func(t *token) bool { return in(t.zone) && t.concept != "run" })
	for i := start; i < len(r.terms); i++ {
		r.terms[i].zone = step
		r.terms[i].kind &^= isGeneric
	}
}
