package memory

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"qwenmd-ls/internal/source"
)

// IndexLink is a place where an index names a file.
type IndexLink struct {
	Span   source.Span // of the path as written
	Target string
}

var linksKey source.Key[[]IndexLink]

// IndexLinks returns the Markdown files that an index names: in links, and in
// the "(also: …)" of a team line. Qwen sends the index as text, so this goes by
// its line format rather than by Markdown's rules.
func IndexLinks(f *source.File) []IndexLink {
	return linksKey.Get(&f.Memo, func() (links []IndexLink) {
		add := func(start int, written string) {
			name, _, _ := strings.Cut(strings.Trim(written, "<>"), "#")
			if decoded, err := url.PathUnescape(name); err == nil {
				name = decoded
			}
			if !strings.HasSuffix(name, ".md") || strings.Contains(name, "://") || strings.HasPrefix(name, "~") {
				return
			}
			if !filepath.IsAbs(name) {
				name = filepath.Join(filepath.Dir(f.Path), name)
			}
			links = append(links, IndexLink{source.Span{Start: start, End: start + len(written)}, name})
		}
		at := 0
		for line := range strings.Lines(f.Text) {
			if label, rest, ok := strings.Cut(line, "]("); ok {
				if written, _, closed := strings.Cut(rest, ")"); closed {
					add(at+len(label)+len("]("), written)
				}
				if i := strings.LastIndex(line, alsoMark); i >= 0 {
					start := at + i + len(alsoMark)
					for written := range strings.SplitSeq(strings.TrimRight(line[i+len(alsoMark):], ")\r\n"), ", ") {
						add(start, written)
						start += len(written) + len(", ")
					}
				}
			}
			at += len(line)
		}
		return links
	})
}

// Overflow says what becomes of a tier with more topics than its index lists.
func Overflow(t Tier, topics int) string {
	which := "newest"
	if t == Team {
		which = "first by path"
	}
	return fmt.Sprintf("the %s memory has %d files, and Qwen lists only the %d %s; forget or merge some", t, topics, MaxIndexLines, which)
}
