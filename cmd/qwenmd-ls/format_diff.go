package main

import (
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/engine"
	"qwenmd-ls/internal/secret"
	"qwenmd-ls/internal/source"
)

// writeDiff prints a patch that `git apply` takes. A secret in it is masked,
// even though that spoils its hunk.
func writeDiff(s *session, w io.Writer, fixed *engine.Fixed) error {
	for _, path := range fixed.Paths {
		side := func(snap *source.Snapshot, prefix string) (name, text string) {
			f, err := snap.Read(path)
			if err != nil {
				return "/dev/null", ""
			}
			if name = prefix + s.rel(path); name != display.Printable(name) || strings.ContainsAny(name, `"\`) {
				name = strconv.Quote(name)
			}
			return name, secret.Redact(f.Text)
		}
		oldName, oldText := side(s.Snap, "a/")
		newName, newText := side(fixed.View.Snap, "b/")
		patch := udiff.Unified(oldName, newName, oldText, newText)
		if isTerminal(os.Stdout) {
			patch = forTerminal(patch)
		}
		if _, err := io.WriteString(w, patch); err != nil {
			return err
		}
	}
	return nil
}

func forTerminal(patch string) string {
	var b strings.Builder
	p, styles := newPainter(), map[byte]string{'+': "32", '-': "31", '@': dim}
	for line := range strings.Lines(patch) {
		b.WriteString(p.paint(styles[line[0]], display.Printable(strings.TrimRight(line, "\r\n"))) + "\n")
	}
	return b.String()
}
