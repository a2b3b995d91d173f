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

// statement is an entry of a memory, or a paragraph of the instructions.
type statement struct {
	file  *source.File
	span  source.Span
	text  string
	topic *Topic // nil for an instruction
}

// statements lists the loaded instructions, then the saved memories, except
// those in the file skip.
func (st *Store) statements(loaded *resolve.Context, skip string) (all []statement) {
	add := func(f *source.File, span source.Span, topic *Topic) {
		if f.Path != skip {
			all = append(all, statement{f, span, js.Collapse(span.In(f.Text)), topic})
		}
	}
	if loaded != nil {
		for _, node := range loaded.Nodes() {
			if node.File != nil && node.Paths == nil {
				for _, span := range paragraphs(node.File) {
					add(node.File, span, nil)
				}
			}
		}
	}
	for _, t := range Tiers {
		for _, topic := range st.saved().Topics(t) {
			for _, e := range entriesOf(topic.File.Text, topic.Body) {
				add(topic.File, e.fact, topic)
			}
		}
	}
	return all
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

// read reports whether Qwen reads a statement.
func (st *Store) read(s statement) bool { return s.topic == nil || st.Enabled(s.topic.Tier) }

func (st *Store) place(s statement) string {
	return fmt.Sprintf("%s:%d", st.Name(s.file.Path), s.file.Line(s.span.Start))
}

func (st *Store) quote(s statement) string { return st.place(s) + " (“" + summary(s.text) + "”)" }

// relation is a statement that repeats or contradicts a text.
type relation struct {
	statement
	conflict bool
}

// relate compares text with every statement outside the file skip.
func (st *Store) relate(loaded *resolve.Context, text, skip string) (related []relation) {
	text = js.Collapse(text)
	var last *Topic
	for _, s := range st.statements(loaded, skip) {
		// A text of several entries equals no single one.
		whole := s.topic != last && s.span != s.topic.Body && js.Collapse(s.topic.Text()) == text
		if same := whole || s.text == text || instruction.Same(text, s.text); same || instruction.Conflict(text, s.text) {
			related = append(related, relation{s, !same})
		}
		last = s.topic
	}
	return related
}

// Known reports whether a memory already says what text does.
func (st *Store) Known(text string) bool {
	return slices.ContainsFunc(st.relate(nil, text, ""), func(r relation) bool { return !r.conflict })
}

// relationNotes tells of the conflicts, and then of repeats outside path.
func (st *Store) relationNotes(related []relation, path string) []string {
	var conflicts, repeats []string
	for _, r := range related {
		switch {
		case !st.read(r.statement) || len(conflicts) == maxRelationNotes:
		case r.conflict:
			conflicts = append(conflicts, "It conflicts with "+st.quote(r.statement)+"; Qwen may follow either, so remove one.")
		case r.file.Path != path:
			repeats = append(repeats, st.place(r.statement)+" says the same.")
		}
	}
	notes := slices.Concat(conflicts, repeats)
	return notes[:min(len(notes), maxRelationNotes)]
}
