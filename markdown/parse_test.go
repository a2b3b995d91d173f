package markdown

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// outline writes one line for each section and block.
func outline(d *Document) string {
	var out strings.Builder
	runs := func(body string, inlines []Inline) {
		for _, run := range inlines {
			fmt.Fprintf(&out, " %s", []string{"", "code", "break", "dest", "html"}[run.Kind])
			if run.Strong {
				out.WriteString("*")
			}
			if run.Label {
				out.WriteString("^")
			}
			fmt.Fprintf(&out, "%q", run.Span.In(body))
		}
	}
	for _, s := range d.Sections {
		fmt.Fprintln(&out, strings.TrimSpace(fmt.Sprintf("§%d %q in %d %s", s.Level, s.Title, s.Parent, s.Refused)))
		for _, b := range s.Blocks {
			out.WriteString([]string{"p", "h", "code", "html", "head", "row"}[b.Kind] + b.Info)
			for i, set := range []bool{b.Quoted, b.Ordered, b.Opens} {
				if set {
					out.WriteByte(">1-"[i])
				}
			}
			if b.Depth > 0 || b.Parent >= 0 {
				fmt.Fprintf(&out, " d%d in %d", b.Depth, b.Parent)
			}
			fmt.Fprintf(&out, " %q of %q", b.Span.In(s.Text), b.Whole.In(s.Text))
			if len(b.Inlines) != 1 || b.Inlines[0] != (Inline{Span: b.Span}) {
				runs(s.Text, b.Inlines)
			}
			for _, cell := range b.Cells {
				out.WriteString(" |")
				runs(s.Text, cell.Inlines)
			}
			out.WriteByte('\n')
		}
	}
	return out.String()
}

func TestParse(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"empty", "", `§0 "" in -1`},
		{"headings", "a\n# B *c* \\_ #\n### D\nE\n---\n#\n", `
§0 "" in -1
p "a" of "a\n"
§1 "B c _" in -1
h "B *c* \\_" of "# B *c* \\_ #\n" "B " "c" " \\_"
§3 "D" in 1
h "D" of "### D\n"
§2 "E" in 1
h "E" of "E\n---\n"
§1 "" in -1
h "" of "#\n"`},
		{"lists", "- a\n  b\n\n  c\n  1. d\n\n- > e\n", `
§0 "" in -1
p- d1 in -1 "a\n  b" of "- a\n  b\n\n  c\n  1. d\n" "a" break"\n  " "b"
p d1 in 0 "c" of "  c\n"
p1- d2 in 0 "d" of "  1. d\n"
p>- d1 in -1 "e" of "- > e\n"`},
		{"code", "```Go x\n# a\n```\n\n    b\n\n<!--\n# c\n-->\n~~~\n", `
§0 "" in -1
codego "# a" of "'''Go x\n# a\n'''\n"
code "b" of "    b\n"
html "<!--\n# c\n-->" of "<!--\n# c\n-->\n"
code "" of "~~~\n"`},
		{"inlines", "**a `b`** [c](d) <http://e> <i> [f][g]\n\n[g]: h\n", `
§0 "" in -1
p "**a 'b'** [c](d) <http://e> <i> [f][g]" of "**a 'b'** [c](d) <http://e> <i> [f][g]\n" *"a " code*"b" " " ^"c" dest"d" " " dest"http://e" " " html"<i>" " [f][g]"`},
		{"table with an escaped pipe, a short row and a rule", "t\na | b\n-|-\n`c\\|d`\n---\n", `
§0 "" in -1
p "t" of "t\n"
head "a | b" of "a | b\n-|-\n" | "a" | "b"
row d0 in 1 "'c\\|d'" of "'c\\|d'\n" | code"c\\|d"`},
		{"BOM and CRLF", "\uFEFF# A\r\nb\r\nc\r\n", `
§1 "A" in -1
h "A" of "# A\r\n"
p "b\r\nc" of "b\r\nc\r\n" "b" break"\r\n" "c"`},
		{"lone CR", "a\r# B\r", `
§0 "" in -1
p "a" of "a\r"
§1 "B" in -1
h "B" of "# B\r"`},
		{"front matter", "---\nname: a\n---\n# B\n", `
§0 "" in -1
§1 "B" in -1
h "B" of "# B\n"`},
		{"prose between rules", "---\nUse tabs.\n\n---\n", `
§0 "" in -1
p "Use tabs." of "Use tabs.\n"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			want := strings.ReplaceAll(strings.TrimSpace(c.want), "'", "`")
			if diff := cmp.Diff(want, strings.TrimSpace(outline(Parse(c.text, nil)))); diff != "" {
				t.Error(diff)
			}
		})
	}
}
