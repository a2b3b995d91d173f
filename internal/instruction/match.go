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
func (m *matcher) match(a, b located) bool {
	if a.part == b.part && (a.span == b.span || a.block == b.block && a.block.Kind == markdown.Row) {
		return false // a sentence or a row does not contradict itself: it was misread
	}
	return (repeats(a.claim, b.claim) || conflicts(a.claim, b.claim)) &&
		(a.part.source == b.part.source || m.together(int(a.part.source), int(b.part.source), a.class == stating))
}

// chosen returns the value that c takes from a known set, or 0. A file may name
// its package manager hundreds of times, and those claims need no comparing.
func (c *claim) chosen() id {
	if c.class == choosing {
		return c.value
	}
	return 0
}

// isHint reports whether c chooses a tool only by running it, as `pnpm test` does.
func (c *claim) isHint() bool { return c.class == choosing && c.is(guessed) }

// keyIndex lists the claims that have each key, in order. Keys may share a bucket.
type keyIndex struct {
	shift    int
	starts   []int32 // of each bucket in postings, and the end of the last
	postings []posting
}

type posting struct {
	has    uint64
	number int32
	chosen id
}

func (x *keyIndex) bucket(key id) uint32 { return uint32(key) * 0x9E3779B1 >> x.shift }

func indexKeys(all []located) *keyIndex {
	x := &keyIndex{shift: 32 - bits.Len(uint(len(all))) - 1}
	x.starts = make([]int32, 1<<(32-x.shift)+1)
	for _, c := range all {
		c.eachHas(func(key id) { x.starts[x.bucket(key)]++ })
	}
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	x.postings = make([]posting, x.starts[len(x.starts)-1])
	for n, c := range slices.Backward(all) {
		c.eachHas(func(key id) {
			start := &x.starts[x.bucket(key)]
			*start--
			x.postings[*start] = posting{c.has, int32(n), c.chosen()}
		})
	}
	return x
}

// around returns the claims before and after c that have its rarest need.
func (x *keyIndex) around(c *claim, number int32) (before, after []posting) {
	rarest := x.postings
	c.eachNeed(func(key id) {
		if b := x.bucket(key); int(x.starts[b+1]-x.starts[b]) <= len(rarest) {
			rarest = x.postings[x.starts[b]:x.starts[b+1]]
		}
	})
	here, _ := slices.BinarySearchFunc(rarest, number, func(p posting, n int32) int { return int(p.number - n) })
	return rarest[:here], rarest[here:]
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
	all := make([]located, 0, m.total)
	for i := range m.parts {
		for j := range m.parts[i].claims {
			all = append(all, located{&m.parts[i].claims[j], &m.parts[i]})
		}
	}
	index := indexKeys(all)
	partner := make([]int32, len(all)) // counting from 1
	for n := int32(len(all)) - 1; n >= 0; n-- {
		c := all[n]
		if c.needs == 0 {
			continue
		}
		needs, chosen := c.needs, c.chosen()
		passes := func(p posting) bool {
			m.work++
			return needs&^p.has == 0 && (chosen == 0 || chosen != p.chosen)
		}
		meets := func(p posting) bool {
			m.work += matchWork
			return c.meets(all[p.number].claim)
		}
		before, after := index.around(c.claim, n)
		for i, limit := len(before)-1, m.allowance(); i >= 0 && m.work < limit; i-- {
			if p := before[i]; passes(p) && meets(p) && m.match(all[p.number], c) {
				if !all[p.number].isHint() {
					partner[n] = p.number + 1
					break
				}
				partner[n] = cmp.Or(partner[n], p.number+1)
			}
		}
		if c.class == stating || c.class == choosing {
			continue // these meet in both directions, so the later one has looked already
		}
		for i, limit := 0, m.allowance(); i < len(after) && m.work < limit; i++ {
			if p := after[i]; passes(p) && p.number > n && partner[p.number] <= n && meets(p) && m.match(c, all[p.number]) {
				partner[p.number] = n + 1
			}
		}
	}
	for n, p := range partner {
		if p > 0 {
			m.links = append(m.links, linkTo{int32(n), p - 1})
		}
	}
}
