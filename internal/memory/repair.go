package memory

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/resolve"
)

// Fault is why Qwen skips a file in a memory folder, and how to mend that.
type Fault struct {
	Span  source.Span
	Cause string // a clause, such as "it starts with a byte-order mark"
	Cure  string // an order, such as "Remove the byte-order mark"
	Edit  source.Edit
	Guess bool // the cure adds to what the author wrote, or drops some of it
}

// Diagnose returns the first fault of a file of tier t, with an edit that mends
// every one. It returns nil for a memory, and for a file not meant to be one.
func Diagnose(f *source.File, t Tier) *Fault {
	if js.Trim(f.Text) == "" || Visible(f.Text) || strings.EqualFold(stem(f.Path), "readme") {
		return nil
	}
	first := firstFault(f, t)
	for text, next := f.Text, first; ; next = firstFault(source.NewFile(f.Path, text), t) {
		text = text[:next.Edit.Span.Start] + next.Edit.Text + text[next.Edit.Span.End:]
		if first.Guess = first.Guess || next.Guess; next != first {
			first.Cure, first.Edit = "Repair the header", source.Edit{Span: source.Span{End: len(f.Text)}, Text: text}
		}
		if Visible(text) {
			return first
		}
	}
}

// Broken returns the files of a tier that are meant as memories, yet skipped by Qwen.
func (st *Store) Broken(t Tier) []*source.File {
	return slices.DeleteFunc(slices.Clone(st.Invisible(t)), func(f *source.File) bool { return Diagnose(f, t) == nil })
}

// firstFault looks from the top down, and each cure moves the first fault of
// the file further down that order.
func firstFault(f *source.File, t Tier) *Fault {
	text, line := f.Text, f.LineSpan(0)
	replace := func(span source.Span, with, cause, cure string) *Fault {
		return &Fault{Span: line, Cause: cause, Cure: cure, Edit: source.Edit{Span: span, Text: with}}
	}
	all := source.Span{End: len(text)}
	start := len(text) - len(strings.TrimLeftFunc(text, js.IsSpace))
	switch fence := f.LineSpan(start); {
	case resolve.IsUTF16(text):
		decoded, exact := resolve.DecodeUTF16(text)
		fault := replace(all, decoded, "it is saved as UTF-16", "Save as UTF-8")
		fault.Guess = !exact
		return fault
	case strings.HasPrefix(text, source.BOM):
		return replace(source.Span{End: len(text) - len(strings.TrimLeft(text, source.BOM))}, "", "it starts with a byte-order mark", "Remove the byte-order mark")
	case !isFence(fence.In(text)) || headerEnd(f, fence.End) == fence.End:
		fault := replace(source.Span{}, strings.ReplaceAll(headerFor(text, guessType(f.Path, text, t)), "\n", f.LineEnd()),
			"it does not start with a --- header that gives its type", "Add a header")
		fault.Guess = true
		return fault
	case start > 0:
		return replace(source.Span{End: start}, "", "there is blank space before its first ---", "Remove the space before the header")
	case line.In(text) != "---":
		return replace(line, "---", "its first line is not exactly ---", "Make the first line ---")
	case !strings.HasPrefix(text[line.End:], "\n") && !strings.HasPrefix(text[line.End:], "\r\n"):
		return replace(all, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "its lines end in a lone carriage return", "End lines with LF")
	}
	if h, ok := ParseHeader(text); ok {
		return typeFault(f, h, t)
	}
	end := headerEnd(f, line.End)
	closing := source.Span{Start: end, End: end}
	if next := trimmed(text, source.Span{Start: end, End: len(text)}).Start; isFence(f.LineSpan(next).In(text)) {
		closing.End = f.LineSpan(next).End
	}
	return replace(closing, f.LineEnd()+"---", "no line --- closes its header", "Close the header")
}

func isFence(line string) bool {
	line = js.Trim(line)
	return len(line) >= 3 && strings.Trim(line, "-") == ""
}

// headerEnd returns where the "key: value" lines after offset from end.
func headerEnd(f *source.File, from int) int {
	end := from
	for at := f.WholeLines(source.Span{Start: from, End: from}).End; at < len(f.Text); {
		line := f.LineSpan(at)
		key, _, ok := strings.Cut(line.In(f.Text), ":")
		key = js.Trim(key)
		switch text := line.In(f.Text); {
		case ok && key != "" && !strings.ContainsAny(key, " \t"), end > from && strings.HasPrefix(text, " ") && !isFence(text):
			end = line.End
		case end > from || js.Trim(text) != "" && !strings.HasPrefix(text, "#"):
			return end
		}
		at = f.WholeLines(source.Span{Start: at, End: at}).End
	}
	return end
}

func typeFault(f *source.File, h Header, t Tier) *Fault {
	guess := guessType(f.Path, h.Body.In(f.Text), t)
	top := source.Span{Start: h.Lines.Start, End: h.Lines.Start}
	// A line at the top decides, since Qwen takes the first.
	add := func(kind string) source.Edit { return source.Edit{Span: top, Text: "type: " + kind + f.LineEnd()} }
	if span, ok := h.Field("type"); ok {
		written := span.In(f.Text)
		kind, sure := meantType(written)
		cause := fmt.Sprintf("its type is `%s`, and must be exactly user, feedback, project or reference", leading(summary(written), maxNameUnits))
		if written == "" {
			cause = "its type is empty"
		}
		kind = cmp.Or(kind, guess)
		return &Fault{Span: span, Cause: cause, Cure: "Set the type to " + kind, Edit: source.Edit{Span: span, Text: kind}, Guess: !sure}
	}
	for at := h.Lines.Start; at < h.Lines.End; at = f.WholeLines(source.Span{Start: at, End: at}).End {
		line := f.LineSpan(at)
		key, written, _ := strings.Cut(strings.Replace(line.In(f.Text), "：", ":", 1), ":")
		if !strings.EqualFold(strings.Trim(key, " \t\"'"), "type") {
			continue
		}
		kind, sure := meantType(written)
		kind = cmp.Or(kind, guess)
		fault := &Fault{Span: line, Cause: "no line of its header starts with exactly `type:` and a value", Cure: "Set the type to " + kind, Edit: add(kind), Guess: !sure}
		if key[0] != ' ' && key[0] != '\t' && f.Text[at-1] == '\n' { // a nested key may be another tool's
			fault.Edit = source.Edit{Span: line, Text: "type: " + kind}
		}
		return fault
	}
	return &Fault{Span: f.LineSpan(0), Cause: "its header has no type", Cure: "Set the type to " + guess, Edit: add(guess), Guess: true}
}

// meantType returns the type that a value resembles, and whether it is that type
// in other dress.
func meantType(written string) (kind string, sure bool) {
	written, _, commented := strings.Cut(written, "#")
	written = strings.ToLower(strings.Trim(js.Trim(written), "\"'`“”‘’[], "))
	for _, kind := range Types {
		if written == kind {
			return kind, !commented // the cure drops the comment
		}
		if len(written) < maxSlugBytes && levenshtein.ComputeDistance(written, kind) <= len(kind)/3 {
			return kind, false
		}
	}
	return "", false
}

func guessType(path, text string, t Tier) string {
	if folder := filepath.Base(filepath.Dir(path)); slices.Contains(Types, folder) {
		return folder
	}
	return InferType(text[:min(len(text), MaxTextSize)], t)
}

// FoldedValue finds a name or description written as a YAML block, of which Qwen
// takes only the ">" or "|". Its edit puts the value on one line.
func FoldedValue(f *source.File) *Fault {
	h, ok := ParseHeader(f.Text)
	for _, key := range []string{"description", "name"} {
		span, found := h.Field(key)
		if !ok || !found || !slices.Contains([]string{">", ">-", ">+", "|", "|-", "|+"}, span.In(f.Text)) {
			continue
		}
		end := span.End
		for line := range strings.Lines(f.Text[span.End:h.Lines.End]) {
			if line[0] > ' ' {
				break
			}
			end += len(line)
		}
		if value := trimmed(f.Text, source.Span{Start: span.End, End: end}); value.Len() > 0 {
			return &Fault{
				Span: span, Cause: fmt.Sprintf("its %s is just `%s` to Qwen, which reads no further than that line", key, span.In(f.Text)),
				Cure: "Put the " + key + " on one line",
				Edit: source.Edit{Span: source.Span{Start: span.Start, End: value.End}, Text: js.Collapse(value.In(f.Text))},
			}
		}
	}
	return nil
}
