package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// goldmark cannot be cancelled, and some inputs cost it quadratic time or
// memory. These limits stop it from inside, so that whether a section is
// refused depends on that section alone.
const (
	maxNesting   = 32        // lists and quotes around a block
	maxParagraph = 128 << 10 // bytes in a paragraph, heading or table row
	maxBrackets  = 1_000_000 // lines of a paragraph times its opening brackets
	maxMarks     = 20_000    // brackets, asterisks and underscores in a paragraph
	maxColumns   = 128
	maxPadding   = 256     // by which a table's cells may outnumber its bytes
	maxSection   = 1 << 20 // bytes without a place to start a section
	maxLines     = 250_000 // in a document

	// Past these two, the text is ordinary prose.
	maxHeadingLines = 32       // above an underline
	maxFrontMatter  = 64 << 10 // bytes
)

// The values of [Body.Refused].
const (
	refusedNesting   = "nesting deeper than 32 levels"
	refusedParagraph = "a paragraph, heading or table row longer than 128 KiB"
	refusedBrackets  = "a paragraph whose lines times its brackets exceed 1,000,000"
	refusedMarks     = "a paragraph with more than 20,000 brackets, asterisks and underscores"
	refusedColumns   = "a table wider than 128 columns"
	refusedPadding   = "a table with far more missing cells than text"
	refusedSection   = "a block or list item longer than 1 MiB"
	refusedLines     = "more than 250,000 lines"
)

// tooManyLines bounds the number of blocks, and so the memory, of a document.
func tooManyLines(text string) bool {
	return len(text) > maxLines && max(strings.Count(text, "\n"), strings.Count(text, "\r")) > maxLines
}

// refusal says that a limit was passed at offset.
type refusal struct {
	offset int
	reason string
}

func refuse(pc parser.Context, offset int, reason string) {
	n := notesOf(pc)
	n.refusals = append(n.refusals, refusal{offset, reason})
}

// refuseBlock also cuts the block down to one byte, which keeps its place.
func refuseBlock(pc parser.Context, node ast.BlockNode, reason string) {
	start := node.Source()[0].Start
	refuse(pc, start, reason)
	node.SetSource([]text.Segment{text.NewSegment(start, start+1)})
}

type nestingLimit struct{ parser.BlockParser }

func (p nestingLimit) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if len(pc.OpenedBlocks()) >= maxNesting && parent.Kind() != ast.KindList && nesting(parent) >= maxNesting {
		_, line := reader.Position()
		refuse(pc, line.Start, refusedNesting)
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

func nesting(node ast.Node) (depth int) {
	for ; node != nil; node = node.Parent() {
		if kind := node.Kind(); kind == ast.KindListItem || kind == ast.KindBlockquote {
			depth++
		}
	}
	return depth
}

type headingLimit struct{ parser.BlockParser }

func (p headingLimit) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	p.BlockParser.Close(node, reader, pc)
	if heading := node.(*ast.Heading); len(heading.Source()) > 0 && heading.Source()[0].Len() > maxParagraph {
		refuseBlock(pc, heading, refusedParagraph)
	}
}

func limitParagraph(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := node.Source()
	content := reader.Source()[lines[0].Start:lines[len(lines)-1].Stop]
	switch {
	case len(content) > maxParagraph:
		refuseBlock(pc, node, refusedParagraph)
	case len(lines) > 1 && count(content, '[') > maxBrackets/len(lines):
		refuseBlock(pc, node, refusedBrackets)
	case len(content) > maxMarks && count(content, '[')+count(content, '*')+count(content, '_') > maxMarks:
		refuseBlock(pc, node, refusedMarks)
	}
}

func count(content []byte, c byte) int { return bytes.Count(content, []byte{c}) }

// limitTable runs before a paragraph becomes a table, whose short rows
// goldmark pads to the width of the header.
func limitTable(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := node.Source()
	columns := tableColumns(lines, reader.Source())
	if columns == 0 {
		return
	}
	longest := 0
	for _, line := range lines {
		longest = max(longest, line.Len())
	}
	switch {
	case columns > maxColumns:
		refuseBlock(pc, node, refusedColumns)
	case columns*len(lines) > lines[len(lines)-1].Stop-lines[0].Start+maxPadding:
		refuseBlock(pc, node, refusedPadding)
	case longest > maxParagraph:
		refuseBlock(pc, node, refusedParagraph)
	}
}

// tableColumns returns the width of the widest line that could be a table's
// delimiter row, or 0.
func tableColumns(lines []text.Segment, src []byte) (columns int) {
	for _, line := range lines[1:] {
		row := src[line.Start:line.Stop]
		if len(row) == 0 || row[0] != '|' && row[0] != '-' && row[0] != ':' {
			continue
		}
		if len(bytes.TrimLeft(row, "|-:"+whitespace)) == 0 && bytes.ContainsAny(row, "|:") && bytes.Contains(row, []byte("-")) {
			columns = max(columns, bytes.Count(bytes.Trim(row, "|"+whitespace), []byte("|"))+1)
		}
	}
	return columns
}
