package instruction

import (
	"slices"
	"strings"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// reader turns the blocks of a section into claims and vague orders. It reuses
// its buffers, and belongs to one goroutine.
type reader struct {
	lexer
	blocks   []markdown.Block
	parts    []clause
	sentence []token
	label    []token
	claims   []claim
	filters  []filter
	keys     []id
	terms    []term
	vague    []Vague
	says     trait
	doubts   []doubt
	frames   []*frame // for each block, the frame of the blocks inside it

	// visit, if set, sees each sentence's clauses.
	visit func(span source.Span, tokens []token, clauses []clause)
}

// section is what one section says. Its spans count from the section's start.
type section struct {
	frame   *frame
	claims  []claim
	filters []filter // of the claims, packed close for scanning
	keys    []id     // of the filters
	vague   []Vague
	says    trait // overriding and speaksLocally, if it has such words
}

// sentenceSite is the place of a sentence, while it is read.
type sentenceSite struct {
	frame   *frame
	span    source.Span
	block   int
	leading bool // the first of its block
	data    bool // in a column that sets no rule
}

func (r *reader) readSection(body *markdown.Body, outer *frame) *section {
	r.text, r.usual, r.says = body.Text, outer.language, outer.kind&departures
	r.claims, r.vague, r.doubts, r.frames = r.claims[:0], nil, r.doubts[:0], r.frames[:0]
	r.blocks, r.filters, r.keys = body.Blocks, r.filters[:0], r.keys[:0]
	var lead *frame // of a line that introduces the list or code after it
	leadDepth := 0
	var columns []column
	for i := range body.Blocks {
		b := &body.Blocks[i]
		f := outer
		if b.Parent >= 0 && b.Kind != markdown.Row {
			f = r.frames[b.Parent]
		}
		if lead != nil && (b.Depth == leadDepth+1 && b.Opens || b.Depth == leadDepth && b.Kind != markdown.Paragraph) {
			f = lead
		} else if b.Depth <= leadDepth {
			lead = nil
		}
		inner := f
		switch b.Kind {
		case markdown.Paragraph:
			inner = r.readParagraph(body, i, f)
			if !b.Opens && lead == nil && inner != f {
				lead, leadDepth = inner, b.Depth
			}
		case markdown.Code:
			r.readCommands(b, f)
		case markdown.HeaderRow:
			columns = r.readHeader(b, f)
		case markdown.Row:
			r.readRow(b, i, columns)
		case markdown.Heading, markdown.HTML:
		}
		r.frames = append(r.frames, inner)
	}
	r.settleDoubts(body)
	return &section{frame: outer, claims: slices.Clone(r.claims), filters: slices.Clone(r.filters), keys: slices.Clone(r.keys), vague: r.vague, says: r.says}
}

// readParagraph reads a block, and returns the frame for what it introduces.
func (r *reader) readParagraph(body *markdown.Body, index int, f *frame) *frame {
	b := &body.Blocks[index]
	tokens := r.lex(b.Inlines)
	r.usual = r.latin
	if len(tokens) == 0 {
		return f
	}
	var next *markdown.Block
	if index+1 < len(body.Blocks) {
		next = &body.Blocks[index+1]
	}
	parent := next != nil && (next.Depth > b.Depth || next.Depth == b.Depth && next.Kind != markdown.Paragraph && !next.Opens)
	ending := tokens[len(tokens)-1].role
	// A line without a full stop heads what follows it, as "**Backend**" does.
	titled := ending != stop && len(tokens) <= maxTitle && !slices.ContainsFunc(tokens, func(t token) bool { return t.role == colon })
	heads := parent && (ending == colon || titled)
	last := r.readSentences(tokens, nil, sentenceSite{frame: f, span: b.Span, block: index, leading: true}, heads)
	if !heads || len(last) == 0 {
		return f
	}
	if ending == colon {
		last = last[:len(last)-1]
		if b.Opens {
			return f.enter(last, byItem)
		}
	}
	return f.enter(last, byLeadIn)
}

// readSentences reads the text of a block or cell, and returns its last sentence.
func (r *reader) readSentences(tokens, label []token, site sentenceSite, introduces bool) []token {
	whole := site.span
	var sentence []token
	for len(tokens) > 0 {
		n := nextSentence(tokens, r.text)
		sentence, tokens = tokens[:n], tokens[n:]
		if n > maxSentence {
			continue
		}
		site.span = r.spanOf(sentence, whole, site.leading, len(tokens) == 0)
		if slices.ContainsFunc(sentence, func(t token) bool { return t.is(postposition|numeral) || t.text == "的" }) {
			r.sentence = frontPostpositions(r.sentence[:0], sentence)
			sentence = r.sentence
		}
		for _, t := range sentence {
			r.says |= t.traits & departures
		}
		settle(sentence)
		site.frame = r.readSentence(sentence, label, site, introduces && len(tokens) == 0)
		site.leading, label = false, nil
	}
	return sentence
}

// spanOf returns the extent of a sentence, with the markup at its edges.
func (r *reader) spanOf(tokens []token, whole source.Span, first, last bool) source.Span {
	span := source.Span{Start: int(tokens[0].start), End: int(tokens[len(tokens)-1].end)}
	span.Start = whole.Start + len(strings.TrimRight(r.text[whole.Start:max(span.Start, whole.Start)], "*_`["))
	span.End = whole.End - len(strings.TrimLeft(r.text[min(span.End, whole.End):whole.End], "*_`"))
	if first {
		span.Start = whole.Start
	}
	if last && !strings.Contains(r.text[span.End:whole.End], "<!--") {
		span.End = whole.End
	}
	return span
}

// readSentence reads one sentence, and returns the frame for the next of its block.
func (r *reader) readSentence(tokens, label []token, site sentenceSite, introduces bool) *frame {
	all := tokens
	if len(tokens) == 0 || tokens[len(tokens)-1].role == question {
		return site.frame
	}
	if n := labelLength(tokens); n > 0 && label == nil {
		label, tokens = tokens[:n], tokens[n+1:]
	}
	outer := site.frame
	clauses := r.clauses(tokens)
	if len(label) > 0 {
		site.frame = outer.enter(label, byLabel)
		attachLabel(clauses, label)
	}
	if site.leading || len(label) > 0 {
		site.frame.inherit(clauses)
	}
	if r.visit != nil {
		r.visit(site.span, all, clauses)
	}
	if alternative := tokens[0].role == or; !alternative && !site.frame.setAside() && !isHistory(all) {
		if !introduces || standsAlone(clauses) {
			r.claimAll(clauses, site)
		}
		r.weigh(all, clauses, site)
	}
	return site.frame
}

// standsAlone reports whether a line that introduces a list means anything without it.
func standsAlone(clauses []clause) bool {
	if len(clauses) != 1 {
		return len(clauses) > 1
	}
	c := &clauses[0]
	unfinished := !c.has(object) && slices.ContainsFunc(c.tokens[max(c.own-2, 0):c.own], withRole(not, never, must)) // "Reports must not:"
	pointsAhead := c.is(referring) || c.holds(func(t *token) bool { return slices.Contains([]string{"following", "these", "below", "以下"}, t.text) })
	return c.is(forced|imperative) && !unfinished && !pointsAhead
}

// isHistory reports whether a sentence is dated, or marked as no longer true.
func isHistory(tokens []token) bool {
	const firstYear, lastYear = 1991, 2099
	if t := tokens[0]; t.role == number && firstYear <= t.value && t.value <= lastYear && len(tokens) > 1 && tokens[1].unit == nil {
		return true
	}
	return slices.ContainsFunc(tokens, func(t token) bool { return t.zone == aside && (t.role == past || t.is(historyHeading)) })
}
