package instruction

import (
	"slices"
	"testing"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// FuzzClaims checks that any text can be read, that every claim lies in the
// text and can be removed from it, and that a conflict holds in both directions.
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
	f.Fuzz(func(t *testing.T, text string) {
		a := Builtin().Analyse(markdown.Parse(text, nil))
		requireInside := func(span source.Span) {
			if span.Start < 0 || span.Start > span.End || span.End > len(text) {
				t.Fatalf("%v is outside the text", span)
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
					t.Fatalf("claims %d and %d conflict in one direction only", i, j)
				}
			}
		}
		if !slices.Equal(findings(text), findings(text)) {
			t.Fatal("a second reading differs")
		}
		Standing(text)
		Terms(text)
		NewFact(text)
	})
}
