// Package instruction reads Markdown as instructions: it turns clauses into
// claims, and tells which of them conflict, repeat or ask nothing checkable.
// It knows nothing of files or of Qwen. Languages are data, in vocabulary/.
package instruction

import (
	"slices"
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

// Standing returns the sentences of a chat message that state a lasting
// preference or correction. Requests for the task at hand, questions, code and
// quoted text are left out.
func Standing(message string) []string {
	var spans []source.Span
	doc, _ := Builtin().readText(message, func(span source.Span, tokens []token, clauses []clause) {
		if isStanding(tokens, clauses) {
			spans = append(spans, span)
		}
	})
	var sentences []string
	for _, span := range spans {
		if _, b := blockAt(doc, span.Start); b != nil && !b.Quoted {
			sentences = append(sentences, span.In(message))
		}
	}
	return sentences
}

func isStanding(tokens []token, clauses []clause) bool {
	marked, habit := false, false
	for _, t := range tokens {
		switch {
		case t.is(passing):
			return false
		case t.is(lasting):
			marked = true
		case t.is(habitual), t.role == never:
			habit = true
		}
	}
	for i := range clauses {
		c := &clauses[i]
		if c.is(reported) || c.is(referring) && !c.has(object) && !marked || c.zones == 0 {
			continue
		}
		speaker := c.tokens[0].role == filler && !c.has(subject) && c.tokens[0].is(person) // "I", "we"
		order := c.commands(&outermost, clauses) && (!c.has(subject) || !habit || slices.ContainsFunc(c.tokens, func(t token) bool { return t.role == must }) || c.tokens[0].unspaced())
		chosen := slices.ContainsFunc(c.tokens, func(t token) bool { return t.choice != nil && t.choice.kind != openChoice })
		switch {
		case marked && (c.verb != nil || c.is(forced|copular) || c.has(condition)), // "Remember that …"
			habit && (order || speaker && c.verb != nil):
			return true
		case c.force == suggests && !c.has(subject) && slices.ContainsFunc(c.tokens, func(t token) bool { return t.concept == "prefer" }):
			return true
		case chosen && (c.force.negative() && (c.is(continued) || len(clauses) > 1) || c.is(exclusive) || speaker && c.verb != nil && c.verb.concept == "use"):
			return true // "No, we use pnpm, not npm."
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
