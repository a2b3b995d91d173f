package memory

import (
	"fmt"
	"slices"

	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
	"qwenmd-ls/resolve"
)

// maxRelationNotes is how many repeats and conflicts one message names.
const maxRelationNotes = 3

// relation is a statement that repeats or contradicts a text.
type relation struct {
	file     *source.File
	span     source.Span
	topic    *Topic // nil for an instruction
	conflict bool
}

// relate compares text with the saved memories and the loaded instructions,
// except those in the file from.
func (st *Store) relate(loaded *resolve.Context, text, from string) (related []relation) {
	text = js.Collapse(text)
	add := func(f *source.File, span source.Span, topic *Topic) {
		other := js.Collapse(span.In(f.Text))
		if same := other == text || instruction.Same(text, other); same || instruction.Conflict(text, other) {
			related = append(related, relation{f, span, topic, !same})
		}
	}
	if loaded != nil {
		for _, node := range loaded.Nodes() {
			if node.File != nil && node.Path != from && node.Paths == nil {
				for _, span := range paragraphs(node.File) {
					add(node.File, span, nil)
				}
			}
		}
	}
	for _, t := range Tiers {
		for _, topic := range st.saved().Topics(t) {
			if topic.Path == from {
				continue
			}
			entries := entriesOf(topic.File.Text, topic.Body)
			for _, e := range entries {
				add(topic.File, e.fact, topic)
			}
			if len(entries) != 1 || entries[0].fact != topic.Body {
				add(topic.File, topic.Body, topic)
			}
		}
	}
	return related
}

func paragraphs(f *source.File) (spans []source.Span) {
	for _, section := range resolve.Document(f).Sections {
		for _, b := range section.Blocks {
			if b.Kind == markdown.Paragraph {
				spans = append(spans, b.Span.Shift(section.Start))
			}
		}
	}
	return spans
}

// Known reports whether a memory already says what text does.
func (st *Store) Known(text string) bool {
	return slices.ContainsFunc(st.relate(nil, text, ""), func(r relation) bool { return !r.conflict })
}

// relationNotes tells of the conflicts, and then of repeats outside path.
func (st *Store) relationNotes(related []relation, path string) []string {
	var conflicts, repeats []string
	for _, r := range related {
		place := fmt.Sprintf("%s:%d", st.Name(r.file.Path), r.file.Line(r.span.Start))
		switch {
		case r.topic != nil && !st.Enabled(r.topic.Tier):
		case r.conflict:
			conflicts = append(conflicts, fmt.Sprintf("It conflicts with %s (“%s”); Qwen may follow either, so remove one.", place, summary(r.span.In(r.file.Text))))
		case r.file.Path != path:
			repeats = append(repeats, place+" says the same.")
		}
	}
	notes := append(conflicts, repeats...)
	return notes[:min(len(notes), maxRelationNotes)]
}
