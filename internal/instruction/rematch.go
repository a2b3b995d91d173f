package instruction

import "slices"

// maxFresh is how many new claims are compared with all others one by one.
// Past that, building the index is quicker.
const maxFresh = 96

// update derives the links from those of an earlier comparison that differs in
// one run of sections. It reports false if that would be no quicker.
func (m *matcher) update(old *Comparison) bool {
	same := func(a, b part) bool {
		return a.section == b.section && m.sources[a.source].Key == old.sources[b.source].Key
	}
	head, tail := 0, 0
	for head < min(len(m.parts), len(old.parts)) && same(m.parts[head], old.parts[head]) {
		head++
	}
	for head+tail < min(len(m.parts), len(old.parts)) && same(m.parts[len(m.parts)-1-tail], old.parts[len(old.parts)-1-tail]) {
		tail++
	}
	start, end, oldEnd := m.firstOf(head), m.firstOf(len(m.parts)-tail), old.firstOf(len(old.parts)-tail)
	if end-start > maxFresh {
		return false
	}
	var seekers []int32 // those that must look at all earlier claims
	for n := start; n < end; n++ {
		seekers = append(seekers, n)
	}
	for _, l := range old.links {
		switch {
		case l.later < start:
			m.links = append(m.links, l)
		case l.later < oldEnd:
		case l.earlier < start:
			m.links = append(m.links, linkTo{l.later + end - oldEnd, l.earlier})
		case l.earlier < oldEnd:
			seekers = append(seekers, l.later+end-oldEnd)
		default:
			m.links = append(m.links, linkTo{l.later + end - oldEnd, l.earlier + end - oldEnd})
		}
	}
	if len(seekers) > 2*maxFresh || !m.scan(seekers, start, end) {
		return false
	}
	slices.SortFunc(m.links, func(a, b linkTo) int {
		if a.later != b.later {
			return int(a.later - b.later)
		}
		return m.rank(b.earlier) - m.rank(a.earlier)
	})
	m.links = slices.CompactFunc(m.links, func(a, b linkTo) bool { return a.later == b.later })
	return true
}

// rank is higher for the better of two earlier claims to link to.
func (m *matcher) rank(n int32) int {
	if m.at(n).claim().isHint() {
		return int(n - m.total)
	}
	return int(n)
}

// scan compares the seekers with all claims before them, and the fresh ones,
// from start to end, with those after them too. It reports false if that takes
// too much work.
func (m *matcher) scan(seekers []int32, start, end int32) bool {
	best := map[int32]int32{}
	link := func(later, earlier int32) {
		if known, ok := best[later]; !ok || m.rank(earlier) > m.rank(known) {
			best[later] = earlier
		}
	}
	type seeker struct {
		quick  filter
		number int32
		located
	}
	var byClass [stating + 1][]seeker
	for _, n := range seekers {
		c := m.at(n)
		byClass[c.filter().class] = append(byClass[c.filter().class], seeker{*c.filter(), n, c})
	}
	for i := range m.parts {
		p := &m.parts[i]
		for j := range p.filters {
			f := &p.filters[j]
			for k := range byClass[f.class] {
				s := &byClass[f.class][k]
				if !s.quick.mayMeet(f) && !f.mayMeet(&s.quick) {
					continue
				}
				n, other := p.first+int32(j), located{p, j}
				if n == s.number || n > s.number && s.number >= end || !s.part.meetsEitherWay(s.index, p.section, j) {
					continue
				}
				if m.work += matchWork; m.work > maxWork {
					return false
				}
				if n < s.number && m.match(other, s.located) {
					link(s.number, n)
				} else if n > s.number && s.number >= start && m.match(s.located, other) {
					link(n, s.number)
				}
			}
		}
	}
	for later, earlier := range best {
		m.links = append(m.links, linkTo{later, earlier})
	}
	return true
}

// firstOf returns the number of the first claim of part i, which may be the end.
func (c *Comparison) firstOf(i int) int32 {
	if i == len(c.parts) {
		return c.total
	}
	return c.parts[i].first
}
