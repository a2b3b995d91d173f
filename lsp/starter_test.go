package lsp

import (
	"strings"
	"testing"
)

func TestInitAddsToAnOpenFileOnlyWhenAccepted(t *testing.T) {
	c := startServer(t, "-- go.mod --\nmodule shop\n-- QWEN.md --\nRun `go test ./...`.\n")
	c.open("QWEN.md")
	for _, yes := range []bool{false, true} {
		var result struct {
			Message, Text  string
			Offer, Written bool
		}
		if err := c.execute("qwenmd.init", obj{"yes": yes}, &result); err != nil {
			t.Fatal(err)
		}
		if !result.Offer || result.Written != yes || result.Message == "" || !strings.Contains(result.Text, "go vet") || strings.Contains(result.Text, "go test") {
			t.Errorf("yes=%v: got %+v", yes, result)
		}
		if text := c.buffer("QWEN.md").Text; strings.Contains(text, "go vet") != yes {
			t.Errorf("yes=%v: the buffer is %q", yes, text)
		}
	}
}
