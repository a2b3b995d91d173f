package diagnostics_test

import (
	"path/filepath"
	"strings"
	"testing"

	"qwenmd-ls/internal/engine"
	"qwenmd-ls/internal/settings"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/internal/testenv"
)

// An editor decodes a file and drops its byte-order mark; Qwen does neither.
func TestSavedBytesShowThroughABuffer(t *testing.T) {
	for _, c := range []struct{ saved, shown, code, message string }{
		{"\xff\xfeH\x00i\x00", "Hi", "encoding", "UTF-16"},
		{"Hi\n\xd6\xd0", "Hi\n中", "encoding", "line 2"},
		{source.BOM + "@a.md", "@a.md", "import-ignored", "byte-order mark"},
		{strings.Repeat("x", source.MaxFileSize+1), strings.Repeat("x", source.MaxFileSize+1), "too-large", "4 MiB"},
	} {
		root := testenv.Tree(t, "-- a.md --\nText.\n")
		path := filepath.Join(root, "QWEN.md")
		testenv.Write(t, path, c.saved)
		setup := engine.Setup{Env: settings.NewEnv(testenv.Vars(testenv.Dir(t)))}
		findings, err := engine.New(setup).On(source.NewSnapshot().WithBuffer(&source.File{Path: path, Text: c.shown, Open: true})).Findings(path)
		if err != nil || len(findings) != 1 || findings[0].Code != c.code || !strings.Contains(findings[0].Message, c.message) {
			t.Errorf("%.20q: got %d findings and %v, want one of %s", c.saved, len(findings), err, c.code)
		}
	}
}
