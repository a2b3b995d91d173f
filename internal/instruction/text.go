// Package instruction reads Markdown as instructions: it turns clauses into
// claims, and tells which of them conflict, repeat or ask nothing checkable.
// It knows nothing of files or of Qwen. Languages are data, in vocabulary/.
package instruction

import (
	"strings"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// readText analyses a short text, showing each sentence to visit.
func (v *Vocabulary) readText(text string, visit func(span source.Span, tokens []token, clauses []clause)) (*markdown.Document, []*section) {
	r := v.reader()
	defer v.release(r)
	doc := markdown.Parse(text, nil)
	var sections []*section
	for _, s := range doc.Sections {
		r.visit = func(span source.Span, tokens []token, clauses []clause) { visit(span.Shift(s.Start), tokens, clauses) }
		sections = append(sections, r.readSection(s.Body, &outermost))
	}
	r.visit = nil
	return doc, sections
}

// IsOrder reports whether text tells the reader what to do, rather than stating a fact.
func IsOrder(text string) bool {
	order := false
	Builtin().readText(text, func(_ source.Span, _ []token, clauses []clause) { order = order || givesOrder(clauses) })
	return order
}

func givesOrder(clauses []clause) bool {
	for i := range clauses {
		if c := &clauses[i]; !c.is(reported) && (c.commands(&outermost, clauses) || c.is(guessed) && c.is(universal)) {
			return true
		}
	}
	return false
}

// Terms returns the content terms of text, for search: stems or shared concepts,
// and pairs of characters for Chinese words that the vocabulary lacks.
func Terms(text string) []string {
	v := Builtin()
	r := v.reader()
	defer v.release(r)
	r.text, r.usual = text, 0
	tokens := r.lex([]markdown.Inline{{Span: source.Span{End: len(text)}}})
	var terms []string
	for i, t := range tokens {
		switch {
		case t.is(character):
			paired := i > 0 && tokens[i-1].is(character) && tokens[i-1].end == t.start
			if i+1 < len(tokens) && tokens[i+1].is(character) && tokens[i+1].start == t.end {
				terms = append(terms, t.text+tokens[i+1].text)
			} else if !paired {
				terms = append(terms, t.text)
			}
		case t.is(quoted):
			terms = append(terms, strings.Fields(strings.ToLower(t.text))...)
		case t.role == content && !t.is(unknown):
			terms = append(terms, languages()[0].stem(t.concept))
		case t.role.isThing() || t.role == consent:
			terms = append(terms, strings.ToLower(t.concept))
		}
	}
	return terms
}
