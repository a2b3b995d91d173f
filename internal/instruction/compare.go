package instruction

import (
	"slices"
	"sort"

	"qwenmd-ls/internal/source"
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

// Pair is two sentences that conflict or say the same. Earlier is the best
// such sentence before Later, usually the nearest.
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
	if previous == nil || !(&matcher{Comparison: c, together: together}).update(previous) {
		c.links = nil
		(&matcher{Comparison: c, together: together}).matchAll()
	}
	return c
}

// located is a claim by its place in a section.
type located struct {
	part  *part
	index int
}

func (l located) claim() *claim   { return &l.part.claims[l.index] }
func (l located) filter() *filter { return &l.part.filters[l.index] }

func (c *Comparison) at(n int32) located {
	p := &c.parts[sort.Search(len(c.parts), func(i int) bool { return c.parts[i].first > n })-1]
	return located{p, int(n - p.first)}
}

func (c *Comparison) site(l located) Site {
	return Site{int(l.part.source), l.claim().sentence().Shift(c.sources[l.part.source].Document.Sections[l.part.index].Start)}
}

// Conflicts returns the pairs of sentences that cannot both be followed, in the order of the later one.
func (c *Comparison) Conflicts() []Pair { return c.pairs(false) }

// Repeats returns the pairs of sentences that say the same, in the order of the later one.
func (c *Comparison) Repeats() []Pair { return c.pairs(true) }

func (c *Comparison) pairs(repeats bool) []Pair {
	var pairs []Pair
	for _, l := range c.links {
		later := c.at(l.later)
		if (later.filter().class == stating) != repeats {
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
				if a.sections[i].meetsEitherWay(j, s, l) && conflicts(&plain, &theirs) && !slices.Contains(differing, found) {
					differing = append(differing, found)
				}
			}
		}
	}
	return sentence, differing
}
