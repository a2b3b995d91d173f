package markdown

import (
	"strings"
	"testing"
)

func TestLimits(t *testing.T) {
	r := strings.Repeat
	table := func(columns, rows int) string {
		return r("|a", columns) + "\n" + r("|-", columns) + "\n" + r("b\n", rows)
	}
	for _, c := range []struct{ within, past, want string }{
		{r(">", maxNesting) + "a", r(">", maxNesting+1) + "a", refusedNesting},
		{r("- ", maxNesting) + "a", r("- ", maxNesting+1) + "a", refusedNesting},
		{r("a", maxParagraph), r("a", maxParagraph+1), refusedParagraph},
		{"> # " + r("a", maxParagraph), "> # " + r("a", maxParagraph+1), refusedParagraph},
		{table(2, maxParagraph/2), table(2, 0) + r("a", maxParagraph+1), refusedParagraph},
		{r("[a]\n", 1000), r("[a]\n", 1001), refusedBrackets},
		{r("[a]: b\n", 999) + "c", r("[a]: b\n", 1001), refusedBrackets},
		{r("a[*_", maxMarks/3), r("a[*_", maxMarks/3+1), refusedMarks},
		{table(maxColumns, 1), table(maxColumns+1, 1), refusedColumns},
		{table(20, 10), table(20, 2000), refusedPadding},
	} {
		if s := Parse(c.within, nil).Sections[0]; s.Refused != "" || len(s.Blocks) == 0 {
			t.Errorf("%.20q… is within the limits, but has %d blocks and is refused for %q", c.within, len(s.Blocks), s.Refused)
		}
		sections := Parse("# A\na\n# B\n"+c.past+"\n\n# C\nc", nil).Sections
		if len(sections) != 3 || sections[1].Refused != c.want || sections[1].Blocks != nil || sections[1].Title != "B" ||
			len(sections[0].Blocks) != 2 || len(sections[2].Blocks) != 2 {
			t.Errorf("%.20q… should cost its own section only, for %q:\n%.300s", c.past, c.want, outline(&Document{Sections: sections}))
		}
	}
}

func TestAnEndlessBlockRefusesTheRest(t *testing.T) {
	code := "```\n" + strings.Repeat("some code\n", maxSection/10-1)
	if s := Parse(code, nil).Sections[0]; s.Refused != "" {
		t.Errorf("a block within the limit is refused for %q", s.Refused)
	}
	d := Parse("# A\n# B\n"+code+code, nil)
	if len(d.Sections) != 2 || d.Sections[0].Refused != "" || d.Sections[1].Refused != refusedSection || d.Sections[1].End() != len(d.Text) {
		t.Errorf("got\n%.300s", outline(d))
	}
	check(t, Parse("# A\n# B\n```\n", d))
}

func TestTooManyLinesRefuseTheDocument(t *testing.T) {
	within := Parse("# A\n"+strings.Repeat("\n", maxLines-1), nil)
	past := Parse(within.Text+"\n", within)
	if within.Sections[0].Refused != "" || past.Sections[0].Refused != refusedLines {
		t.Errorf("refused for %q, then %q", within.Sections[0].Refused, past.Sections[0].Refused)
	}
	check(t, Parse(within.Text, past))
}

func TestLongSectionsGoOnUnderTheirHeading(t *testing.T) {
	d := Parse("# A\n"+sample(100<<10, false)+"# B\n", nil)
	last := len(d.Sections) - 1
	for _, s := range d.Sections[1:last] {
		if s.Level != 0 || s.Parent != 0 || !s.Blocks[0].Opens {
			t.Errorf("a continuation has level %d, parent %d and starts %.20q", s.Level, s.Parent, s.Text)
		}
	}
	if last < 4 || d.Extent(0).End != d.Sections[last].Start || d.SectionAt(len(d.Text)) != last {
		t.Errorf("%d sections; the first extends over %v", len(d.Sections), d.Extent(0))
	}
}

// BenchmarkHostile times the texts that cost goldmark most, with as much of
// each as the limits let through.
func BenchmarkHostile(b *testing.B) {
	for _, part := range []string{">", "[a]\n", "[a]: b\n", "[a](", "[a](<b", "*a_ ", "*a **a ", "[", "\\``a", "a <?", "<a b=\"", "a\n\n", "#\n", "- - - - a\n", "|a\n|-\n"} {
		count := min(maxParagraph/len(part)-1, maxMarks/max(1, strings.Count(part, "[")+strings.Count(part, "*")+strings.Count(part, "_")))
		if strings.Contains(part, "\n") {
			count = 1000
		}
		block := strings.Repeat(part, count) + "\n\n"
		text := strings.Repeat(block, min(4<<20/len(block), maxLines/strings.Count(block, "\n")))
		b.Run(part, func(b *testing.B) {
			for b.Loop() {
				Parse(text, nil)
			}
		})
	}
}
