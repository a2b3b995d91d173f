package diagnostics

import (
	"path"
	"slices"
	"strings"
)

// like returns the files and folders with a base name, in any case.
func (j *pathJudge) like(name string) []string {
	if j.indexed = true; j.listing() == nil {
		return nil
	}
	return j.listing().Like(name)
}

// knowsAll reports whether a path that is not listed is not there.
func (j *pathJudge) knowsAll() bool {
	j.indexed = true
	return j.listing() != nil && !j.listing().Partial
}

// endingIn returns the files and folders whose last names are those of tail.
func (j *pathJudge) endingIn(tail string) []string {
	for leavesRoot(tail) && tail != ".." {
		tail = tail[len("../"):]
	}
	var found []string
	for _, entry := range j.like(path.Base(tail)) {
		if above, ok := strings.CutSuffix(strings.TrimSuffix(entry, "/"), tail); ok && (above == "" || strings.HasSuffix(above, "/")) {
			found = append(found, entry)
		}
	}
	return found
}

// holdsKind reports whether files with name's extension lie anywhere below dir.
func (j *pathJudge) holdsKind(dir, name string) bool {
	const mostFiles = 2000
	files := j.listing().Files
	first, _ := slices.BinarySearch(files, dir+"/")
	return slices.ContainsFunc(files[first:min(len(files), first+mostFiles)], func(file string) bool {
		return strings.HasPrefix(file, dir+"/") && path.Ext(file) == path.Ext(name)
	})
}

// movedTo returns the one place where a missing path seems to be now, or "".
func (j *pathJudge) movedTo(full string) string {
	ext := path.Ext(full)
	for _, kin := range [][]string{{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts"}, {".yml", ".yaml"}, {".md", ".mdx", ".rst"}, {".css", ".scss"}, {".java", ".kt"}} {
		for _, other := range kin {
			if renamed := strings.TrimSuffix(full, ext) + other; slices.Contains(kin, ext) && j.isLive(renamed) {
				return renamed
			}
		}
	}
	const everywhere = " index main mod lib readme __init__ utils types config package test tests src docs introduction overview "
	name := path.Base(full)
	found := j.endingIn(name)
	if len(found) > 1 || inWordList(everywhere, strings.ToLower(strings.TrimSuffix(name, ext))) {
		found = j.endingIn(path.Join(path.Base(path.Dir(full)), name))
	}
	// Git still lists a file that was deleted and not yet committed.
	if len(found) != 1 || !j.isLive(path.Clean(found[0])) {
		return ""
	}
	return path.Clean(found[0])
}
