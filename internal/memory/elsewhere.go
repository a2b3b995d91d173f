package memory

import (
	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/resolve"
)

// Elsewhere tells where else a text is that [Store.Search] did not find: in an
// instruction file, or in a memory that Qwen skips.
func (st *Store) Elsewhere(loaded *resolve.Context, text string, tiers ...Tier) (notes []string) {
	q := newQuery(text)
	if loose := q.loosened(); loose != nil {
		q = loose
	}
	for _, t := range tiers {
		for _, f := range st.Broken(t) {
			if q.share(f.Text) == 1 {
				notes = append(notes, "It is in "+st.Name(f.Path)+", which Qwen skips; `qwenmd-ls dream --tier "+t.String()+"` says why.")
			}
		}
	}
	for _, s := range instructionFiles(loaded) {
		for _, e := range entriesOf(s.file.Text, source.Span{End: len(s.file.Text)}) {
			if s.span = e.fact; q.share(e.whole.In(s.file.Text)) == 1 {
				notes = append(notes, "It is in "+st.quote(s)+", an instruction file; edit it there.")
			}
		}
	}
	if more := len(notes) - maxRelationNotes; more > 0 {
		notes = append(notes[:maxRelationNotes], "It is in "+display.Count(more, "more place")+".")
	}
	return notes
}
