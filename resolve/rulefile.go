package resolve

import (
	"bytes"
	"strings"

	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
)

// RuleText is a rule file as Qwen reads it. Spans are offsets in the file.
type RuleText struct {
	HasHeader bool
	Header    source.Span // the text between the two --- lines
	Fields    []Field     // the header's keys
	Globs     []Glob      // none if the rule always applies
	// Invalid says why the header is not YAML, so that Qwen read it line by line.
	Invalid string
	Body    string // the text that is sent; if empty, the rule is dropped

	units int
}

var ruleKey source.Key[*RuleText]

// ParseRule reads a file of a rules folder.
func ParseRule(f *source.File) *RuleText {
	return ruleKey.Get(&f.Memo, func() *RuleText {
		rule := &RuleText{}
		body := strings.TrimPrefix(f.Text, source.BOM)
		if header, rest, ok := cutHeader(body); ok {
			rule.HasHeader, rule.Header = true, header.Shift(len(f.Text)-len(body))
			rule.readHeader(f.Text)
			body = rest
		}
		if strings.Contains(body, "\r") {
			body = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(body)
		}
		rule.Body = js.Trim(withoutComments(js.Decode(body)))
		rule.units = source.Units(rule.Body)
		return rule
	})
}

// cutLine splits text after its first line, which LF, CRLF or CR ends.
func cutLine(text string) (line, rest string) {
	end := strings.IndexAny(text, "\r\n")
	if end < 0 {
		return text, ""
	}
	if strings.HasPrefix(text[end:], "\r\n") {
		return text[:end], text[end+2:]
	}
	return text[:end], text[end+1:]
}

// cutHeader wants "---" alone on the first line, and again on the third or a
// later one: two such lines in a row are no header.
func cutHeader(text string) (header source.Span, body string, ok bool) {
	line, rest := cutLine(text)
	if line != "---" {
		return header, "", false
	}
	header.Start = len(text) - len(rest)
	for rest != "" {
		start := len(text) - len(rest)
		if line, rest = cutLine(rest); line == "---" && start > header.Start {
			return header, rest, true
		}
		header.End = start + len(line)
	}
	return source.Span{}, "", false
}

// maxCommentPasses bounds the work on a text in which each removal of comments
// joins the halves of another. Nobody writes even two such levels.
const maxCommentPasses = 16

// withoutComments removes HTML comments, in code too, until none is left, and
// then any opener without an end.
func withoutComments(text string) string {
	for range maxCommentPasses {
		var kept bytes.Buffer
		rest := text
		for {
			before, inside, _ := strings.Cut(rest, "<!--")
			_, after, closed := strings.Cut(inside, "-->")
			if !closed {
				break
			}
			kept.WriteString(before)
			rest = after
		}
		if len(rest) == len(text) {
			break
		}
		text = kept.String() + rest
	}
	return strings.ReplaceAll(text, "<!--", "")
}
