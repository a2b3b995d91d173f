package memory

import (
	"slices"
	"strings"

	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
	"qwenmd-ls/resolve"
)

// rememberedTitle heads the facts that we add to a file with sections. Under
// the last of its own, such as "Never", they could mean something else.
const rememberedTitle = "Remembered"

// insertion places a list item, or other lines, at the end of f or of the
// section for such items.
func insertion(f *source.File, item string) source.Edit {
	sections, end := resolve.Document(f).Sections, len(f.Text)
	if i := slices.IndexFunc(sections, func(s markdown.Section) bool { return s.Title == rememberedTitle }); i >= 0 {
		end = sections[i].Start + len(sections[i].Text)
	} else {
		item = newHeading(sections) + item
	}
	if content := len(js.TrimEnd(f.Text[:end])); content > 0 {
		last := f.WholeLines(source.Span{Start: content - 1, End: content})
		line := strings.TrimPrefix(last.In(f.Text), source.BOM)
		switch fence := unclosedFence(f.Text[:end]); {
		case fence != "":
			item = fence + "\n\n" + item
		case bulletWidth(item) != 2 || bulletWidth(line) != 2 && !strings.HasPrefix(line, "  "):
			item = "\n" + item
		case strings.ContainsAny(line[:1], "-*+"): // another marker would start another list
			item = line[:1] + item[1:]
		}
		if end = last.End; !strings.HasSuffix(line, "\n") {
			item = "\n" + item
		}
	}
	return source.Edit{Span: source.Span{Start: end, End: end}, Text: strings.ReplaceAll(item, "\n", f.LineEnd())}
}

// newHeading returns the heading that keeps a new item out of the reach of the
// words above it. A plain list under a plain title needs none.
func newHeading(sections []markdown.Section) string {
	heading, titles := "", 0
	for _, section := range sections {
		if section.Level == 1 {
			if titles++; instruction.IsOrder(section.Title) { // as in "# Never do these"
				return "# " + rememberedTitle + "\n\n"
			}
		}
		leadsIn := slices.ContainsFunc(section.Blocks, func(b markdown.Block) bool {
			text := strings.TrimRight(b.Span.In(section.Text), "*_ \r\n")
			return b.Kind == markdown.Paragraph && b.Depth == 0 && (strings.HasSuffix(text, ":") || strings.HasSuffix(text, "："))
		})
		if section.Level > 1 || titles > 1 || leadsIn {
			heading = "## " + rememberedTitle + "\n\n"
		}
	}
	return heading
}

// unclosedFence returns the fence of a code block that runs to the end of text,
// or "". An indented one ends with its list item.
func unclosedFence(text string) (fence string) {
	for line := range strings.Lines(strings.TrimPrefix(text, source.BOM)) {
		if fence != "" {
			line = js.Trim(line)
		}
		fence = fenceAfter(fence, js.TrimEnd(line))
	}
	return fence
}
