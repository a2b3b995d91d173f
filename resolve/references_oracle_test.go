package resolve

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"qwenmd-ls/internal/settings"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/internal/testenv"
)

var oracleRounds = flag.Int("oracle-rounds", 1, "how many times to compare 1,000 generated documents with Qwen Code")

// One QWEN.md imports all the documents of a round, so that one run of Qwen
// Code shows what becomes of every reference in them.
//
// The generator leaves out the differences that we accept, none of which is
// plausible in an instruction file:
//   - an <a> tag that stays open beyond its paragraph, after which marked takes
//     no bare address for a link: following that would tie sections together;
//   - U+2028 and U+2029, at which marked's patterns for headings and tables stop;
//   - backslash-escaped brackets or quotes in a link's label or title;
//   - texts past the budgets in package marked, which keep the time linear.
func TestGeneratedDocumentsExpandAsInQwen(t *testing.T) {
	const documents, divider = 1000, "\n\nNEXT DOCUMENT "
	oracle := testenv.Oracle(t)
	for round := range *oracleRounds {
		r := rand.New(rand.NewPCG(uint64(round), 0))
		dir := testenv.Tree(t, "-- .git/HEAD --\n-- t.md --\nT\n")
		var top strings.Builder
		texts := make([]string, documents)
		for i := range texts {
			texts[i] = testenv.Markdown(r, 1+r.IntN(8))
			testenv.Write(t, filepath.Join(dir, fmt.Sprintf("d%d.md", i)), texts[i])
			fmt.Fprintf(&top, "%s@d%d.md", divider, i)
		}
		testenv.Write(t, filepath.Join(dir, "QWEN.md"), "Start"+top.String())

		text, err := Load(source.NewSnapshot(), settings.OSEnv(), dir).Text()
		if err != nil {
			t.Fatal(err)
		}
		got, want := strings.Split(text+"\n", divider)[1:], strings.Split(oracle(dir, nil, "context"), divider)[1:]
		if len(got) != documents || len(want) != documents {
			t.Fatalf("we expand %d documents and Qwen %d, of %d", len(got), len(want), documents)
		}
		marks := strings.NewReplacer("<!-- Imported from: t.md -->\nT\n\n<!-- End of import from: t.md -->", "LIVE")
		for i := range texts {
			if got[i] != want[i] {
				t.Errorf("round %d, document %d:\n ours %q\n Qwen %q", round, i, marks.Replace(got[i]), marks.Replace(want[i]))
			}
		}
	}
}
