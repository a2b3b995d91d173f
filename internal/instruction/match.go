package instruction

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"qwenmd-ls/markdown"
)

// These keep the time linear when very many claims share one subject. Work is
// counted in looks at a filter.
const (
	matchWork = 100                   // of comparing two claims in full
	maxWork   = 1_000_000 * matchWork // until which the search is complete
	spareWork = 10 * matchWork        // for each claim and direction, after that
)

// matcher links each claim to the nearest earlier one that it conflicts with or
// repeats, unless that is only a hint and a farther one is not.
type matcher struct {
	*Comparison
	together Relation
	work     int
}

// match reports whether two claims, of which one meets the other, make a pair.
func (m *matcher) match(earlier, later located) bool {
	a, b := earlier.claim(), later.claim()
	if earlier.part == later.part && (a.span == b.span || a.block == b.block && a.block.Kind == markdown.Row) {
		return false // a sentence or a row does not contradict itself: it was misread
	}
	from, to := int(earlier.part.source), int(later.part.source)
	return (repeats(a, b) || conflicts(a, b)) && (from == to || m.together(from, to, a.class == stating))
}

// isHint reports whether c chooses a tool only by running it, as `pnpm test` does.
func (c *claim) isHint() bool { return c.class == choosing && c.is(guessed) }

// keyIndex lists the claims that have each key, in order. Keys may share a bucket.
type keyIndex struct {
	shift   int
	starts  []int32 // of each bucket in numbers, and the end of the last
	numbers []int32
	filters []*filter // by number
}

func (x *keyIndex) bucket(key id) uint32 { return uint32(key) * 0x9E3779B1 >> x.shift }

func (c *Comparison) indexKeys() *keyIndex {
	x := &keyIndex{shift: 32 - bits.Len(uint(c.total)), filters: make([]*filter, 0, c.total)}
	x.starts = make([]int32, 1<<(32-x.shift)+1)
	for _, p := range c.parts {
		for i := range p.filters {
			x.filters = append(x.filters, &p.filters[i])
			for _, key := range p.held(&p.filters[i]) {
				x.starts[x.bucket(key)]++
			}
		}
	}
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	x.numbers = make([]int32, x.starts[len(x.starts)-1])
	for _, p := range slices.Backward(c.parts) {
		for i := len(p.filters) - 1; i >= 0; i-- {
			for _, key := range p.held(&p.filters[i]) {
				start := &x.starts[x.bucket(key)]
				*start--
				x.numbers[*start] = p.first + int32(i)
			}
		}
	}
	return x
}

// rarest returns the claims that have the rarest of some keys.
func (x *keyIndex) rarest(keys []id) []int32 {
	rarest := x.numbers
	for _, key := range keys {
		if b := x.bucket(key); int(x.starts[b+1]-x.starts[b]) <= len(rarest) {
			rarest = x.numbers[x.starts[b]:x.starts[b+1]]
		}
	}
	return rarest
}

// allowance returns the work at which one claim's search in one direction stops.
func (m *matcher) allowance() int {
	if m.work < maxWork {
		return math.MaxInt
	}
	return m.work + spareWork
}

// matchAll finds all links through an index, so that it never looks at all pairs.
func (m *matcher) matchAll() {
	index := m.indexKeys()
	partner := make([]int32, m.total) // counting from 1
	for i := len(m.parts) - 1; i >= 0; i-- {
		for j := len(m.parts[i].filters) - 1; j >= 0; j-- {
			if c := (located{&m.parts[i], j}); c.filter().needs != 0 {
				m.search(c, index, partner)
			}
		}
	}
	for n, p := range partner {
		if p > 0 {
			m.links = append(m.links, linkTo{int32(n), p - 1})
		}
	}
}

// search finds the partner of c among the claims that it meets, and makes c
// that of the later ones which have no nearer.
func (m *matcher) search(c located, index *keyIndex, partner []int32) {
	f, n := c.filter(), c.part.first+int32(c.index)
	met := func(number int32) (other located, ok bool) {
		if m.work++; !f.mayMeet(index.filters[number]) {
			return other, false
		}
		m.work += matchWork
		other = m.at(number)
		return other, c.part.meets(c.index, other.part.section, other.index)
	}
	candidates := index.rarest(c.part.needed(f))
	here, _ := slices.BinarySearch(candidates, n)
	for i, limit := here-1, m.allowance(); i >= 0 && m.work < limit; i-- {
		if other, ok := met(candidates[i]); ok && m.match(other, c) {
			if !other.claim().isHint() {
				partner[n] = candidates[i] + 1
				break
			}
			partner[n] = cmp.Or(partner[n], candidates[i]+1)
		}
	}
	if f.class == stating || f.class == choosing {
		return // these meet in both directions, so the later one has looked already
	}
	for i, limit := here, m.allowance(); i < len(candidates) && m.work < limit; i++ {
		if later := candidates[i]; later == n || partner[later] > n {
			m.work++
		} else if other, ok := met(later); ok && m.match(c, other) {
			partner[later] = n + 1
		}
	}
}
