package engine_test

import (
	"path/filepath"
	"strings"
	"testing"

	"qwenmd-ls/internal/engine"
	"qwenmd-ls/internal/settings"
	"qwenmd-ls/internal/testenv"
)

func draftStarter(t *testing.T, root string) (*engine.View, *engine.Starter, error) {
	view := engine.New(engine.Setup{Env: settings.NewEnv(testenv.Vars(testenv.Home(t))), Folders: []string{root}})
	starter, err := view.Starter(view.Scope(root))
	return view, starter, err
}

func TestStarterDropsWhatTheRulesObjectTo(t *testing.T) {
	key := "AKIA" + "Z7Q3M5XK2WPL4RTB"
	root := testenv.Tree(t, "-- go.mod --\nmodule shop\n-- .github/workflows/ci.yml --\non: push\njobs: {a: {steps: [{run: go test -key="+key+"}]}}\n")
	_, starter, err := draftStarter(t, root)
	if err != nil || strings.Contains(starter.Text, key) || !strings.Contains(starter.Text, "go test ./...") {
		t.Errorf("got %+v, %v", starter, err)
	}
}

func TestStarterKeepsTheFilesLineEnds(t *testing.T) {
	root := testenv.Tree(t, "-- package.json --\n"+`{"scripts": {"test": "x"}}`)
	path := filepath.Join(root, "QWEN.md")
	testenv.Write(t, path, "\uFEFF# Shop\r\n\r\nPrices are in cents.")
	view, starter, err := draftStarter(t, root)
	if err != nil {
		t.Fatal(err)
	}
	if err := view.WriteStarter(starter); err != nil {
		t.Fatal(err)
	}
	if got := testenv.Read(t, path); got != "\uFEFF# Shop\r\n\r\nPrices are in cents.\r\n\r\n## Commands\r\n\r\n- Test: `npm test`\r\n" {
		t.Errorf("got %q", got)
	}
}

func TestStarterRefuses(t *testing.T) {
	root := testenv.Dir(t)
	testenv.Write(t, filepath.Join(root, "qwen.md"), "\xff\xfe#\x00")
	want := "Rename it to QWEN.md"
	if view, _, _ := draftStarter(t, root); view.Snap.Exists(filepath.Join(root, "QWEN.md")) {
		want = "not UTF-8" // the file system ignores case
	}
	if _, _, err := draftStarter(t, root); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
	testenv.Write(t, filepath.Join(root, "QWEN.md"), "\xff\xfe#\x00")
	if _, _, err := draftStarter(t, root); err == nil || !strings.Contains(err.Error(), "not UTF-8") {
		t.Errorf("got %v", err)
	}
}
