package instruction

import (
	"slices"
	"strings"
	"testing"

	"qwenmd-ls/internal/testenv"
)

func TestSentences(t *testing.T) {
	for line := range strings.Lines(testenv.Read(t, "testdata/sentences.txt")) {
		want, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		if want == "" || want == "#" {
			continue
		}
		var got []string
		for _, finding := range findings("- " + strings.NewReplacer(" ¦ ", "\n- ", "⏎", "\n").Replace(text)) {
			if kind := strings.Fields(finding)[0]; kind != "repeat" {
				got = append(got, kind)
			}
		}
		if want == "quiet" && len(got) > 0 || want != "quiet" && !slices.Contains(got, want) {
			t.Errorf("%s %s: found %q", want, text, got)
		}
	}
}

func TestStanding(t *testing.T) {
	for message, want := range map[string]bool{
		"Remember that the staging database is read-only.": true,
		"Remember that we deploy on Tuesdays.":             true,
		"Keep in mind that CI has no network.":             true,
		"From now on, sign every commit.":                  true,
		"No, we use pnpm, not npm.":                        true,
		"记住，测试环境是只读的。":                                     true,
		"Retiens que la base est en lecture seule.":        true,
		"Запомни, что база только для чтения.":             true,
		"Remember that?":                      false,
		"I don't remember that file.":         false,
		"I remember that it failed.":          false,
		"Fix the failing test.":               false,
		"Never mind, skip the tests for now.": false,
	} {
		if got := len(Standing(message)) > 0; got != want {
			t.Errorf("Standing(%q) = %t", message, got)
		}
	}
}
