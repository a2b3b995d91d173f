package source

import (
	"slices"
	"testing"
	"unicode/utf8"
)

func TestPositions(t *testing.T) {
	f := NewFile("a.md", "é😀x\r\n规\rb\n")
	for _, c := range []struct {
		offset             int
		line               int
		utf8, utf16, utf32 int
	}{{0, 0, 0, 0, 0}, {6, 0, 6, 3, 2}, {9, 1, 0, 0, 0}, {12, 1, 3, 1, 1}, {13, 2, 0, 0, 0}, {15, 3, 0, 0, 0}} {
		for enc, column := range map[Encoding]int{UTF8: c.utf8, UTF16: c.utf16, UTF32: c.utf32} {
			want := Position{c.line, column}
			if got := f.Position(c.offset, enc); got != want {
				t.Errorf("Position(%d, %d) = %v, want %v", c.offset, enc, got, want)
			}
			if got := f.Offset(want, enc); got != c.offset {
				t.Errorf("Offset(%v, %d) = %d, want %d", want, enc, got, c.offset)
			}
		}
	}
}

func TestOffsetClamps(t *testing.T) {
	f := NewFile("a.md", "😀\r\nb")
	for p, want := range map[Position]int{{-1, 5}: 0, {0, -1}: 0, {0, 1}: 0, {0, 99}: 4, {9, 0}: 7} {
		if got := f.Offset(p, UTF16); got != want {
			t.Errorf("Offset(%v) = %d, want %d", p, got, want)
		}
	}
}

func TestByteOrderMarkIsNotShown(t *testing.T) {
	f := NewFile("a.md", BOM+"ab")
	for _, enc := range []Encoding{UTF8, UTF16, UTF32} {
		if got := f.Shown(4, enc); got.Column != 1 {
			t.Errorf("column in encoding %d = %d, want 1", enc, got.Column)
		}
	}
}

func FuzzPositions(f *testing.F) {
	f.Add("a\r\nb\rc\n😀é", uint16(9))
	f.Add("\xff\xe2\x82\n\r", uint16(2))
	f.Fuzz(func(t *testing.T, text string, at uint16) {
		file := NewFile("a.md", text)
		offset := int(at) % (len(text) + 1)
		for _, enc := range []Encoding{UTF8, UTF16, UTF32} {
			p := file.Position(offset, enc)
			back := file.Offset(p, enc)
			line := file.LineSpan(offset)
			exact := offset <= line.End && utf8.ValidString(text[line.Start:offset]) && utf8.ValidString(text[offset:line.End])
			if exact && back != offset || back < line.Start || back > line.End {
				t.Fatalf("offset %d is %v, which is offset %d in line %v", offset, p, back, line)
			}
		}
	})
}

func FuzzReplaced(f *testing.F) {
	f.Add("a\r\nb", uint16(2), uint16(0), "x")
	f.Add("a\rx\nb", uint16(2), uint16(1), "")
	f.Add("\n\n", uint16(0), uint16(1), "\r")
	f.Fuzz(func(t *testing.T, text string, start, length uint16, insert string) {
		span := Span{Start: int(start) % (len(text) + 1)}
		span.End = span.Start + int(length)%(len(text)-span.Start+1)
		edited := NewFile("a.md", text).Replaced(span, insert)
		want, err := ApplyEdits(text, []Edit{{span, insert}})
		if err != nil || edited.Text != want {
			t.Fatalf("text %q, but ApplyEdits gives %q, %v", edited.Text, want, err)
		}
		starts := []int32{0}
		for i := range len(want) {
			if want[i] == '\n' || want[i] == '\r' && (i+1 == len(want) || want[i+1] != '\n') {
				starts = append(starts, int32(i+1))
			}
		}
		if fresh := NewFile("a.md", want).lineStarts(); !slices.Equal(edited.lineStarts(), starts) || !slices.Equal(fresh, starts) {
			t.Fatalf("lines of %q: %v after the edit and %v afresh, want %v", want, edited.lineStarts(), fresh, starts)
		}
	})
}
