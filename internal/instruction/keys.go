package instruction

import "slices"

// Two claims are compared only if one has every key that the other needs. Keys
// come from a claim's terms and slot; the index and the filters are built on them.

// filter is what the search for pairs reads of a claim.
type filter struct {
	needs, has uint64 // Bloom filters of its keys
	// chosen is the value that it takes from a known set, or 0. A file may name its
	// package manager hundreds of times, and those claims need no comparing.
	chosen id
	// In its section's keys, those it needs come first and those it has next.
	start, middle, end int32
	class              class
}

func (s *section) needed(f *filter) []id { return s.keys[f.start:f.middle] }
func (s *section) held(f *filter) []id   { return s.keys[f.middle:f.end] }

// filterOf appends the keys of c to those of the section being read.
func (r *reader) filterOf(c *claim) filter {
	f := filter{class: c.class, start: int32(len(r.keys))}
	c.eachNeed(func(key id) { r.keys, f.needs = append(r.keys, key), f.needs|bloom(key) })
	f.middle = int32(len(r.keys))
	c.eachHas(func(key id) { r.keys, f.has = append(r.keys, key), f.has|bloom(key) })
	if f.end = int32(len(r.keys)); c.class == choosing {
		f.chosen = c.value
	}
	return f
}

// mayMeet is a quick test that passes whenever meets does.
func (f *filter) mayMeet(other *filter) bool {
	return f.needs != 0 && f.needs&^other.has == 0 && f.class == other.class && (f.chosen == 0 || f.chosen != other.chosen)
}

// meets reports whether claim j of other has every key that claim i of s needs.
func (s *section) meets(i int, other *section, j int) bool {
	held := other.held(&other.filters[j])
	return s.filters[i].mayMeet(&other.filters[j]) &&
		!slices.ContainsFunc(s.needed(&s.filters[i]), func(key id) bool { return !slices.Contains(held, key) })
}

// meetsEitherWay reports whether claim i of s and claim j of other are worth comparing.
func (s *section) meetsEitherWay(i int, other *section, j int) bool {
	return s.meets(i, other, j) || other.meets(j, s, i)
}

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
