package markdown

import (
	"strings"

	"qwenmd-ls/internal/source"
)

// lineStart returns where the line that holds offset starts.
func lineStart(text string, offset int) int {
	for offset > 0 && text[offset-1] != '\n' && text[offset-1] != '\r' {
		offset--
	}
	return offset
}

// lineEnd returns where the line after the one that holds offset starts.
func lineEnd(text string, offset int) int {
	for ; offset < len(text); offset++ {
		if c := text[offset]; c == '\n' || c == '\r' && !strings.HasPrefix(text[offset:], "\r\n") {
			return offset + 1
		}
	}
	return len(text)
}

const whitespace = " \t\r\n"

// followsBlankLine reports whether the line before the one at start is blank.
func followsBlankLine(text string, start int) bool {
	before := strings.TrimSuffix(strings.TrimSuffix(text[:start], "\n"), "\r")
	return strings.HasSuffix(strings.TrimRight(before, " \t"), "\n")
}

// withoutLoneCR turns each CR that ends a line by itself into LF. goldmark
// knows no such line end, while editors and Qwen do.
func withoutLoneCR(text string) string {
	if !strings.Contains(text, "\r") || strings.Count(text, "\r") == strings.Count(text, "\r\n") {
		return text
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
}

// frontMatter finds a leading header. Two rules with prose between them are
// none: the first line that is not a comment has to start with a key.
func frontMatter(text string) source.Span {
	start := len(text) - len(strings.TrimPrefix(text, source.BOM))
	if !strings.HasPrefix(text[start:], "---") {
		return source.Span{}
	}
	keyed, commented := false, false
	for at := start; at < min(len(text), maxFrontMatter); {
		end := lineEnd(text, at)
		line := strings.TrimRight(text[at:end], whitespace)
		switch {
		case line == "---" && at == start:
		case line == "---" && (keyed || !commented):
			return source.Span{Start: start, End: end}
		case keyed || line == "":
		case line[0] == '#':
			commented = true
		default:
			key, _, found := strings.Cut(strings.TrimLeft(line, " \t"), ":")
			if keyed = found && at > start && !strings.ContainsAny(key, " *`"); !keyed {
				return source.Span{}
			}
		}
		at = end
	}
	return source.Span{}
}
