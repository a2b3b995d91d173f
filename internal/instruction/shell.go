package instruction

import (
	"slices"
	"strings"

	"qwenmd-ls/markdown"
)

var shellLanguages = [...]string{"", "sh", "bash", "shell", "zsh", "console", "shell-session", "powershell", "pwsh", "fish", "cmd", "bat"}

// readCommands takes each line of a shell block as an order to run it.
func (r *reader) readCommands(b *markdown.Block, f *frame) {
	if !slices.Contains(shellLanguages[:], b.Info) || f.setAside() || f.forced && f.force > permits {
		return
	}
	offset, wrong := b.Span.Start, false
	for line := range strings.Lines(b.Span.In(r.text)) {
		start := offset + len(line) - len(strings.TrimLeft(line, " \t>$"))
		offset += len(line)
		code, remark, commented := strings.Cut(r.text[start:offset], "#")
		code = strings.TrimSpace(code)
		disowned := wrong
		if commented {
			disowned = r.disowns(start+strings.IndexByte(r.text[start:offset], '#')+1, len(remark))
			if code == "" {
				wrong = disowned
			}
		}
		if code == "" || disowned || wrong || len(code) > 200 {
			continue
		}
		for part := range strings.SplitSeq(code, "&&") {
			if part = strings.TrimSpace(part); part != "" && 'a' <= part[0] && part[0] <= 'z' {
				r.claimCommand(r.literal(part, codeSpan), claim{frame: f, block: b, span: [2]int32{int32(start), int32(start + len(code))}})
			}
		}
	}
}

// disowns reports whether a comment marks a command as wrong, old or one of several.
func (r *reader) disowns(start, length int) bool {
	run := markdown.Inline{Kind: markdown.Text}
	run.Span.Start, run.Span.End = start, start+length
	return slices.ContainsFunc(r.lex([]markdown.Inline{run}), func(t token) bool {
		return not <= t.role && t.role <= forbidden || t.role == cross || t.role == or || t.role == past || t.role == ifRole || t.role == only ||
			t.is(sampleHeading|historyHeading|exceptional)
	})
}

func (r *reader) claimCommand(w *word, c claim) {
	from := r.reserve()
	r.terms = append(r.terms, term{id: w.id, kind: isLiteral})
	r.imply(w.parts...)
	c.class, c.mood, c.word = doing, listed, w
	r.add(c, from)
}
