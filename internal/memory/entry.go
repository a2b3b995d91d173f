package memory

import (
	"strings"
	"unicode/utf8"

	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
)

// entry is one fact in a body: a list item or a paragraph, with the lines that
// explain it. Qwen takes every line for an entry; a wrapped sentence is one here.
type entry struct {
	whole source.Span // complete lines
	fact  source.Span // without the bullet and the explanation
}

// entriesOf splits a span of text into entries. Only blank lines and headings
// belong to none.
func entriesOf(text string, body source.Span) (entries []entry) {
	at, fence := body.Start, ""
	open, running := false, false // the last entry may grow; its last sentence goes on
	for line := range strings.Lines(body.In(text)) {
		span := source.Span{Start: at, End: at + len(line)}
		at = span.End
		content := trimmed(text, span)
		words := content.In(text)
		marker := bulletWidth(words)
		attached := fence != "" || fenceOf(words) != "" || isExplanation(words[marker:])
		fence = fenceAfter(fence, words)
		switch indented := line[0] == ' ' || line[0] == '\t'; {
		case words == "":
			running = false
			continue
		case !attached && !indented && strings.HasPrefix(words, "#") && strings.HasPrefix(strings.TrimLeft(words, "#"), " "):
			open = false
			continue
		case open && (attached || indented || running && marker == 0):
			last := &entries[len(entries)-1]
			if !attached && trimmed(text, last.whole).End == last.fact.End {
				last.fact.End = content.End
			}
			last.whole.End = span.End
		default:
			entries = append(entries, entry{span, source.Span{Start: content.Start + marker, End: content.End}})
		}
		end, _ := utf8.DecodeLastRuneInString(words)
		open, running = true, !strings.ContainsRune(".!?。！？", end)
	}
	return entries
}

// fenceAfter returns the fence that is open after a trimmed line, or "".
func fenceAfter(open, line string) string {
	switch {
	case open == "":
		return fenceOf(line)
	case strings.HasPrefix(line, open) && strings.Trim(line, open[:1]) == "":
		return ""
	}
	return open
}

func fenceOf(line string) string {
	for _, mark := range []string{"`", "~"} {
		if rest := strings.TrimLeft(line, mark); len(line)-len(rest) >= 3 && !strings.Contains(rest, "`") {
			return line[:len(line)-len(rest)]
		}
	}
	return ""
}

// bulletWidth returns the length of the list marker that starts line, with the
// blanks after it, or 0.
func bulletWidth(line string) int {
	rest := strings.TrimLeft(line, "0123456789")
	marks := "-*+•"
	if len(rest) < len(line) {
		marks = ".)"
	}
	mark, size := utf8.DecodeRuneInString(rest)
	if after := strings.TrimLeft(rest[size:], " \t"); strings.ContainsRune(marks, mark) && len(after) < len(rest)-size {
		return len(line) - len(after)
	}
	return 0
}

// isExplanation holds for the lines with which Qwen's memories explain a fact.
func isExplanation(line string) bool {
	label, _, ok := strings.Cut(line[:min(len(line), 20)], ":")
	label = strings.Trim(label, "*")
	return ok && (strings.EqualFold(label, "why") || strings.EqualFold(label, "how to apply") || strings.EqualFold(label, "how_to_apply"))
}

// facts returns what the topic states, an entry each.
func (t *Topic) facts() (facts []string) {
	for _, e := range entriesOf(t.File.Text, t.Body) {
		facts = append(facts, e.fact.In(t.File.Text))
	}
	if facts == nil {
		return []string{t.Text()}
	}
	return facts
}

// Unlisted returns the text of a single list item without its marker and the
// indent under it. Any other text is only trimmed. Line ends become LF.
func Unlisted(text string) string {
	text = js.Trim(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
	width := bulletWidth(text)
	if width == 0 || len(entriesOf(text, source.Span{End: len(text)})) > 1 {
		return text
	}
	return strings.ReplaceAll(text[width:], "\n"+strings.Repeat(" ", width), "\n")
}
