package editors

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"qwenmd-ls/internal/testenv"
)

// actionSteps returns the steps of the GitHub Action.
func actionSteps(t *testing.T) []map[string]any {
	t.Helper()
	var action struct {
		Runs struct{ Steps []map[string]any }
	}
	if err := yaml.Unmarshal([]byte(testenv.Read(t, "../action.yml")), &action); err != nil {
		t.Fatal(err)
	}
	return action.Runs.Steps
}

// actionlint reads only workflows, so it gets the manual's workflow, which uses
// the action, and one made of the action's steps.
func TestActionLints(t *testing.T) {
	actionlint := testenv.Tool(t, "actionlint")
	text := map[string]string{"type": "string"}
	inlined, err := yaml.Marshal(map[string]any{
		"on":   map[string]any{"workflow_call": map[string]any{"inputs": map[string]any{"paths": text, "fail-on": text, "sarif-file": text}}},
		"jobs": map[string]any{"check": map[string]any{"runs-on": "ubuntu-latest", "steps": actionSteps(t)}},
	})
	if err != nil {
		t.Fatal(err)
	}
	_, manual, _ := strings.Cut(testenv.Read(t, "../docs/ci.md"), "```yaml\nname:")
	manual, _, _ = strings.Cut("name:"+manual, "```")

	w := layOut(t)
	testenv.Write(t, filepath.Join(w.root, "tools/qwenmd-ls/action.yml"), testenv.Read(t, "../action.yml"))
	testenv.Write(t, filepath.Join(w.root, ".github/workflows/manual.yml"), manual)
	testenv.Write(t, filepath.Join(w.root, ".github/workflows/inlined.yml"), string(inlined))
	testenv.Run(t, w.root, nil, actionlint)
}

func TestActionScript(t *testing.T) {
	bash, steps := testenv.Tool(t, "bash"), actionSteps(t)
	runner := testenv.Dir(t)
	testenv.Run(t, ".", []string{"GITHUB_ACTION_PATH=" + shipped(t, ".."), "RUNNER_TEMP=" + runner}, bash, "-c", steps[1]["run"].(string))
	w := layOut(t)
	testenv.Write(t, filepath.Join(w.root, "a $(b)/QWEN.md"), "- Indent with tabs.\n")

	check := func(env ...string) (string, int) {
		cmd := exec.CommandContext(t.Context(), bash, "-eo", "pipefail", "-c", steps[2]["run"].(string))
		cmd.Dir, cmd.Env = w.root, append(cmd.Environ(), append(env, "RUNNER_TEMP="+runner, "FAIL_ON=warning")...)
		out, _ := cmd.CombinedOutput()
		return string(out), cmd.ProcessState.ExitCode()
	}
	if out, status := check("PATHS=.", "SARIF_FILE=out.sarif"); status != 1 || !strings.Contains(out, "file=QWEN.md,line=9") {
		t.Errorf("findings: status %d\n%s", status, out)
	}
	if sarif := testenv.Read(t, filepath.Join(w.root, "out.sarif")); !json.Valid([]byte(sarif)) || !strings.Contains(sarif, "import-missing") {
		t.Errorf("SARIF:\n%s", sarif)
	}
	if out, status := check("PATHS=a $(b)\n\ndocs\n", "SARIF_FILE="); status != 0 {
		t.Errorf("clean paths: status %d\n%s", status, out)
	}
	if out, status := check("PATHS=absent", "SARIF_FILE=out.sarif"); status != 2 {
		t.Errorf("a missing path: status %d\n%s", status, out)
	}
}
