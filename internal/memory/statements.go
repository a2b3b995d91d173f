package memory

import (
	"cmp"
	"maps"
	"slices"

	"qwenmd-ls/internal/instruction"
)

// How far the search for a statement's twin goes. Comparing every pair would be
// quadratic, and twins share their rarer terms.
const (
	statementsPerTerm = 64
	nearestStatements = 12
)

// statements is a list of sentences, searchable by meaning. The zero value is empty.
type statements struct {
	texts  []string
	exact  map[string]int
	byTerm map[string][]int
}

// add returns the index of text.
func (s *statements) add(text string) int {
	if i, ok := s.exact[text]; ok {
		return i
	}
	if s.exact == nil {
		s.exact, s.byTerm = map[string]int{}, map[string][]int{}
	}
	i := len(s.texts)
	s.texts, s.exact[text] = append(s.texts, text), i
	for _, term := range distinctTerms(text) {
		s.byTerm[term] = append(s.byTerm[term], i)
	}
	return i
}

func distinctTerms(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(instruction.Terms(text))))
}

// near returns the statements that share most with text, rare terms counting most.
func (s *statements) near(text string) []int {
	scores := map[int]float64{}
	for _, term := range distinctTerms(text) {
		holders := s.byTerm[term]
		for _, i := range holders[:min(len(holders), statementsPerTerm)] {
			scores[i] += 1 / float64(len(holders))
		}
	}
	near := slices.SortedFunc(maps.Keys(scores), func(a, b int) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), len(s.texts[a])-len(s.texts[b]), a-b)
	})
	return near[:min(len(near), nearestStatements)]
}

// find returns the index of a statement that says what text does, or -1.
func (s *statements) find(text string) int {
	if i, ok := s.exact[text]; ok {
		return i
	}
	for _, i := range s.near(text) {
		if instruction.Same(text, s.texts[i]) {
			return i
		}
	}
	return -1
}
