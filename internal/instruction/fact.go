package instruction

import (
	"slices"
	"strings"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// Fact is a short text, prepared for comparing with many others.
type Fact struct {
	key      uint64
	sections []*section
}

// NewFact is [Vocabulary.NewFact] with the built-in vocabulary.
func NewFact(text string) *Fact { return Builtin().NewFact(text) }

// NewFact reads text, which may be Markdown. Compare only facts of one vocabulary.
func (v *Vocabulary) NewFact(text string) *Fact {
	f := new(Fact)
	mix := func(n uint64) { f.key = (f.key ^ n) * 0x100000001B3 }
	var read []source.Span
	doc, sections := v.readText(text, func(span source.Span, tokens []token, clauses []clause) {
		key, size := fingerprint(clauses)
		for _, t := range tokens[:labelLength(tokens)] {
			if t.role <= cross && t.role != filler && !t.is(signal) {
				mix(uint64(t.id))
			}
		}
		if size > 0 {
			mix(key)
			read = append(read, span)
		}
	})
	f.sections = sections
	// What is not read as a sentence must agree to the letter: headings, code, links, questions.
	literally := func(span source.Span) {
		for word := range strings.FieldsSeq(span.In(text)) {
			mix(uint64(hash(word)))
		}
	}
	literally(doc.FrontMatter)
	for _, s := range doc.Sections {
		if s.Refused != "" {
			literally(source.Span{End: len(s.Text)}.Shift(s.Start))
		}
		for _, b := range s.Blocks {
			rest := b.Span.Shift(s.Start)
			for ; len(read) > 0 && read[0].Start < rest.End; read = read[1:] {
				literally(source.Span{Start: rest.Start, End: max(rest.Start, read[0].Start)})
				rest.Start = min(rest.End, max(rest.Start, read[0].End))
			}
			literally(rest)
			for _, run := range b.Inlines {
				if run.Kind == markdown.Destination || run.Kind == markdown.RawHTML {
					literally(run.Span.Shift(s.Start))
				}
			}
		}
	}
	return f
}

// Key is equal for facts that are the same, and 0 for an empty text.
func (f *Fact) Key() uint64 { return f.key }

// Same reports whether f and g state one fact, perhaps in other words. It is
// false if either holds a name, a number or a word of substance that the other lacks.
func (f *Fact) Same(g *Fact) bool { return f.key != 0 && f.key == g.key }

// Conflict reports whether f and g cannot both be followed.
func (f *Fact) Conflict(g *Fact) bool {
	for _, s := range f.sections {
		for i := range s.claims {
			if slices.ContainsFunc(g.sections, func(other *section) bool { return s.opposes(i, other) }) {
				return true
			}
		}
	}
	return false
}

// opposes reports whether claim i of s conflicts with one of other.
func (s *section) opposes(i int, other *section) bool {
	for j := range other.claims {
		if s.meetsEitherWay(i, other, j) && conflicts(&s.claims[i], &other.claims[j]) {
			return true
		}
	}
	return false
}

// Conflict is [Fact.Conflict] for two texts.
func Conflict(a, b string) bool { return NewFact(a).Conflict(NewFact(b)) }
