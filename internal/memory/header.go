package memory

import (
	"slices"
	"strings"

	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
)

// Types are the values of "type" that make a file visible to Qwen.
var Types = []string{"user", "feedback", "project", "reference"}

// Header is the top of a topic file as Qwen reads it. It looks like YAML, but
// Qwen only picks lines from it: quotes and comments are part of a value.
type Header struct {
	Lines source.Span // between the fences
	Body  source.Span // what follows the closing fence, trimmed
	text  string
}

// ParseHeader finds the header of text, if Qwen would.
func ParseHeader(text string) (Header, bool) {
	rest, ok := strings.CutPrefix(text, "---\n")
	if !ok {
		rest, ok = strings.CutPrefix(text, "---\r\n")
	}
	if !ok {
		return Header{}, false
	}
	lines, body, ok := strings.Cut(rest, "\n---")
	if !ok {
		return Header{}, false
	}
	start := len(text) - len(rest)
	return Header{
		Lines: source.Span{Start: start, End: start + len(strings.TrimSuffix(lines, "\r"))},
		Body:  trimmed(text, source.Span{Start: len(text) - len(body), End: len(text)}),
		text:  text,
	}, true
}

func trimmed(text string, s source.Span) source.Span {
	s.End = s.Start + len(js.TrimEnd(s.In(text)))
	s.Start = s.End - len(js.Trim(s.In(text)))
	return s
}

// endsLine holds for what ends a line in a JavaScript regular expression.
func endsLine(r rune) bool { return r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029' }

// Field locates a key's value. A key followed by blanks has an empty value,
// while one followed by nothing is passed over.
func (h Header) Field(key string) (source.Span, bool) {
	lines := h.Lines.In(h.text)
	for from := 0; ; {
		i := strings.Index(lines[from:], key+":")
		if i < 0 {
			return source.Span{}, false
		}
		before := lines[:from+i]
		from += i + len(key) + 1
		if before != "" && len(strings.TrimRightFunc(before, endsLine)) == len(before) {
			continue
		}
		rest, _, _ := strings.Cut(lines[from:], "\n")
		if strings.TrimFunc(rest, endsLine) == "" {
			continue
		}
		value := trimmed(h.text, source.Span{End: len(rest)}.Shift(h.Lines.Start+from))
		if end := strings.IndexFunc(value.In(h.text), endsLine); end >= 0 {
			value = trimmed(h.text, source.Span{End: end}.Shift(value.Start))
		}
		return value, true
	}
}

// Value returns the value of the first of keys that the header has.
func (h Header) Value(keys ...string) string {
	for _, key := range keys {
		if s, ok := h.Field(key); ok {
			return js.Decode(s.In(h.text))
		}
	}
	return ""
}

// Visible reports whether Qwen takes text for a memory.
func Visible(text string) bool {
	h, ok := ParseHeader(text)
	return ok && slices.Contains(Types, h.Value("type"))
}
