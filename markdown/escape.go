package markdown

import (
	"strings"
	"unicode"
)

// Escape returns Markdown for one line that shows text as it is: no part of it
// becomes a link, image, tag or other markup. Control characters, line ends
// among them, become spaces.
func Escape(text string) string {
	text = oneLine(text)
	// The first character after any digits can make the line a list or a rule.
	marker := len(text) - len(strings.TrimLeft(text, "0123456789"))
	var out strings.Builder
	for i, r := range text {
		switch {
		case strings.ContainsRune("\\`*_[]<>&|~#$", r),
			i == marker && strings.ContainsRune("-+=.)", r),
			r == ':' && strings.HasPrefix(text[i:], "://"),
			r == '.' && strings.EqualFold(text[max(0, i-3):i], "www"):
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// Literal returns a code span that shows text on one line. Unlike [Escape] it
// also reads well where Markdown is not rendered.
func Literal(text string) string {
	text = oneLine(text)
	marks := strings.Repeat("`", longestBackticks(text)+1)
	if len(marks) > 1 || text == "" {
		text = " " + text + " "
	}
	return marks + text + marks
}

// Fence returns a fenced code block that nothing in text can close, without a
// final line end.
func Fence(text, language string) string {
	if strings.ContainsFunc(language, func(r rune) bool { return r == '`' || r <= ' ' }) {
		language = ""
	}
	fence := strings.Repeat("`", max(3, longestBackticks(text)+1))
	return fence + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence
}

func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
}

func longestBackticks(text string) (longest int) {
	run := 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}
