package memory

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"qwenmd-ls/internal/instruction"
)

// How far the search for a remark's opposite goes. Comparing every pair
// would be quadratic, and opposites share their rarer terms.
const (
	remarksPerTerm = 32
	nearestRemarks = 12
)

// remark is a sentence prepared for comparison.
type remark struct {
	*instruction.Fact
	terms []string // sorted and distinct
}

func newRemark(text string) remark {
	return remark{instruction.NewFact(text), slices.Compact(slices.Sorted(slices.Values(instruction.Terms(text))))}
}

func (s remark) topic() string { return strings.Join(s.terms, " ") }

// remarks is a list that is searchable by meaning.
type remarks struct {
	all     []remark
	byKey   map[uint64]int
	byTopic map[string][]int
	byTerm  map[string][]int
}

func newRemarks() *remarks {
	return &remarks{byKey: map[uint64]int{}, byTopic: map[string][]int{}, byTerm: map[string][]int{}}
}

func (s *remarks) add(next remark) (index int) {
	index, s.all = len(s.all), append(s.all, next)
	s.byKey[next.Key()] = index
	s.byTopic[next.topic()] = append(s.byTopic[next.topic()], index)
	for _, term := range next.terms {
		s.byTerm[term] = append(s.byTerm[term], index)
	}
	return index
}

// find returns the index of a remark that says what other does, or -1. A
// chat is looser than a file: "No, use pnpm, not npm" repeats "Always use pnpm
// instead of npm". So the same terms will do, unless the two conflict.
func (s *remarks) find(other remark) int {
	if i, ok := s.byKey[other.Key()]; ok && s.all[i].Same(other.Fact) {
		return i
	}
	alike := s.byTopic[other.topic()]
	for _, i := range alike[:min(len(alike), nearestRemarks)] {
		if len(other.terms) > 1 && !s.all[i].Conflict(other.Fact) {
			return i
		}
	}
	return -1
}

// opposites returns the indexes of remarks that conflict with other.
func (s *remarks) opposites(other remark) []int {
	scores := map[int]float64{}
	for _, term := range other.terms {
		holders := s.byTerm[term]
		for _, i := range holders[:min(len(holders), remarksPerTerm)] {
			scores[i] += 1 / float64(len(holders))
		}
	}
	near := slices.SortedFunc(maps.Keys(scores), func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	return slices.DeleteFunc(near[:min(len(near), nearestRemarks)], func(i int) bool { return !s.all[i].Conflict(other.Fact) })
}
