// Package source holds text and the file system as immutable values: byte
// spans, files, snapshots with editor buffers laid over the disk, and changes
// as data. It knows nothing of Markdown or of Qwen.
package source

// Span is a half-open range of byte offsets.
type Span struct{ Start, End int }

// Len returns the number of bytes in s.
func (s Span) Len() int { return s.End - s.Start }

// Shift returns s moved right by n bytes.
func (s Span) Shift(n int) Span { return Span{s.Start + n, s.End + n} }

// In returns the part of text that s covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Contains reports whether the byte at offset lies in s.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// Touches reports whether s and other overlap or meet, as a cursor at either
// end of a word does.
func (s Span) Touches(other Span) bool { return s.Start <= other.End && other.Start <= s.End }
