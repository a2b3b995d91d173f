package instruction

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/internal/testenv"
	"qwenmd-ls/markdown"
)

func FuzzClaims(f *testing.F) {
	for _, seed := range []string{
		"## Don't\n- Use `npm` or yarn, unless CI fails (e.g. \"twice\").\n- Always use npm.\n",
		"| Do | Max |\n|---|---|\n| Lines | 80–100 |\n\nKeep it clean:\n```sh\nsudo make # wrong\n```\n",
		"提交前先询问，除非在 5 秒内完成。\n未经允许，不得删除 `a/b` 下的文件；代码要优雅。",
		"Ne lance qu'après l'import : Node 20+ minimum.\r\nСначала пиши тесты, потом код — аккуратно.",
		"Ask before pushing. Push without asking. The default port is `8080`, not 80.",
	} {
		f.Add(seed)
	}
	for line := range strings.Lines(testenv.Read(f, "testdata/sentences.txt")) {
		if _, text, ok := strings.Cut(line, " "); ok {
			f.Add(text)
		}
	}
	f.Fuzz(checkReading)
}

// TestShuffledWords reads sentences that no one would write, but that are made of words that the grammar knows.
func TestShuffledWords(t *testing.T) {
	words := regexp.MustCompile(`\p{Han}{1,2}|[^\s\p{Han}]+`).FindAllString(testenv.Read(t, "testdata/sentences.txt"), -1)
	words = append(words, slices.Repeat([]string{",", ":", "(", ")", "—", "\n- ", "\n## ", "❌", "|"}, 40)...)
	random := rand.New(rand.NewPCG(1, 1))
	for range *shuffles {
		var text strings.Builder
		for range 1 + random.IntN(12) {
			text.WriteString(words[random.IntN(len(words))] + " ")
		}
		checkReading(t, text.String())
	}
}

var shuffles = flag.Int("shuffles", 5000, "how many texts TestShuffledWords reads")

// checkReading checks that every claim lies in the text and can be removed from
// it, and that a conflict holds in both directions.
func checkReading(t *testing.T, text string) {
	a := Builtin().Analyse(markdown.Parse(text, nil))
	requireInside := func(span source.Span) {
		if span.Start < 0 || span.Start > span.End || span.End > len(text) {
			t.Fatalf("%v is outside %q", span, text)
		}
	}
	var claims []claim
	for i, s := range a.sections {
		claims = append(claims, s.claims...)
		for _, c := range s.claims {
			sentence := c.sentence().Shift(a.Document.Sections[i].Start)
			requireInside(sentence)
			removal, _ := a.Removal(sentence)
			requireInside(removal)
		}
	}
	for v := range a.Vague {
		requireInside(v.Span)
	}
	claims = claims[:min(len(claims), 50)]
	for i := range claims {
		for j := range i {
			if conflicts(&claims[i], &claims[j]) != conflicts(&claims[j], &claims[i]) {
				t.Fatalf("claims %d and %d conflict in one direction only in %q", i, j, text)
			}
		}
	}
	if !slices.Equal(findings(text), findings(text)) {
		t.Fatal("a second reading differs")
	}
	Standing(text)
	Terms(text)
	NewFact(text)
}
