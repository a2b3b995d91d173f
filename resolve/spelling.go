package resolve

import (
	"path/filepath"
	"strings"
	"unicode/utf8"

	"qwenmd-ls/internal/source"
)

// Spelling returns the text after @ by which the file at fromFile names
// target. There is none if a name on the way has a space, since Qwen knows no
// quoting. Whether target lies in the allowed root is for the caller to check.
func Spelling(fromFile, target string) (string, bool) {
	spelling := source.Rel(filepath.Dir(fromFile), target)
	if spelling == "" || filepath.IsAbs(spelling) || strings.ContainsAny(spelling, Gaps) || !utf8.ValidString(spelling) {
		return "", false
	}
	if !StartsPath(spelling[0]) {
		spelling = "./" + spelling
	}
	return spelling, true
}

// Respell returns the edit by which ref names target from the file at
// fromFile. It keeps a leading "./". It reports false if ref does so already,
// or if nothing can.
func Respell(ref Reference, fromFile, target string) (source.Edit, bool) {
	spelling, ok := Spelling(fromFile, target)
	if !ok || TargetOf(filepath.Dir(fromFile), ref.Path) == target {
		return source.Edit{}, false
	}
	if strings.HasPrefix(ref.Path, "./") && !strings.HasPrefix(spelling, "./") && !strings.HasPrefix(spelling, "../") {
		spelling = "./" + spelling
	}
	return source.Edit{Span: source.Span{Start: ref.Span.Start + 1, End: ref.Span.End}, Text: spelling}, true
}

// Rebase returns the edits that keep the imports of f working at newPath.
func Rebase(s *source.Snapshot, f *source.File, newPath string) (edits []source.Edit) {
	for _, ref := range References(f) {
		target := TargetOf(filepath.Dir(f.Path), ref.Path)
		if ref.Skipped || IsURL(ref.Path) || !s.Exists(target) || s.IsDir(target) {
			continue
		}
		if edit, ok := Respell(ref, newPath, target); ok {
			edits = append(edits, edit)
		}
	}
	return edits
}
