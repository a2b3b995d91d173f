package instruction

import (
	"strings"
	"testing"

	"qwenmd-ls/internal/workload"
	"qwenmd-ls/markdown"
)

// BenchmarkVocabulary measures what the first word of each language costs.
func BenchmarkVocabulary(b *testing.B) {
	for _, l := range languages() {
		b.Run(l.code, func(b *testing.B) {
			for b.Loop() {
				loadLexicon(l)
			}
		})
	}
}

func BenchmarkAnalyse(b *testing.B) {
	files, err := workload.Generate("huge", 1)
	if err != nil {
		b.Fatal(err)
	}
	text := files["QWEN.md"]
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		b.StopTimer()
		doc := markdown.Parse(text, nil)
		b.StartTimer()
		NewVocabulary(nil, nil, nil).Analyse(doc)
	}
}

func TestAnEditReadsOnlyItsSection(t *testing.T) {
	const text = "# Shop\n\n## Git\n- Sign commits.\n\n## Style\n- Use tabs.\n\n## Tests\n- Use Jest.\n"
	doc := markdown.Parse(text, nil)
	before := Builtin().Analyse(doc)
	after := Builtin().Analyse(markdown.Parse(strings.Replace(text, "tabs", "spaces", 1), doc))
	for i, s := range after.Document.Sections {
		if edited, reread := strings.Contains(s.Text, "spaces"), after.sections[i] != before.sections[i]; edited != reread {
			t.Errorf("section %q: read again: %t", s.Text, reread)
		}
	}
}
