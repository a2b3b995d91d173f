package memory

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/internal/project"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/resolve"
)

// maxReview is how many doubts one dream lists. Contradictions come in pairs,
// so their number can grow with the square of the memories.
const maxReview = 100

// Review lists what a dream leaves to a person: memories that contradict one
// another or an instruction, and those that name a path that is gone.
func (st *Store) Review(loaded *resolve.Context, tiers ...Tier) (doubts []string) {
	st = st.saved()
	all := st.statements(loaded, "")
	inScope := func(s statement) bool { return s.topic != nil && slices.Contains(tiers, s.topic.Tier) }
	for i, a := range all {
		if !inScope(a) {
			continue
		}
		for j, b := range all {
			if len(doubts) < maxReview && a.file != b.file && (j > i || !inScope(b)) && st.read(b) && instruction.Conflict(a.text, b.text) {
				doubts = append(doubts, st.quote(a)+" conflicts with "+st.quote(b))
			}
		}
		if a.topic.Tier == User { // it may speak of any project
			continue
		}
		for _, gone := range st.gonePaths(a.text) {
			doubts = append(doubts, fmt.Sprintf("%s names %s, which the project does not have", st.place(a), gone))
		}
	}
	if len(doubts) >= maxReview {
		doubts = append(doubts[:maxReview], "There may be more; settle these and dream again")
	}
	for _, t := range tiers {
		for _, f := range st.Invisible(t) {
			if fault := Diagnose(f, t); fault != nil && isPinned(source.Rel(st.dirs[t], f.Path)) {
				doubts = append(doubts, "Qwen skips the pinned "+st.Name(f.Path)+": "+fault.Cause)
			}
		}
	}
	return doubts
}

// gonePaths returns the words of text that are plainly paths in the project, yet
// name nothing there, from its root or from any folder below.
func (st *Store) gonePaths(text string) (gone []string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return unicode.IsSpace(r) || r > unicode.MaxLatin1 || strings.ContainsRune("`'\"(),;", r)
	}) {
		word, _, _ = strings.Cut(strings.TrimPrefix(strings.TrimRight(word, ".!?"), "./"), ":")
		first, _, nested := strings.Cut(word, "/")
		if !nested || !filepath.IsLocal(word) || strings.ContainsAny(word, "*<>{}[]$~@#=") || st.snap.Exists(filepath.Join(st.root, word)) {
			continue
		}
		// "and/or" has no extension, "v1/2.0" no real one, and "example.com/a.html" starts with a host.
		named := strings.HasSuffix(word, "/") || strings.IndexFunc(path.Ext(word), unicode.IsLower) == 1
		if !named || strings.Index(first, ".") > 0 || project.Ignored(st.snap, st.root, word) {
			continue
		}
		index, ok := project.Paths(st.snap, st.root)
		if ok && !slices.ContainsFunc(index.Files, func(file string) bool { return strings.Contains(file, "/"+word) }) {
			gone = append(gone, word)
		}
	}
	return slices.Compact(gone)
}
