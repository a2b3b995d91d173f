package diagnostics

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/internal/memory"
	"qwenmd-ls/internal/secret"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/resolve"
)

// speaker is a file whose instructions are in force in a scope.
type speaker struct {
	*instruction.Analysis
	file  *source.File
	node  *resolve.Node // nil for a memory
	topic *memory.Topic
	layer string   // files of different layers are meant for different reaches: all projects, one folder
	local bool     // the personal file, or one of its imports
	globs []string // the files that a conditional rule is for
	// copyOf is the earlier speaker with the very same text, or -1. A copy is
	// not compared, so that it gets one finding and doubles none.
	copyOf int
	// overrides and speaksLocally are what it says of its own standing.
	overrides, speaksLocally bool
	// conflicts has the pairs with a side in this file, repeats those whose later side is.
	conflicts, repeats []instruction.Pair
}

// speakers is what the instruction files and memories of a scope say together.
type speakers struct {
	all    []speaker
	byPath map[string]int
}

var (
	speakersKey   source.Key[*speakers]
	vocabularyKey source.Key[*instruction.Vocabulary]
	analysisKey   source.Key[*atomic.Pointer[cachedAnalysis]]
	comparisonKey source.Key[*atomic.Pointer[instruction.Comparison]]
)

type cachedAnalysis struct {
	once       func() *instruction.Analysis
	vocabulary *instruction.Vocabulary
	globs      []string
}

// lastVocabulary outlives snapshots, because analyses are cached by vocabulary.
var lastVocabulary struct {
	sync.Mutex
	terms string
	value *instruction.Vocabulary
}

func (s *Scope) vocabulary() *instruction.Vocabulary {
	own := s.Config.Vocabulary
	if len(own.Synonyms)+len(own.Exclusive)+len(own.Vague) == 0 {
		return instruction.Builtin()
	}
	return vocabularyKey.Get(&s.Memo, func() *instruction.Vocabulary {
		lastVocabulary.Lock()
		defer lastVocabulary.Unlock()
		if terms := fmt.Sprintf("%q", own); terms != lastVocabulary.terms {
			lastVocabulary.terms, lastVocabulary.value = terms, instruction.NewVocabulary(own.Synonyms, own.Exclusive, own.Vague)
		}
		return lastVocabulary.value
	})
}

// analysisOf returns what a file says. node is nil for a memory.
func (s *Scope) analysisOf(f *source.File, node *resolve.Node) *instruction.Analysis {
	analyse, _ := s.analyser(f, node)
	return analyse()
}

// analyser returns the one function that analyses f, and whether it is new.
func (s *Scope) analyser(f *source.File, node *resolve.Node) (analyse func() *instruction.Analysis, isNew bool) {
	v := s.vocabulary()
	var globs []string
	if node != nil {
		globs = node.Paths
	}
	slot := analysisKey.Get(&f.Memo, func() *atomic.Pointer[cachedAnalysis] { return new(atomic.Pointer[cachedAnalysis]) })
	for {
		known := slot.Load()
		if known != nil && known.vocabulary == v && slices.Equal(known.globs, globs) {
			return known.once, false
		}
		fresh := &cachedAnalysis{sync.OnceValue(func() *instruction.Analysis { return v.Analyse(resolve.Document(f), globs...) }), v, globs}
		if slot.CompareAndSwap(known, fresh) {
			return fresh.once, true
		}
	}
}

// analyse gives each speaker its analysis, reading new files side by side.
func (s *Scope) analyse(all []speaker) {
	analysers := make([]func() *instruction.Analysis, len(all))
	var unread []int
	for i := range all {
		var isNew bool
		if analysers[i], isNew = s.analyser(all[i].file, all[i].node); isNew {
			unread = append(unread, i)
		}
	}
	source.Parallel(len(unread), func(n int) { analysers[unread[n]]() })
	for i := range all {
		all[i].Analysis = analysers[i]()
		all[i].overrides, all[i].speaksLocally = all[i].Departs()
	}
}

func (s *Scope) speakers() *speakers {
	return speakersKey.Get(&s.Memo, func() *speakers {
		found := &speakers{all: s.listSpeakers(), byPath: map[string]int{}}
		if len(found.all) == 0 {
			return found
		}
		sources := make([]instruction.Source, len(found.all))
		largest := found.all[0].file
		for i := range found.all {
			sp := &found.all[i]
			if _, listed := found.byPath[sp.file.Path]; !listed {
				found.byPath[sp.file.Path] = i
			}
			sources[i].Analysis = sp.Analysis
			if sp.copyOf >= 0 {
				sources[i].Analysis = new(instruction.Analysis)
			}
			sources[i].Key = fmt.Sprintf("%s\x00%s\x00%q%t%t%t", sp.file.Path, sp.layer, sp.globs, sp.local, sp.overrides, sp.speaksLocally)
			if len(sp.file.Text) > len(largest.Text) {
				largest = sp.file
			}
		}
		// The last comparison is kept with the file that would cost most to compare again.
		last := comparisonKey.Update(&largest.Memo, func(previous *atomic.Pointer[instruction.Comparison]) *atomic.Pointer[instruction.Comparison] {
			if previous == nil {
				previous = new(atomic.Pointer[instruction.Comparison])
			}
			return previous
		})
		comparison := instruction.Compare(sources, found.relation(), last.Load())
		last.Store(comparison)
		found.deal(comparison)
		return found
	})
}

// deal gives each speaker its own pairs, so that no file looks through those of all.
func (s *speakers) deal(comparison *instruction.Comparison) {
	for _, pair := range comparison.Conflicts() {
		earlier, later := &s.all[pair.Earlier.Source], &s.all[pair.Later.Source]
		if later.conflicts = append(later.conflicts, pair); earlier != later {
			earlier.conflicts = append(earlier.conflicts, pair)
		}
	}
	for _, pair := range comparison.Repeats() {
		later := &s.all[pair.Later.Source]
		later.repeats = append(later.repeats, pair)
	}
}

func (s *Scope) listSpeakers() (all []speaker) {
	byText := map[string]int{}
	add := func(sp speaker) {
		text := strings.TrimSpace(sp.file.Text)
		if text == "" || isBinary(text) || s.Config.Excludes(s.Root, sp.file.Path) {
			return
		}
		sp.copyOf = -1
		if original, isCopy := byText[text]; isCopy && sp.node != nil {
			sp.copyOf = original
		} else if sp.node != nil {
			byText[text] = len(all)
		}
		all = append(all, sp)
	}
	for _, node := range s.Context.Nodes() {
		if node.File == nil || node.Kind == resolve.Language || node.Kind == resolve.Imported && !IsMarkdown(node.Path) {
			continue
		}
		top := node.Top()
		sp := speaker{file: node.File, node: node, local: top.Kind == resolve.Local, globs: top.Paths, layer: s.Root}
		switch {
		case !source.Within(s.Root, top.Path) || top.Kind == resolve.Global || top.Kind == resolve.Extension:
			sp.layer = "~"
		case top.Kind == resolve.Project && top != s.Context.Assumed || top.Kind == resolve.Included:
			sp.layer = filepath.Dir(top.Path)
		case top == s.Context.Assumed && top.Kind != resolve.Rule:
			sp.layer = s.Dir
		}
		add(sp)
	}
	for _, tier := range memory.Tiers {
		if !s.Memory.Enabled(tier) {
			continue
		}
		for _, topic := range s.Memory.Topics(tier) {
			sp := speaker{file: topic.File, topic: topic, layer: s.Root}
			if tier == memory.User {
				sp.layer = "~"
			}
			add(sp)
		}
	}
	s.analyse(all)
	return all
}

// isBinary holds for UTF-16 too. Read as UTF-8, such bytes would only make words by chance.
func isBinary(text string) bool { return strings.IndexByte(text, 0) >= 0 }

// IsMarkdown reports whether an imported file is read as instructions.
func IsMarkdown(path string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdc", ".mdx"}, strings.ToLower(filepath.Ext(path)))
}

// narrower reports whether one of two speakers has a smaller reach than the
// other, so that it may well be meant to differ.
func (a *speaker) narrower(b *speaker) bool {
	return a.layer != b.layer || (a.globs == nil) != (b.globs == nil)
}

func (s *speakers) relation() instruction.Relation {
	overlaps, patterns := globOverlaps{}, make([][]string, len(s.all))
	for i := range s.all {
		patterns[i] = expandGlobs(s.all[i].globs)
	}
	return func(earlier, later int, repeat bool) bool {
		a, b := &s.all[earlier], &s.all[later]
		switch {
		case repeat:
			// Removing the later one must leave the instruction in force wherever it was, and for whom.
			personal := a.local || a.layer == "~" || a.topic != nil && a.topic.Tier != memory.Team
			return (a.globs == nil || slices.Equal(a.globs, b.globs)) && (!personal || a.local == b.local && a.layer == b.layer || b.topic != nil && b.topic.Tier != memory.Team)
		case a.local != b.local && a.topic == nil && b.topic == nil:
			return false
		case a.narrower(b):
			specific := b
			if b.layer == "~" || a.globs != nil || b.globs == nil && len(a.layer) > len(b.layer) {
				specific = a
			}
			return !a.overrides && !b.overrides && !specific.speaksLocally
		case a.globs == nil:
			return true
		}
		return overlaps.between(patterns[earlier], patterns[later])
	}
}

// index returns the place of a file among the speakers, or -1.
func (s *speakers) index(f *source.File) int {
	if i, ok := s.byPath[f.Path]; ok && s.all[i].file.Text == f.Text {
		return i
	}
	return -1
}

// eachSide calls report for each pair that has a side in speaker i: once for
// each later side, and once for each earlier one however many pairs it is in.
func eachSide(pairs []instruction.Pair, i int, report func(own, other instruction.Site, mirror bool) bool) {
	seen := map[instruction.Site]bool{}
	for _, pair := range pairs {
		if pair.Later.Source == i {
			if seen[pair.Later] = true; !report(pair.Later, pair.Earlier, false) {
				return
			}
		}
	}
	for _, pair := range pairs {
		if pair.Earlier.Source == i && !seen[pair.Earlier] {
			if seen[pair.Earlier] = true; !report(pair.Earlier, pair.Later, true) {
				return
			}
		}
	}
}

// maxQuoted is how many characters of a sentence a message quotes.
const maxQuoted = 100

// quoteSentence returns a sentence on one line, in quotation marks.
func quoteSentence(text string) string {
	// Redact first: a secret that is cut short is no longer recognised.
	text = secret.Redact(strings.Join(strings.Fields(text), " "))
	if utf8.RuneCountInString(text) > maxQuoted {
		text = string([]rune(text)[:maxQuoted-1]) + "…"
	}
	return "“" + text + "”"
}

// removalFix returns the fix that takes sentences out of a speaker's file, if they can go.
func removalFix(title string, sp *speaker, sentences ...source.Span) []Fix {
	var edits []source.Edit
	for _, sentence := range sentences {
		span, ok := sp.Removal(sentence)
		if n := len(edits) - 1; ok && n >= 0 && span.Start < edits[n].Span.End {
			edits[n].Span.End = max(edits[n].Span.End, span.End)
		} else if ok {
			edits = append(edits, source.Edit{Span: span})
		}
	}
	if len(edits) == 0 {
		return nil
	}
	return []Fix{{Title: title, Plan: Editing(sp.file, edits...)}}
}

// Override is a sentence of the personal file and one of a shared file that it differs from.
type Override struct{ Personal, Shared Related }

// Overrides returns the overrides that the sentence at an offset has a part in, and that sentence.
func (s Subject) Overrides(offset int) (sentence source.Span, found []Override) {
	if s.Node == nil || !slices.ContainsFunc(s.Context.Files, func(n *resolve.Node) bool { return n.Kind == resolve.Local }) {
		return sentence, nil
	}
	speakers := s.speakers()
	i := speakers.index(s.File)
	if i < 0 {
		return sentence, nil
	}
	own := &speakers.all[i]
	for _, other := range speakers.all {
		if other.local == own.local || other.node == nil {
			continue
		}
		span, differing := own.Differences(offset, other.Analysis)
		for _, theirs := range differing {
			sentence = span
			o := Override{Related{File: own.file, Span: span}, Related{File: other.file, Span: theirs}}
			if other.local {
				o.Personal, o.Shared = o.Shared, o.Personal
			}
			found = append(found, o)
		}
	}
	return sentence, found
}
