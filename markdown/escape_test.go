package markdown

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func FuzzEscape(f *testing.F) {
	for _, text := range []string{"a_b.md", "![a](http://b) <img src=c> [d](command:e)", "# a", "1. a", "- a", "---", "> `a` **b** &amp; \\", "a\n\n    b|c"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		want := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
		if want == "" || !utf8.ValidString(text) || strings.HasPrefix(want, "\uFEFF") {
			t.Skip()
		}
		s := Parse(Escape(text), nil).Sections[0]
		if len(s.Blocks) != 1 || s.Blocks[0].Kind != Paragraph || s.Blocks[0].Span.Len() != len(s.Text) || title(s.Text, s.Blocks[0].Inlines) != want {
			t.Errorf("%q does not show %q", s.Text, text)
		}
		s = Parse("x "+Literal(text), nil).Sections[0]
		if runs := s.Blocks[0].Inlines; len(runs) != 2 || runs[1].Kind != CodeSpan || title(s.Text, runs[1:]) != want {
			t.Errorf("%q is not one span of %q", s.Text, text)
		}
	})
}

func TestEscapeLeavesPlainWordsAndBreaksAddresses(t *testing.T) {
	if got, want := Escape("docs/a-b.md (v1.2), https://c www.d"), `docs/a-b.md (v1.2), https\://c www\.d`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFenceCannotBeClosed(t *testing.T) {
	for _, text := range []string{"a", "```\n![a](http://b)", "a\r`````\r~~~\nb"} {
		s := Parse(Fence(text, "md\n```")+"\nafter", nil).Sections[0]
		if len(s.Blocks) != 2 || s.Blocks[0].Kind != Code || s.Blocks[0].Span.In(s.Text) != text {
			t.Errorf("%q is not one block of code", s.Text)
		}
	}
}
