package lsp

import (
	"fmt"
	"testing"

	"go.lsp.dev/protocol"
)

func TestSemanticTokensTellLiveFromDead(t *testing.T) {
	c := startServer(t, importingProject)
	var tokens struct{ Data []int }
	c.call(protocol.MethodTextDocumentSemanticTokensFull, c.doc("QWEN.md"), &tokens)
	sameLines(t, []string{fmt.Sprint(tokens.Data)}, "[2 0 14 0 0 1 17 13 1 1 0 17 15 1 1 4 3 19 0 0]")
}

func TestInlayHintsShowCosts(t *testing.T) {
	c := startServer(t, "-- a.md --\n1234567890123456789\n-- QWEN.md --\n# A\n123\n## 😀\n@a.md\n# C\n")
	hints := func(text string) (got []string) {
		var hints []struct {
			Position protocol.Position
			Label    string
		}
		c.call(protocol.MethodTextDocumentInlayHint, c.over("QWEN.md", text), &hints)
		for _, hint := range hints {
			got = append(got, fmt.Sprint(hint.Position, hint.Label))
		}
		return got
	}
	sameLines(t, hints(c.buffer("QWEN.md").Text), "{3 5}≈5 tokens", "{0 3}≈10 tokens", "{2 5}≈8 tokens", "{4 3}≈1 token")
	sameLines(t, hints("123\n## 😀"), "{2 5}≈8 tokens")
}

func TestCodeLensSaysWhenAFileLoads(t *testing.T) {
	c := startServer(t, importingProject+`
-- .qwen/settings.json --
{"memory": {"enableManagedAutoMemory": false}}
-- .qwen/QWEN.md --
Stray.
-- .qwen/rules/go.md --
---
paths: ["**/*.go"]
---
Run gofmt.
`)
	var lenses []struct{ Command obj }
	titles := func(name string) (got []string) {
		c.call(protocol.MethodTextDocumentCodeLens, c.doc(name), &lenses)
		for _, lens := range lenses {
			got = append(got, fmt.Sprint(lens.Command["title"]))
		}
		return got
	}
	sameLines(t, titles(".qwen/QWEN.md"), "≈22 tokens · never loaded")
	sameLines(t, titles(".qwen/rules/go.md")[:1], "≈3 tokens · loaded when Qwen touches **/*.go")
	sameLines(t, titles("web/QWEN.md")[:1], "≈66 tokens · loaded in sessions started in or below web/")
	sameLines(t, titles("docs/style.md")[:1], "≈24 tokens · loaded in every session of this project, through QWEN.md")
	var context struct{ Tokens int }
	if err := c.execute("qwenmd.context", obj{}, &context); err != nil {
		t.Fatal(err)
	}
	sameLines(t, titles("QWEN.md")[1:], fmt.Sprintf("session total ≈%d of 10,000 tokens", context.Tokens))
	c.call(protocol.MethodWorkspaceExecuteCommand, lenses[0].Command, nil)
	c.message(protocol.MethodWindowShowMessage, fmt.Sprintf("about %d tokens: QWEN.md %[1]d.", context.Tokens))
}
