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

// maxReview is how many doubts one dream lists.
const maxReview = 100

// Review lists what a dream leaves to a person: memories that contradict one
// another or an instruction, and those that name a path that is gone.
func (st *Store) Review(s Session, tiers ...Tier) (doubts []string) {
	st = st.saved()
	doubts = st.contradictions(s, tiers)
	for _, m := range st.All(tiers...) {
		if m.Tier == User { // it may speak of any project
			continue
		}
		for _, e := range entriesOf(m.File.Text, m.Body) {
			for _, gone := range st.gonePaths(e.fact.In(m.File.Text)) {
				doubts = append(doubts, fmt.Sprintf("%s names %s, which the project does not have", st.place(m.statement(e.fact)), gone))
			}
		}
	}
	if len(doubts) > maxReview {
		doubts = append(doubts[:maxReview], "There are more; settle these and dream again")
	}
	for _, t := range tiers {
		for _, f := range st.Broken(t) {
			if isPinned(source.Rel(st.dirs[t], f.Path)) {
				doubts = append(doubts, "Qwen skips the pinned "+st.Name(f.Path)+": "+Diagnose(f, t).Cause)
			}
		}
	}
	return doubts
}

func (st *Store) contradictions(session Session, tiers []Tier) (found []string) {
	all := instructionFiles(session.Loaded)
	for _, m := range st.All(Tiers[:]...) {
		if st.Enabled(m.Tier) || slices.Contains(tiers, m.Tier) {
			all = append(all, m.statement(m.Body))
		}
	}
	sources := make([]instruction.Source, len(all))
	for i, s := range all {
		sources[i].Analysis = session.Vocabulary.Analyse(resolve.Document(s.file))
	}
	dreamt := func(i int) bool { return all[i].topic != nil && slices.Contains(tiers, all[i].topic.Tier) }
	wanted := func(earlier, later int, repeat bool) bool { return !repeat && (dreamt(earlier) || dreamt(later)) }
	for _, pair := range instruction.Compare(sources, wanted, nil).Conflicts() {
		if a, b := all[pair.Later.Source], all[pair.Earlier.Source]; wanted(pair.Earlier.Source, pair.Later.Source, false) {
			a.span, b.span = pair.Later.Span, pair.Earlier.Span
			found = append(found, st.quote(a)+" conflicts with "+st.quote(b))
		}
	}
	return found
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
