package resolve

import (
	"strings"

	"qwenmd-ls/internal/source"
)

// Reference is a token that Qwen's scan for imports matches.
type Reference struct {
	Span                       source.Span
	Path                       string
	Skipped, InCode, InComment bool
}

// References returns the references of f, without regard to code.
func References(f *source.File) (references []Reference) {
	for start := 0; start < len(f.Text); {
		end := start + strings.IndexAny(f.Text[start:]+" ", " \t\r\n")
		if word := f.Text[start:end]; len(word) > 1 && word[0] == '@' && (word[1] == '.' || word[1] == '/' || word[1]|32 >= 'a' && word[1]|32 <= 'z') {
			references = append(references, Reference{Span: source.Span{Start: start, End: end}, Path: word[1:]})
		}
		start = end + 1
	}
	return references
}
