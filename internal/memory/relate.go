package memory

import (
	"fmt"
	"path/filepath"
	"slices"

	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
	"qwenmd-ls/resolve"
)

// maxRelationNotes is how many repeats and conflicts one message names.
const maxRelationNotes = 3

// statement is a place where a memory or an instruction says something.
type statement struct {
	file  *source.File
	span  source.Span
	topic *Topic // nil for an instruction
	// everywhere marks an instruction that a session in any folder of the project loads.
	everywhere bool
}

func (t *Topic) statement(span source.Span) statement {
	return statement{file: t.File, span: span, topic: t}
}

// read reports whether Qwen reads a statement.
func (st *Store) read(s statement) bool { return s.topic == nil || st.Enabled(s.topic.Tier) }

func (st *Store) place(s statement) string {
	return fmt.Sprintf("%s:%d", st.Name(s.file.Path), s.file.Line(s.span.Start))
}

func (st *Store) quote(s statement) string {
	return st.place(s) + " (“" + summary(s.span.In(s.file.Text)) + "”)"
}

// instructionFiles returns the files that are in force in every part of the project.
func instructionFiles(loaded *resolve.Context) (files []statement) {
	for _, node := range loaded.Nodes() {
		if node.File != nil && node.Paths == nil && (node.Kind != resolve.Imported || IsTopicName(node.Path)) {
			top := node.Top()
			nested := top.Kind == resolve.Project && !source.Within(filepath.Dir(top.Path), loaded.Root)
			files = append(files, statement{file: node.File, everywhere: !nested})
		}
	}
	return files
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

// relation is a statement that repeats or contradicts a text.
type relation struct {
	statement
	conflict bool
}

// relate compares text with the loaded instructions and the saved memories,
// outside the file skip.
func (st *Store) relate(v *instruction.Vocabulary, loaded *resolve.Context, text, skip string) []relation {
	fact, words := v.NewFact(text), js.Collapse(text)
	related := relateToFiles(v, instructionFiles(loaded), text)
	for _, m := range st.All(Tiers[:]...) {
		f := m.File
		// A text of several entries equals no single one.
		if m.Body.Len() >= len(words) && m.Body.Len() <= 2*len(text) && js.Collapse(m.Text()) == words {
			related = append(related, relation{statement: m.statement(m.Body)})
			continue
		}
		for _, e := range entriesOf(f.Text, m.Body) {
			other := v.NewFact(e.fact.In(f.Text))
			if same := fact.Same(other); same || fact.Conflict(other) {
				related = append(related, relation{m.statement(e.fact), !same})
			}
		}
	}
	return slices.DeleteFunc(related, func(r relation) bool { return r.file.Path == skip })
}

// relateToFiles reads each file whole, since a heading such as "Never"
// changes what the lines under it say.
func relateToFiles(v *instruction.Vocabulary, files []statement, text string) (related []relation) {
	fact, own := v.NewFact(text), v.Analyse(markdown.Parse(text, nil))
	for _, s := range files {
		sources := []instruction.Source{{Analysis: v.Analyse(resolve.Document(s.file))}, {Analysis: own}}
		comparison := instruction.Compare(sources, func(int, int, bool) bool { return true }, nil)
		first := len(related)
		for _, pair := range comparison.Conflicts() {
			if s.span = pair.Earlier.Span; pair.Earlier.Source < pair.Later.Source {
				related = append(related, relation{s, true})
			}
		}
		// A comparison finds a sentence inside a paragraph, but passes over very short ones.
		candidates := slices.DeleteFunc(paragraphs(s.file), func(span source.Span) bool { return span.Len() > 3*len(text)+20 })
		for _, pair := range comparison.Repeats() {
			if pair.Earlier.Source < pair.Later.Source {
				candidates = append(candidates, pair.Earlier.Span)
			}
		}
		for _, s.span = range candidates {
			if fact.Same(v.NewFact(s.span.In(s.file.Text))) && !slices.ContainsFunc(related[first:], func(r relation) bool { return r.span.Touches(s.span) }) {
				related = append(related, relation{s, false})
				break
			}
		}
	}
	return related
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
