package instruction

import (
	"slices"

	"qwenmd-ls/markdown"
)

// column is what the cells under a header inherit.
type column struct {
	frame *frame
	data  bool // it reports on each row, as "Default" or "Time" does, and sets no rule
}

// maxRowLabel is the most tokens in a first cell that is the label of its row.
const maxRowLabel = 8

func (r *reader) readHeader(b *markdown.Block, outer *frame) []column {
	columns := make([]column, len(b.Cells))
	for i, cell := range b.Cells {
		tokens := r.lex(cell.Inlines)
		f := outer.enter(tokens, byLabel)
		f.bounds = slices.ContainsFunc(tokens, func(t token) bool { return t.role == atMost })
		if len(b.Cells) > 2 && !f.forced {
			f.verb = nil // "Pass rate" orders nothing
		}
		if i == 0 || len(b.Cells) == 2 {
			// With one column of values, its header names no scope but a known one: "Thing | Convention".
			own := slices.DeleteFunc(slices.Clone(f.terms[min(len(outer.terms), len(f.terms)):]), func(t term) bool { return t.dimension == 0 })
			f.terms, f.near, f.verb = append(slices.Clip(outer.terms), own...), outer.near, nil
		}
		setsRules := f.forced || f.bounds || len(tokens) <= 2 && slices.ContainsFunc(tokens, func(t token) bool {
			return i > 0 && t.dimension != 0 && t.dimension != artifacts || i <= 1 && t.is(generic|rulesHeading) || i == 1 && t.concept == "value"
		})
		columns[i] = column{frame: f, data: len(b.Cells) > 2 && !setsRules}
	}
	return columns
}

// readRow reads each cell as a sentence, with a short first cell as its label.
func (r *reader) readRow(b *markdown.Block, index int, columns []column) {
	var label []token
	for i, cell := range b.Cells[:min(len(b.Cells), len(columns))] {
		tokens := r.lex(cell.Inlines)
		switch {
		case i == 0 && len(b.Cells) > 1 && !columns[0].frame.forced && isRowLabel(tokens):
			if rowNumber := len(tokens) == 1 && tokens[0].role == number; !rowNumber && len(tokens) > 0 {
				r.label = append(r.label[:0], tokens...)
				label = r.label
			}
		case len(b.Cells) > 2 && sizeOf(tokens) == 0: // "No" or "✅" answers its header
		default:
			site := sentenceSite{frame: columns[i].frame, span: cell.Span, block: index, leading: true, data: columns[i].data}
			r.readSentences(tokens, label, site, false)
		}
	}
}

// isRowLabel tells "Line length" and "Test runner" from "Use tabs" and "Sign commits."
func isRowLabel(tokens []token) bool {
	if len(tokens) > maxRowLabel {
		return false
	}
	settle(tokens)
	c := readClause(tokens, stop)
	if c.verb == nil || !c.has(object) {
		return !c.is(forced)
	}
	return !c.is(forced) && len(tokens) <= 3 && c.verb.role != link && tokens[len(tokens)-1].role != stop
}
