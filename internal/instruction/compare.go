package instruction

import (
	"math/bits"
	"slices"
	"sort"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// Source is one document among those that are in force together.
type Source struct {
	*Analysis
	// Key must change whenever the answer of the [Relation] about this source may.
	Key string
}

// Relation tells whether it is a fault for a sentence of one source to conflict
// with, or to repeat, one of an earlier source.
type Relation func(earlier, later int, repeat bool) bool

// Site is a sentence of a source.
type Site struct {
	Source int
	Span   source.Span
}

// Pair is two sentences that conflict or say the same. Earlier is the nearest
// such sentence before Later.
type Pair struct{ Earlier, Later Site }

// Comparison holds the conflicts and repeats among some sources. It is immutable.
type Comparison struct {
	sources []Source
	parts   []part
	total   int32
	links   []linkTo // sorted by later
}

// part is a section among all those compared. Claims are numbered through all of them.
type part struct {
	*section
	source int32
	index  int32 // in its document
	first  int32 // the number of its first claim
}

type linkTo struct{ later, earlier int32 }

const (
	// maxFresh is how many new claims are compared with all others one by one.
	// Past that, building the index is quicker.
	maxFresh = 96
	// maxCandidates is how many claims on its subject a claim is compared with,
	// in each direction. It keeps the time linear.
	maxCandidates = 2000
	// maxNearMisses is how many of those may name all that it names without conflicting.
	maxNearMisses = 100
)

// Compare finds the conflicts and repeats among sources, which are in load
// order. If previous is given, only the sections that differ from it are compared.
func Compare(sources []Source, together Relation, previous *Comparison) *Comparison {
	c := &Comparison{sources: sources}
	n := 0
	for _, s := range sources {
		n += len(s.sections)
	}
	c.parts = make([]part, 0, n)
	for i, s := range sources {
		for j, section := range s.sections {
			if len(section.claims) > 0 {
				c.parts = append(c.parts, part{section, int32(i), int32(j), c.total})
				c.total += int32(len(section.claims))
			}
		}
	}
	m := matcher{Comparison: c, together: together}
	if previous == nil || !m.update(previous) {
		m.matchAll()
	}
	return c
}

// located is a claim with its section.
type located struct {
	*claim
	part *part
}

func (c *Comparison) at(n int32) located {
	p := &c.parts[sort.Search(len(c.parts), func(i int) bool { return c.parts[i].first > n })-1]
	return located{&p.claims[n-p.first], p}
}

func (c *Comparison) site(l located) Site {
	return Site{int(l.part.source), l.sentence().Shift(c.sources[l.part.source].Document.Sections[l.part.index].Start)}
}

// Conflicts returns the pairs of sentences that cannot both be followed, in the order of the later one.
func (c *Comparison) Conflicts() []Pair { return c.pairs(false) }

// Repeats returns the pairs of sentences that say the same, in the order of the later one.
func (c *Comparison) Repeats() []Pair { return c.pairs(true) }

func (c *Comparison) pairs(repeats bool) []Pair {
	var pairs []Pair
	for _, l := range c.links {
		later := c.at(l.later)
		if (later.class == stating) != repeats {
			continue
		}
		// A sentence may make several claims; one finding is enough.
		if site := c.site(later); len(pairs) == 0 || pairs[len(pairs)-1].Later != site {
			pairs = append(pairs, Pair{c.site(c.at(l.earlier)), site})
		}
	}
	return pairs
}

// Differences returns the sentences of other that conflict with the sentence of
// a at an offset, and that sentence.
func (a *Analysis) Differences(offset int, other *Analysis) (sentence source.Span, differing []source.Span) {
	i := a.Document.SectionAt(offset)
	if i < 0 || i >= len(a.sections) {
		return sentence, nil
	}
	for j := range a.sections[i].claims {
		own := &a.sections[i].claims[j]
		span := own.sentence().Shift(a.Document.Sections[i].Start)
		if !span.Contains(offset) {
			continue
		}
		sentence = span
		plain := *own
		plain.mood &^= departing
		for k, s := range other.sections {
			for l := range s.claims {
				theirs := s.claims[l]
				theirs.mood &^= departing
				found := theirs.sentence().Shift(other.Document.Sections[k].Start)
				if (plain.meets(&theirs) || theirs.meets(&plain)) && conflicts(&plain, &theirs) && !slices.Contains(differing, found) {
					differing = append(differing, found)
				}
			}
		}
	}
	return sentence, differing
}

type matcher struct {
	*Comparison
	together Relation
}

// match reports whether two claims, of which one meets the other, make a pair.
func (m *matcher) match(a, b located) bool {
	if a.part == b.part && (a.span == b.span || a.block == b.block && a.block.Kind == markdown.Row) {
		return false // a sentence or a row does not contradict itself: it was misread
	}
	if a.part.source != b.part.source && !m.together(int(a.part.source), int(b.part.source), a.class == stating) {
		return false
	}
	return repeats(a.claim, b.claim) || conflicts(a.claim, b.claim)
}

// matchAll indexes the claims by their keys, and lets each look among those
// that have its rarest need.
func (m *matcher) matchAll() {
	all := make([]located, 0, m.total)
	for i := range m.parts {
		for j := range m.parts[i].claims {
			all = append(all, located{&m.parts[i].claims[j], &m.parts[i]})
		}
	}
	shift := 32 - bits.Len(uint(len(all))) - 1
	bucket := func(key id) uint32 { return uint32(key) * 0x9E3779B1 >> shift }
	ends := make([]int32, 1<<(32-shift)+1)
	for _, c := range all {
		c.eachHas(func(key id) { ends[bucket(key)+1]++ })
	}
	for i := 1; i < len(ends); i++ {
		ends[i] += ends[i-1]
	}
	starts := slices.Clone(ends)
	numbers, filters := make([]int32, ends[len(ends)-1]), make([]uint64, ends[len(ends)-1])
	for n, c := range all {
		c.eachHas(func(key id) {
			b := bucket(key)
			numbers[ends[b]], filters[ends[b]] = int32(n), c.has
			ends[b]++
		})
	}
	partner := make([]int32, len(all)) // the nearest earlier match, counting from 1
	for n := int32(len(all)) - 1; n >= 0; n-- {
		c := all[n]
		if c.needs == 0 {
			continue
		}
		from, to := int32(0), int32(1<<31-1)
		c.eachNeed(func(key id) {
			if b := bucket(key); ends[b]-starts[b] < to-from {
				from, to = starts[b], ends[b]
			}
		})
		here, _ := slices.BinarySearch(numbers[from:to], n)
		here += int(from)
		for i, misses := here-1, 0; i >= max(int(from), here-maxCandidates) && misses < maxNearMisses; i-- {
			if other := numbers[i]; c.needs&^filters[i] == 0 && c.meets(all[other].claim) {
				if misses++; m.match(all[other], c) {
					partner[n] = other + 1
					break
				}
			}
		}
		if c.class == stating || c.class == choosing {
			continue // these meet in both directions, so the later one has looked already
		}
		for i, misses := here, 0; i < min(int(to), here+maxCandidates) && misses < maxNearMisses; i++ {
			if other := numbers[i]; c.needs&^filters[i] == 0 && other > n && partner[other] <= n && c.meets(all[other].claim) {
				if m.match(c, all[other]) {
					partner[other] = n + 1
				} else {
					misses++
				}
			}
		}
	}
	for n, p := range partner {
		if p > 0 {
			m.links = append(m.links, linkTo{int32(n), p - 1})
		}
	}
}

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
	partner := map[int32]int32{} // for the claims whose link may change
	var seekers []int32          // those that must look at all earlier claims
	for n := start; n < end; n++ {
		seekers = append(seekers, n)
	}
	for _, l := range old.links {
		switch {
		case l.later < start:
			m.links = append(m.links, l)
		case l.later < oldEnd:
		case l.earlier < start:
			partner[l.later+end-oldEnd] = l.earlier
		case l.earlier < oldEnd:
			seekers = append(seekers, l.later+end-oldEnd)
		default:
			m.links = append(m.links, linkTo{l.later + end - oldEnd, l.earlier + end - oldEnd})
		}
	}
	if len(seekers) > 2*maxFresh {
		m.links = nil
		return false
	}
	link := func(later, earlier int32) {
		if known, ok := partner[later]; !ok || earlier > known {
			partner[later] = earlier
		}
	}
	if !m.scan(seekers, start, end, link) {
		m.links = nil
		return false
	}
	for later, earlier := range partner {
		m.links = append(m.links, linkTo{later, earlier})
	}
	slices.SortFunc(m.links, func(a, b linkTo) int {
		if a.later != b.later {
			return int(a.later - b.later)
		}
		return int(b.earlier - a.earlier)
	})
	m.links = slices.CompactFunc(m.links, func(a, b linkTo) bool { return a.later == b.later })
	return true
}

// scan compares the seekers with all claims before them, and the fresh ones,
// from start to end, with those after them too. It reports false on a subject so
// crowded that the limits of matchAll would apply.
func (m *matcher) scan(seekers []int32, start, end int32, link func(later, earlier int32)) bool {
	type seeker struct {
		needs, has uint64
		number     int32
		met        int32
		located
	}
	var byClass [stating + 1][]seeker
	for _, n := range seekers {
		c := m.at(n)
		byClass[c.class] = append(byClass[c.class], seeker{c.needs, c.has, n, 0, c})
	}
	for i := range m.parts {
		p := &m.parts[i]
		for j, f := range p.filters {
			for k := range byClass[f.class] {
				s := &byClass[f.class][k]
				if (s.needs == 0 || s.needs&^f.has != 0) && (f.needs == 0 || f.needs&^s.has != 0) {
					continue
				}
				n, other := p.first+int32(j), located{&p.claims[j], p}
				if n == s.number || n > s.number && s.number >= end || !s.meets(other.claim) && !other.meets(s.claim) {
					continue
				}
				if s.met++; s.met > maxNearMisses {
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
	return true
}

// firstOf returns the number of the first claim of part i, which may be the end.
func (c *Comparison) firstOf(i int) int32 {
	if i == len(c.parts) {
		return c.total
	}
	return c.parts[i].first
}
