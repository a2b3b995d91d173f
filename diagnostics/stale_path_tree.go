package diagnostics

import (
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"qwenmd-ls/internal/project"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// drawnTree is a code block that draws folders and files.
type drawnTree struct {
	block   int
	entries []treeEntry
}

// treeEntry is one line of a drawn tree.
type treeEntry struct {
	span   source.Span
	name   string // "" if the line holds no plain name, such as "<module>/"
	parent int    // or -1
	column int
	note   string // the rest of the line
}

// parseDrawnTree reads a tree drawn with lines or with indentation alone. It
// returns nil for any other block.
func parseDrawnTree(text string, block *markdown.Block) []treeEntry {
	content := block.Span.In(text)
	drawn := strings.Contains(content, "─ ") || strings.Contains(content, "|-- ") || strings.Contains(content, "+-- ") || strings.Contains(content, "`-- ")
	if !drawn && (!inWordList(" . text txt plain plaintext tree ", path.Clean(block.Info)) || !strings.Contains(content, "/")) {
		return nil
	}
	var entries []treeEntry
	named, nested := 0, false
	offset := block.Span.Start
	margin := utf8.RuneCountInString(text[strings.LastIndexAny(text[:offset], "\r\n")+1 : offset])
	for line := range strings.Lines(strings.ReplaceAll(content, "\r", "\n")) {
		rest := strings.TrimLeft(line, " \t\u00a0│├└─┬┣┗┃━╰|`+\\->📁📂📄")
		start, column := offset+len(line)-len(rest), margin+utf8.RuneCountInString(line[:len(line)-len(rest)])
		offset, margin = offset+len(line), 0
		words := strings.Fields(rest)
		if len(words) == 0 || rest[0] == '#' {
			continue
		}
		e := treeEntry{span: source.Span{Start: start, End: start + len(words[0])}, parent: len(entries) - 1, column: column, note: rest[strings.Index(rest, words[0])+len(words[0]):]}
		for e.parent >= 0 && entries[e.parent].column >= column {
			e.parent = entries[e.parent].parent
		}
		// A second word one space away may be part of the name.
		apart := len(words) == 1 || strings.HasPrefix(e.note, "  ") || strings.HasSuffix(words[0], "/") || hasFileExtension(words[0]) || !isPathText(words[1])
		if apart && strings.HasPrefix(rest, words[0]) && (words[0] == "." || words[0] == "./" || isPathText(words[0])) {
			e.name = words[0]
		}
		if strings.HasSuffix(e.name, "/") || hasFileExtension(e.name) {
			named++
			nested = nested || e.parent >= 0
		}
		entries = append(entries, e)
	}
	if named < 2 || !drawn && (!nested || 4*named < 3*len(entries)) {
		return nil
	}
	return entries
}

// treeReading is a tree laid over one folder of the repository.
type treeReading struct {
	paths   []string // of each entry, from the root; "" if it is not judged
	live    int
	missing []int // entries whose parent exists
}

// read lays the tree over base. With titled set, its first line stands for
// base, whatever it says: a clone may have any name.
func (j *pathJudge) read(tree drawnTree, base string, titled bool) treeReading {
	r := treeReading{paths: make([]string, len(tree.entries))}
	for i, e := range tree.entries {
		dir := base
		if e.parent >= 0 {
			dir = r.paths[e.parent]
		}
		switch full := path.Join(dir, e.name); {
		case titled && i == 0:
			r.paths[i] = base
		case dir == "" || e.name == "" || leavesRoot(full):
		case j.isLive(full):
			r.paths[i] = full
			r.live++
		default:
			r.missing = append(r.missing, i)
		}
	}
	return r
}

// bestReading finds the folder that the tree draws.
func (j *pathJudge) bestReading(tree drawnTree) (best treeReading, base string) {
	try := func(dir string, titled bool) {
		if r := j.read(tree, dir, titled); r.live > best.live {
			best, base = r, dir
		}
	}
	titled := len(tree.entries) > 1 && tree.entries[1].parent == 0
	for _, dir := range j.bases {
		try(dir, false)
		if titled {
			try(dir, true)
		}
	}
	if title := strings.Trim(tree.entries[0].name, "/"); titled && title != "" && (best.live == 0 || len(best.missing) > 0) {
		const mostFolders = 16
		folders := j.endingIn(title)
		for _, dir := range folders[:min(len(folders), mostFolders)] {
			try(path.Clean(dir), true)
		}
	}
	return best, base
}

// judgeTree adds the tree's stale entries to v. A tree counts as a picture of
// this repository only if most of it is there.
func (j *pathJudge) judgeTree(v *pathVerdict, body *markdown.Body, tree drawnTree) {
	r, base := j.bestReading(tree)
	if r.live < 2 || isPlaceholderName(tree.entries[0].span.In(body.Text)) && !strings.EqualFold(path.Clean(tree.entries[0].name), filepath.Base(j.root)) {
		return
	}
	v.live += r.live
	if lead := leadIn(body, tree.block); len(r.missing) == 0 || hasCue(lead, cuesOfExample) || hasCue(lead, cuesOfCreation) || namesOtherRepository(lead, "", "") && !hasCue(lead, "structure|layout") {
		return
	}
	liveChildren := map[int]int{}
	for i, e := range tree.entries {
		if r.paths[i] != "" {
			liveChildren[e.parent]++
		}
	}
	var found []stalePath
	for _, i := range r.missing {
		e, dir := tree.entries[i], base
		if e.parent >= 0 {
			dir = r.paths[e.parent]
		}
		full := path.Join(dir, e.name)
		l := j.locate(full)
		stale := stalePath{pathMention: pathMention{span: e.span, path: e.name, form: pathInTree, block: tree.block}, full: full}
		switch note := cueWords(e.note); {
		case l.Opaque || hasCue(note, cuesOfAbsence) || hasCue(note, "generated|new|e g|runtime|in"):
		case l.Missing == 0:
			stale.recased, stale.now = true, l.Present
			found = append(found, stale)
		case liveChildren[e.parent] == 0 && !hasSiblingOfKind(l, e.name), !strings.HasSuffix(e.name, "/") && !hasFileExtension(e.name):
		case j.isExpectedAbsent(full, e.name, l) || j.drawnTooHigh(dir, e.name):
		default:
			stale.now = j.movedTo(full)
			found = append(found, stale)
		}
	}
	if r.live >= len(found) {
		v.stale = append(v.stale, found...)
	}
}

// drawnTooHigh reports whether name lies deeper in dir: trees skip levels.
func (j *pathJudge) drawnTooHigh(dir, name string) bool {
	for _, found := range j.endingIn(path.Clean(name)) {
		if dir == "." || strings.HasPrefix(found, dir+"/") {
			return true
		}
	}
	return !j.knowsAll()
}

// hasSiblingOfKind reports whether the folder that lacks name holds a file with
// its extension or, if name has none, a folder.
func hasSiblingOfKind(l project.Location, name string) bool {
	ext := path.Ext(name)
	for _, e := range l.Siblings {
		if ext == "" && e.IsDir() || ext != "" && strings.HasSuffix(e.Name(), ext) {
			return true
		}
	}
	return false
}
