package instruction

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestVocabulariesAreWellFormed(t *testing.T) {
	shared := languages()[0].lexicon()
	for _, l := range languages() {
		x := l.lexicon()
		for _, line := range x.problems {
			t.Errorf("%s: cannot read %s", l.code, line)
		}
		for word := range x.entries {
			if strings.ContainsFunc(word, func(r rune) bool { return folded(x.fold, r) != r }) {
				t.Errorf("%s: %q can never match, since text is folded first", l.code, word)
			}
		}
		if got, want := slices.Sorted(maps.Keys(x.examples)), slices.Sorted(maps.Keys(shared.examples)); !slices.Equal(got, want) {
			t.Errorf("%s has examples for %q, want %q", l.code, got, want)
		}
	}
}
