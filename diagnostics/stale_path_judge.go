package diagnostics

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"qwenmd-ls/internal/project"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// stalePath is a mention that the repository does not bear out.
type stalePath struct {
	pathMention
	full    string // what it was taken to mean, from the root
	now     string // where it is instead, from the root, if that is clear
	recased bool   // now differs only in case
	weak    bool   // it has no evidence of its own, and counts only towards a summary
}

// pathVerdict is what the repository says of one section's paths.
type pathVerdict struct {
	live    int
	stale   []stalePath
	excused []string       // missing paths that the text says are yet to come, or examples
	index   *project.Index // the listing that was consulted
	indexed bool           // a listing was asked for, whether or not it came
}

// pathFacts is what is known of paths written in one folder, until the disk changes.
type pathFacts struct {
	bases     []string // what a relative path may count from, nearest first; "." is the root
	locations sync.Map // of a path from the root to its project.Location
}

// pathJudge judges the paths of one file in one pass.
type pathJudge struct {
	*pathFacts
	saved   *source.Snapshot
	root    string
	listing func() *project.Index // nil while it is being made
	indexed bool                  // listing was called for the current section
}

type pathFactsKey struct{ root, dir string }

func newPathJudge(p *Pass) *pathJudge {
	dir := filepath.Dir(p.File.Path)
	facts := source.Cached(p.Snap, pathFactsKey{p.Root, dir}, func() *pathFacts {
		bases := []string{source.Rel(p.Root, dir)}
		for base := bases[0]; base != "."; bases = append(bases, base) {
			base = path.Dir(base)
		}
		return &pathFacts{bases: bases}
	})
	return &pathJudge{pathFacts: facts, saved: p.Snap.Saved(), root: p.Root, listing: sync.OnceValue(func() *project.Index {
		index, _ := project.Paths(p.Snap, p.Root)
		return index
	})}
}

// verdict judges a section, or repeats the last verdict if nothing has changed.
func (j *pathJudge) verdict(body *markdown.Body, paths *sectionPaths) *pathVerdict {
	if v, ok := paths.verdict.load(j.pathFacts); ok && (!v.indexed || v.index == j.listing()) {
		return v
	}
	v := &pathVerdict{}
	j.indexed = false
	var doubted []stalePath
	listed := 0
	for _, m := range paths.mentions {
		stale, state := j.judge(m)
		switch {
		case state == pathLive:
			if v.live++; m.leads {
				listed++
			}
		case state == pathUnknown:
		case m.form != pathInLink && isHypothetical(body, m.block, m.span):
			v.excused = append(v.excused, stale.full)
		case state == pathStale:
			v.stale = append(v.stale, stale)
		case m.leads:
			doubted = append(doubted, stale)
		case isFileInFolder(m.path):
			stale.weak = true
			v.stale = append(v.stale, stale)
		}
	}
	for _, stale := range doubted {
		// If most of the list is true, it lists this repository.
		if stale.weak = listed <= len(doubted); !stale.weak || isFileInFolder(stale.path) {
			v.stale = append(v.stale, stale)
		}
	}
	for _, tree := range paths.trees {
		j.judgeTree(v, body, tree)
	}
	slices.SortFunc(v.stale, func(a, b stalePath) int { return a.span.Start - b.span.Start })
	if v.indexed = j.indexed; v.indexed {
		v.index = j.listing()
	}
	paths.verdict.store(j.pathFacts, v)
	return v
}

func isFileInFolder(name string) bool {
	return hasFileExtension(name) && strings.Contains(strings.TrimLeft(name, "./"), "/") && name[0] != '.'
}

// pathState is what the repository alone says of a mention.
type pathState uint8

const (
	pathUnknown pathState = iota // it may be no path, or is rightly absent
	pathLive
	pathDoubted // absent, with nothing to show that it belongs here
	pathStale
)

func (j *pathJudge) judge(m pathMention) (stalePath, pathState) {
	stale, l, state := j.nearest(m)
	if state != pathDoubted {
		return stale, state
	}
	written := strings.TrimLeft(path.Clean(m.path), "./")
	isFile, isFolder := hasFileExtension(m.path), strings.HasSuffix(m.path, "/")
	anchored := l.Missing <= strings.Count(written, "/")
	switch {
	case m.form == pathInLink && (isFile || isFolder) && (anchored || m.path[0] != '/'):
	case m.path[0] == '/' && (!anchored || !isFile): // a route, or a path of the system
		return stale, pathUnknown
	case !isFile && !isFolder && (!anchored || !inWordList(sourceFolders, path.Base(path.Dir(written))) || j.isLive(path.Base(written))): // a word pair, a branch, a module
		return stale, pathUnknown
	case strings.HasPrefix(m.path, "../") && !anchored: // as an import in some other file has it
		return stale, pathUnknown
	case m.form != pathInLink && !anchored && strings.Contains(written, "/") && j.isLive(written[strings.IndexByte(written, '/')+1:]): // after the project's own name
		return stale, pathLive
	}
	if l.Missing > 0 && j.isExpectedAbsent(stale.full, m.path, l) {
		return stale, pathUnknown
	}
	if m.form != pathInLink {
		if len(j.endingIn(strings.TrimPrefix(path.Clean(m.path), "/"))) > 0 {
			return stale, pathLive
		}
		if !j.knowsAll() {
			return stale, pathUnknown
		}
	}
	if l.Missing == 0 {
		stale.recased, stale.now = true, l.Present
		if !isFile && !strings.Contains(written, "/") {
			return stale, pathDoubted
		}
		return stale, pathStale
	}
	stale.now = j.movedTo(stale.full)
	if m.form == pathInLink || anchored && (stale.now != "" || l.Missing == 1 && (isFolder || hasSiblingOfKind(l, m.path)) || isFile && j.holdsKind(l.Present, m.path)) {
		return stale, pathStale
	}
	return stale, pathDoubted
}

// sourceFolders hold folders of code, and are no branch prefix or English word pair.
const sourceFolders = " src internal pkg cmd packages apps crates "

// nearest tries every base, and returns the reading that comes closest to a
// real path. Unless that settles the matter, the state is pathDoubted.
func (j *pathJudge) nearest(m pathMention) (stale stalePath, best project.Location, state pathState) {
	stale.pathMention = m
	for i, base := range j.bases {
		full := path.Join(base, m.path)
		if leavesRoot(full) {
			if i == 0 {
				return stale, best, pathUnknown
			}
			break
		}
		switch l := j.locate(full); {
		case l.Missing == 0 && !l.Recased:
			return stale, l, pathLive
		case l.Opaque:
			return stale, l, pathUnknown
		case i == 0 || l.Missing < best.Missing:
			stale.full, best = full, l
		}
	}
	return stale, best, pathDoubted
}

func leavesRoot(rel string) bool { return rel == ".." || strings.HasPrefix(rel, "../") }

func (j *pathJudge) locate(full string) project.Location {
	known, ok := j.locations.Load(full)
	if !ok {
		known = project.Locate(j.saved, j.root, full)
		j.locations.Store(strings.Clone(full), known)
	}
	l, _ := known.(project.Location)
	return l
}

func (j *pathJudge) isLive(full string) bool {
	l := j.locate(full)
	return l.Missing == 0 && !l.Recased
}

// isExpectedAbsent reports whether a checkout may rightly lack the path: a
// build makes it, each person has their own, or it is no file's real name.
func (j *pathJudge) isExpectedAbsent(full, written string, l project.Location) bool {
	const (
		built = " dist build out target obj node_modules vendor coverage htmlcov generated gen __generated__ __pycache__ venv .venv .cache _site _build .next .nuxt .git .idea .vscode .qwen .claude "
		// Among source code these are ordinary names.
		filled = " output outputs bin env tmp temp cache logs log uploads downloads static storage data backups reports results artifacts site "
	)
	names := strings.Split(full, "/")
	absent := names[len(names)-l.Missing:]
	base := names[len(names)-1]
	stem, _, _ := strings.Cut(strings.TrimPrefix(base, "."), ".")
	inSource := slices.ContainsFunc(names, func(name string) bool { return inWordList(sourceFolders, name) })
	switch {
	case slices.ContainsFunc(absent, func(name string) bool { return inWordList(built, name) || !inSource && inWordList(filled, name) }):
		return true
	case isPlaceholderName(strings.Join(absent, "/")):
		return true
	case inWordList(" env secrets credentials local example name file x ", strings.ToLower(stem)) || strings.Contains(base, ".local.") || strings.Contains(base, ".gen.") || strings.Contains(base, "generated"):
		return true
	case l.Missing == 1 && hasOtherSpelling(l, base):
		return true
	}
	return project.Ignored(j.saved, j.root, full) || !hasFileExtension(written) && project.Ignored(j.saved, j.root, full+"/")
}

// hasOtherSpelling reports whether the folder holds what name is made from or
// stands for: a template to copy, a module's file, the source of a page.
func hasOtherSpelling(l project.Location, name string) bool {
	ext := path.Ext(name)
	stem := strings.TrimSuffix(name, ext)
	for _, e := range l.Siblings {
		rest, ok := strings.CutPrefix(e.Name(), stem)
		switch {
		case !ok:
		case ext == "" && strings.HasPrefix(rest, "."), strings.HasPrefix(rest, ext+"."), rest == "" && !hasFileExtension(name):
			return true
		case strings.Contains(rest, "example") || strings.Contains(rest, "sample") || strings.Contains(rest, "template"):
			return true
		case ext == ".html" && (rest == ".md" || rest == ".rst"):
			return true
		}
	}
	return false
}
