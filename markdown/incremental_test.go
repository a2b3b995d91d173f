package markdown

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/internal/testenv"
)

// check fails unless d is well formed and equal to its text parsed in one window.
func check(t *testing.T, d *Document) {
	t.Helper()
	whole := &Document{Text: d.Text, FrontMatter: frontMatter(d.Text)}
	whole.Sections = whole.parseWindow(0, len(d.Text), len(d.Text))
	whole.linkParents()
	at := 0
	for i, s := range d.Sections {
		if i >= len(whole.Sections) || !reflect.DeepEqual(s, whole.Sections[i]) {
			t.Fatalf("section %d of %.2000q:\n%.2000s\nbut in one window:\n%.2000s", i, d.Text,
				outline(&Document{Sections: d.Sections[i : i+1]}), outline(&Document{Sections: whole.Sections[i:]}))
		}
		if s.Start != at || !strings.HasPrefix(d.Text[at:], s.Text) {
			t.Fatalf("section %d of %q is out of place", i, d.Text)
		}
		at = s.End()
		if problem := misplaced(s.Body); problem != "" {
			t.Fatalf("%s in %q", problem, s.Text)
		}
	}
	if at != len(d.Text) {
		t.Fatalf("the sections of %q end at %d", d.Text, at)
	}
}

func misplaced(body *Body) string {
	at := 0
	for i, b := range body.Blocks {
		if b.Span.Start < at || b.Span.Len() < 0 || b.Span.Start < b.Whole.Start || b.Span.End > b.Whole.End ||
			b.Whole.Start < 0 || b.Whole.End > len(body.Text) || b.Parent >= i {
			return fmt.Sprintf("block %+v", b)
		}
		for _, cell := range append(b.Cells, Cell{b.Span, b.Inlines}) {
			at = cell.Span.Start
			for _, run := range cell.Inlines {
				if run.Span.Start < at || run.Span.Len() <= 0 || run.Span.End > cell.Span.End {
					return fmt.Sprintf("run %+v of %+v", run, b)
				}
				at = run.Span.End
			}
		}
		at = b.Span.End
	}
	return ""
}

func randomEdit(r *rand.Rand, text string) string {
	start := r.IntN(len(text) + 1)
	if r.IntN(2) == 0 {
		start = lineStart(text, start)
	}
	end := min(len(text), start+[]int{0, 0, 1, 1, 3, 40}[r.IntN(6)])
	typed := []string{"", "", "a", " ", "\n", "\r", "#", "# ", "```\n", "---\n", "=", "- ", "> ", "<!--", "-->", "[", "\"", "|", "    ", source.BOM, testenv.Markdown(r, 1)}
	return text[:start] + typed[r.IntN(len(typed))] + text[end:]
}

func TestEditsEqualAFreshParse(t *testing.T) {
	for seed := range uint64(600) {
		r := rand.New(rand.NewPCG(seed, 1))
		d := Parse(testenv.Markdown(r, 1+r.IntN(12)), nil)
		for range 25 {
			check(t, d)
			d = Parse(randomEdit(r, d.Text), d)
		}
	}
}

// Large texts are parsed in windows and on several cores, and cut without headings.
func TestLargeEditsEqualAFreshParse(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 2))
		text := testenv.Markdown(r, 800)
		if seed%2 == 0 {
			text = strings.NewReplacer("#", "", "=", "", "--", "", "-\n", "\n", "-\r", "\r", "- \n", "\n", "- \r", "\r").Replace(text)
		}
		d := Parse(text, nil)
		for i := range 10 {
			check(t, d)
			at := d.Sections[r.IntN(len(d.Sections))].Start
			from, to := max(0, at-3), min(len(d.Text), at+3*i)
			d = Parse(d.Text[:from]+randomEdit(r, d.Text[from:to])+d.Text[to:], d)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# a\nb\n\nc\n---\n- d\n", uint16(4), uint16(1), "```")
	f.Add("---\na: b\n---\n> | a |\r> |-|\r\n[a]: b\n    c\n=\n", uint16(9), uint16(0), "\t")
	f.Fuzz(func(t *testing.T, text string, at, removed uint16, typed string) {
		start := min(int(at), len(text))
		d := Parse(text, nil)
		check(t, d)
		check(t, Parse(text[:start]+typed+text[min(start+int(removed), len(text)):], d))
	})
}

// sample returns about size bytes of instructions, with or without headings.
func sample(size int, headings bool) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		if headings {
			fmt.Fprintf(&text, "## Area %d\n\nCode for area %[1]d lives in `src/area%[1]d`; see [the guide](docs/a.md).\n\n", i)
		}
		for j := range 5 {
			fmt.Fprintf(&text, "- **Never** cache the records of step %d.%d; call `store.read()`\n  instead.\n", i, j)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestAKeystrokeReplacesOneBody(t *testing.T) {
	for _, headings := range []bool{true, false} {
		before := Parse(sample(200<<10, headings), nil)
		old := map[*Body]bool{}
		for _, s := range before.Sections {
			old[s.Body] = true
		}
		for _, at := range []int{4, len(before.Text) / 2, before.Sections[3].Start + 4, len(before.Text) - 4} {
			fresh := 0
			for _, s := range Parse(before.Text[:at]+"x"+before.Text[at:], before).Sections {
				if !old[s.Body] {
					fresh += len(s.Text)
				}
			}
			if s := before.Sections[before.SectionAt(at)]; headings && fresh != len(s.Text)+1 || fresh > 3*longSection {
				t.Errorf("headings %v: an edit at %d gave %d bytes of new bodies", headings, at, fresh)
			}
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for _, c := range []struct {
		name string
		text string
	}{{"8KB", sample(8<<10, true)}, {"100KB", sample(100<<10, true)}, {"1MB", sample(1<<20, true)}, {"1MB-no-headings", sample(1<<20, false)}} {
		b.Run("open/"+c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Parse(c.text, nil)
			}
		})
		b.Run("keystroke/"+c.name, func(b *testing.B) {
			b.ReportAllocs()
			at := len(c.text)/2 + strings.Index(c.text[len(c.text)/2:], "cache")
			d, edited := Parse(c.text, nil), c.text[:at]+"x"+c.text[at:]
			for b.Loop() {
				Parse(edited, d)
			}
		})
	}
}
