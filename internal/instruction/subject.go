package instruction

import "slices"

// artifacts is the dimension of the things that a project writes, such as
// commits and comments: the seventh of subjects.txt.
const artifacts = 7

func (c *claim) isOrder() bool { return c.is(forced | imperative | inherited) }

func (c *claim) hasTerm(match func(term) bool) bool { return slices.ContainsFunc(c.terms, match) }

// names reports whether c itself names a term.
func (c *claim) names(key id) bool {
	return c.hasTerm(func(t term) bool { return t.id == key && t.zone < exception })
}

func (c *claim) namesIn(z zone, key id) bool {
	return c.hasTerm(func(t term) bool { return t.id == key && t.zone == z })
}

// covers reports whether c, or what stands above it, names a term.
func (c *claim) covers(key id) bool {
	return c.names(key) || slices.ContainsFunc(c.frame.terms, func(t term) bool { return t.id == key })
}

func (c *claim) hasZone(z zone) bool {
	return c.hasTerm(func(t term) bool { return t.zone == z && t.kind&isImplied == 0 })
}

// count returns how many terms c has in a zone.
func (c *claim) count(z zone) (n int) {
	for _, t := range c.terms {
		if t.zone == z {
			n++
		}
	}
	return n
}

// size is the weight of what c names.
func (c *claim) size() (n int) {
	for _, t := range c.terms {
		if t.counts() {
			n += t.weight()
		}
	}
	return n
}

// sameZone reports whether two claims name the same things in a zone.
func sameZone(a, b *claim, z zone) bool {
	within := func(a, b *claim) bool {
		return !a.hasTerm(func(t term) bool { return t.zone == z && t.kind&(isGeneric|isImplied) == 0 && !b.namesIn(z, t.id) })
	}
	return within(a, b) && within(b, a)
}

// differIn reports whether both claims fill a zone, and with different things.
func differIn(a, b *claim, z zone) bool { return a.hasZone(z) && b.hasZone(z) && !sameZone(a, b, z) }

// hasExtras reports whether a names something that b does not, and that narrows it.
func hasExtras(a, b *claim) bool {
	return a.hasTerm(func(t term) bool {
		switch {
		case !t.counts() || b.covers(t.id):
			return false
		case t.zone == later || t.zone == earlier: // "Run Jest before pushing" still chooses Jest
			return a.class != choosing || b.hasZone(later) || b.hasZone(earlier)
		case t.zone == condition: // "When installing, always use pnpm" names no special case
			plain := t.dimension == 0 && t.kind&isLiteral == 0 && a.count(condition) <= 2
			return !plain || !a.is(exclusive|universal) || b.hasZone(condition)
		}
		return true
	})
}

// sameSubject reports whether two values are given to the same thing.
func sameSubject(a, b *claim) bool {
	otherTime := a.hasZone(earlier) && b.hasZone(later) || a.hasZone(later) && b.hasZone(earlier)
	if hasExtras(a, b) || hasExtras(b, a) || otherTime || differIn(a, b, condition) {
		return false
	}
	projectWide := a.class == choosing && a.word.choice.kind == toolChoice || a.bound.version
	return projectWide || !borrowsSubject(a, b) && !borrowsSubject(b, a)
}

// borrowsSubject reports whether a has no subject but one in its heading, as
// "Wrap at 72" under "Commits" has, which b lacks.
func borrowsSubject(a, b *claim) bool {
	return !a.hasTerm(term.counts) &&
		slices.ContainsFunc(a.frame.terms[a.frame.near:], func(t term) bool { return t.dimension == artifacts && !b.covers(t.id) })
}
