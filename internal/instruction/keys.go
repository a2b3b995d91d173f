package instruction

import "slices"

// Two claims are compared only if one has every key that the other needs. Keys
// come from a claim's terms and slot; the index and the filters are built on them.

// bloom returns the two bits that stand for a key in a filter.
func bloom(key id) uint64 {
	h := key * 0x85EBCA6B
	return 1<<(h>>26) | 1<<(h>>20&63)
}

// family is mixed into a claim's keys, so that only comparable claims meet.
func (c *claim) family() id { return id(c.class) * 0x27D4EB2F }

// eachNeed yields the keys that another claim must have to conflict with c.
// A claim to do something needs nothing: the ban finds it.
func (c *claim) eachNeed(yield func(id)) {
	switch c.class {
	case doing, asking:
		if c.force < waives {
			return
		}
	case stating, choosing:
		yield(c.slot)
		return
	case counting:
		if c.bound.version || !slices.ContainsFunc(c.terms, term.counts) {
			yield(c.slot ^ c.family())
			return
		}
	case naming, ordering:
	}
	for _, t := range c.terms {
		if t.counts() {
			yield(t.id ^ c.family())
		}
	}
}

// eachHas yields the keys by which other claims find c.
func (c *claim) eachHas(yield func(id)) {
	switch c.class {
	case doing, asking:
		if c.force >= waives {
			return
		}
	case stating, choosing:
		yield(c.slot)
		return
	case counting:
		yield(c.slot ^ c.family())
	case naming, ordering:
	}
	for _, t := range c.terms {
		if t.zone < exception {
			yield(t.id ^ c.family())
		}
	}
	for _, t := range c.frame.terms[c.frame.near:] {
		yield(t.id ^ c.family())
	}
}

// meets reports whether other has every key that c needs. It is the exact form of
// the filters and the index, so that both find the same pairs.
func (c *claim) meets(other *claim) bool {
	if c.needs == 0 || c.needs&^other.has != 0 || c.class != other.class {
		return false
	}
	all := true
	c.eachNeed(func(need id) {
		found := false
		if all {
			other.eachHas(func(key id) { found = found || key == need })
		}
		all = found
	})
	return all
}
