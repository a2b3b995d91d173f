package instruction

import (
	"maps"
	"slices"
	"testing"
)

func TestVocabulariesAreWellFormed(t *testing.T) {
	shared := languages()[0].lexicon()
	for _, l := range languages() {
		x := l.lexicon()
		for _, line := range x.problems {
			t.Errorf("%s: cannot read %s", l.code, line)
		}
		if got, want := slices.Sorted(maps.Keys(x.examples)), slices.Sorted(maps.Keys(shared.examples)); !slices.Equal(got, want) {
			t.Errorf("%s has examples for %q, want %q", l.code, got, want)
		}
	}
}
