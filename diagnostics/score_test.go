package diagnostics_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"qwenmd-ls/diagnostics"
	"qwenmd-ls/internal/engine"
	"qwenmd-ls/internal/settings"
	"qwenmd-ls/internal/testenv"
)

// labelledCase is a line of testdata/CODE/cases.jsonl: a small project, and
// whether the rule should find something in it. The cases are model-labelled.
type labelledCase struct {
	ID    string
	Files map[string]string
	Label bool
}

// TestScoresDoNotFall holds the counts at what the rules reach today; raise them
// with each gain. With -v it lists the cases that are judged wrongly.
func TestScoresDoNotFall(t *testing.T) {
	home := testenv.Home(t)
	for _, floor := range []struct {
		code               string
		found, falseAlarms int
	}{
		{"contradiction", 261, 1},
		{"vague", 269, 0},
	} {
		t.Run(floor.code, func(t *testing.T) {
			t.Parallel()
			found, falseAlarms := 0, 0
			for line := range strings.Lines(testenv.Read(t, filepath.Join("testdata", floor.code, "cases.jsonl"))) {
				var c labelledCase
				if err := json.Unmarshal([]byte(line), &c); err != nil {
					t.Fatal(err)
				}
				switch flagged := c.flagged(t, floor.code, home); {
				case flagged && c.Label:
					found++
				case flagged:
					falseAlarms++
					t.Logf("false alarm %s: %q", c.ID, c.Files)
				case c.Label:
					t.Logf("missed %s: %q", c.ID, c.Files)
				}
			}
			t.Logf("found %d, with %d false alarms", found, falseAlarms)
			if found < floor.found || falseAlarms > floor.falseAlarms {
				t.Errorf("want at least %d found, with at most %d false alarms", floor.found, floor.falseAlarms)
			}
		})
	}
}

func (c labelledCase) flagged(t *testing.T, code, home string) bool {
	root := testenv.Dir(t)
	if err := os.Mkdir(filepath.Join(root, ".git"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range c.Files {
		testenv.Write(t, filepath.Join(root, name), text)
	}
	report, err := engine.New(engine.Setup{Folders: []string{root}, Env: settings.NewEnv(testenv.Vars(home)), Config: onlyRules(code)}).Check(root)
	if err != nil {
		t.Fatal(err)
	}
	return len(report.Findings) > 0
}

// onlyRules returns a configuration that switches off all other rules.
func onlyRules(codes ...string) *settings.Config {
	config := &settings.Config{Rules: map[string]string{}}
	for _, rule := range diagnostics.Rules() {
		if !slices.Contains(codes, rule.Code) {
			config.Rules[rule.Code] = "off"
		}
	}
	return config
}
