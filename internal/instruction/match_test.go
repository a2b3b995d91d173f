package instruction

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"qwenmd-ls/markdown"
)

func compareAlone(doc *markdown.Document, previous *Comparison) *Comparison {
	return Compare([]Source{{Analysis: Builtin().Analyse(doc)}}, nil, previous)
}

func TestComparisonAfterEditsEqualsAFreshOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	line := func() string {
		thing := pick("invoices", "receipts", "audit events", "session tokens")
		return pick(
			"## "+pick("Rules", "Frontend", "Backend", "Notes"),
			fmt.Sprintf("- %s %s %s.", pick("Always", "Never"), pick("cache", "log", "encrypt"), thing),
			fmt.Sprintf("- Use %s.", pick("pnpm", "yarn", "tabs", "spaces")),
			fmt.Sprintf("- Run `%s test`.", pick("pnpm", "npm")),
			fmt.Sprintf("- Keep %s under %d KB.", thing, 1+random.IntN(2)),
			fmt.Sprintf("- Store %s in `%s/`.", thing, pick("data", "var")),
		)
	}
	var lines []string
	var doc *markdown.Document
	var last *Comparison
	conflicts, repeats := 0, 0
	for step := range 600 {
		at := random.IntN(len(lines) + 1)
		lines = slices.Replace(lines, at, min(len(lines), at+random.IntN(2+len(lines)/60)), line())
		text := strings.Join(lines, "\n")
		doc = markdown.Parse(text, doc)
		last = compareAlone(doc, last)
		fresh := compareAlone(markdown.Parse(text, nil), nil)
		if !slices.Equal(last.Conflicts(), fresh.Conflicts()) || !slices.Equal(last.Repeats(), fresh.Repeats()) {
			t.Fatalf("step %d: the comparisons differ for\n%s", step, text)
		}
		conflicts, repeats = conflicts+len(fresh.Conflicts()), repeats+len(fresh.Repeats())
	}
	if conflicts == 0 || repeats == 0 {
		t.Errorf("the edits made %d conflicts and %d repeats, so the test shows nothing", conflicts, repeats)
	}
}

func TestStatedChoiceIsQuotedRatherThanACommand(t *testing.T) {
	const text = "- Always use pnpm.\n- Run `pnpm test`.\n- Use npm.\n"
	pairs := compareAlone(markdown.Parse(text, nil), nil).Conflicts()
	if len(pairs) != 1 || pairs[0].Earlier.Span.In(text) != "Always use pnpm." {
		t.Errorf("conflicts = %v", pairs)
	}
}

// crowd returns n pairs of sentences that share a subject without conflicting.
func crowd(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "- Indent `dir%d/` with spaces.\n- Indent `lib%d/` with tabs.\n", i, i)
	}
	return text.String()
}

func TestConflictIsFoundAcrossACrowdedSubject(t *testing.T) {
	text := "- Indent with tabs.\n" + crowd(300) + "- Indent with spaces.\n"
	pairs := compareAlone(markdown.Parse(text, nil), nil).Conflicts()
	if !slices.ContainsFunc(pairs, func(p Pair) bool { return p.Earlier.Span.Start == 2 && p.Later.Span.End == len(text)-1 }) {
		t.Errorf("the first and last lines are not among the %d conflicts", len(pairs))
	}
}

func TestWorkOnACrowdedSubjectIsBounded(t *testing.T) {
	m := matcher{Comparison: compareAlone(markdown.Parse(crowd(5000), nil), nil)}
	m.matchAll()
	if limit := maxWork + int(m.total)*3*(spareWork+matchWork); m.work < maxWork || m.work > limit {
		t.Errorf("work = %d, want between %d and %d", m.work, int(maxWork), limit)
	}
}
