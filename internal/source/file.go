package source

import (
	"path/filepath"
	"strings"
	"sync"
)

// File is one version of one file's content. It is immutable.
type File struct {
	Path string
	Text string // the raw bytes, which need not be valid UTF-8
	Open bool   // the text is an editor's buffer and may be unsaved
	Memo Memo
}

// NewFile returns a file with the given content.
func NewFile(path, text string) *File { return &File{Path: path, Text: text} }

// Edited returns the next version of f. Values in its memo can be built from
// those of f; see [Key.Update].
func (f *File) Edited(text string) *File {
	next := &File{Path: f.Path, Text: text, Open: f.Open}
	next.Memo.inherit(&f.Memo)
	return next
}

// Replaced returns the next version of f, with text in place of span.
func (f *File) Replaced(span Span, text string) *File {
	next := f.Edited(f.Text[:span.Start] + text + f.Text[span.End:])
	next.shiftLines(f, span, len(text))
	return next
}

// LineEnd returns the line end that text added to f should use.
func (f *File) LineEnd() string {
	if i := strings.IndexByte(f.Text, '\n'); i > 0 && f.Text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// aliases are the versions of a buffer under the other names that links give it.
type aliases struct {
	mu    sync.Mutex
	files map[string]*File
}

var aliasesKey Key[*aliases]

// as returns f under another name: the same value each time, so that what is
// derived from it stays cached.
func (f *File) as(path string) *File {
	all := aliasesKey.Update(&f.Memo, func(previous *aliases) *aliases {
		next := &aliases{files: map[string]*File{}}
		if previous != nil {
			previous.mu.Lock()
			defer previous.mu.Unlock()
			for name, alias := range previous.files {
				next.files[name] = alias.Edited(f.Text)
			}
		}
		return next
	})
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.files[path] == nil {
		all.files[path] = &File{Path: path, Text: f.Text, Open: f.Open}
	}
	return all.files[path]
}

// Within reports whether path is root or lies below it, judging by text alone.
func Within(root, path string) bool {
	const separator = string(filepath.Separator)
	rest, ok := strings.CutPrefix(path, root)
	return ok && root != "" && (rest == "" || strings.HasPrefix(rest, separator) || strings.HasSuffix(root, separator))
}

// Rel returns path relative to base, with slashes. A path on another drive
// stays absolute.
func Rel(base, path string) string {
	if rel, err := filepath.Rel(base, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}
