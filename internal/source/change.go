package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// Edit replaces a span of a text.
type Edit struct {
	Span Span
	Text string
}

// ApplyEdits returns text with the edits made. They may come in any order, but
// may not overlap; insertions at one place keep their order.
func ApplyEdits(text string, edits []Edit) (string, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End)
	})
	parts := make([]string, 0, 2*len(edits)+1)
	done := 0
	for _, e := range edits {
		if e.Span.Start < done || e.Span.End < e.Span.Start || e.Span.End > len(text) {
			return "", fmt.Errorf("the edit of bytes %d to %d overlaps another or lies outside the text", e.Span.Start, e.Span.End)
		}
		parts = append(parts, text[done:e.Span.Start], e.Text)
		done = e.Span.End
	}
	return strings.Join(append(parts, text[done:]), ""), nil
}

// Change is a set of file operations as data, to be carried out in order. Each
// path appears once.
type Change []Op

// Op is what a Change does to one file.
type Op struct {
	Path   string
	Base   *File  // the content that the plan was made from; nil if there must be no file yet
	Edits  []Edit // to Base.Text
	MoveTo string // the file's new path, which must be free
	Remove bool
	// Private makes a new file, and new folders above it, readable by their owner alone.
	Private bool
	// ReplaceLink puts a regular file in place of a link at Path instead of writing through it.
	ReplaceLink bool
	ModTime     time.Time // if set, the time that the written file gets
}

// Create makes a file that does not exist yet.
func Create(path, text string) Op { return Op{Path: path, Edits: []Edit{{Text: text}}} }

// Modify edits f.
func Modify(f *File, edits ...Edit) Op { return Op{Path: f.Path, Base: f, Edits: edits} }

// Rewrite replaces all of f.
func Rewrite(f *File, text string) Op { return Modify(f, Edit{Span{0, len(f.Text)}, text}) }

// Remove deletes f.
func Remove(f *File) Op { return Op{Path: f.Path, Base: f, Remove: true} }

// Move gives f a new path, and edits it on the way.
func Move(f *File, to string, edits ...Edit) Op {
	return Op{Path: f.Path, Base: f, Edits: edits, MoveTo: to}
}

// Append adds whole lines, written with LF, to the end of a file in that
// file's line ends. It creates the file if there is none.
func Append(s *Snapshot, path, lines string) (Op, error) {
	if !strings.HasSuffix(lines, "\n") {
		lines += "\n"
	}
	f, err := s.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Create(path, lines), nil
	}
	if err != nil {
		return Op{}, err
	}
	if strings.TrimPrefix(f.Text, BOM) != "" && !strings.HasSuffix(f.Text, "\n") {
		lines = "\n" + lines
	}
	end := Span{len(f.Text), len(f.Text)}
	return Modify(f, Edit{end, strings.ReplaceAll(lines, "\n", f.LineEnd())}), nil
}

// BOM is the UTF-8 byte-order mark.
const BOM = "\uFEFF"

// Before returns the text that op starts from.
func (op Op) Before() string {
	if op.Base == nil {
		return ""
	}
	return op.Base.Text
}

// After returns the text that op leaves.
func (op Op) After() (string, error) {
	if op.Remove {
		return "", nil
	}
	text, err := ApplyEdits(op.Before(), op.Edits)
	if err != nil {
		return "", fmt.Errorf("%s: %w", op.Path, err)
	}
	return text, nil
}

// Destination returns the path at which op leaves its text.
func (op Op) Destination() string { return cmp.Or(op.MoveTo, op.Path) }

// With returns the view that change would lead to, and writes nothing.
func (s *Snapshot) With(change Change) (*Snapshot, error) {
	next := s.withOwnBuffers()
	for _, op := range change {
		text, err := op.After()
		if err != nil {
			return nil, err
		}
		next.buffers[op.Path] = nil
		if !op.Remove {
			next.buffers[op.Destination()] = NewFile(op.Destination(), text)
		}
	}
	return next, nil
}
