package diagnostics

import (
	"path"
	"slices"
	"strings"

	"qwenmd-ls/resolve"
)

// maxOverlapGlobs is how many patterns of a rule, braces expanded, are tried for an overlap.
const maxOverlapGlobs = 16

// globsOverlap reports whether some path matches a pattern of each list. It
// builds likely paths from the patterns, so a "yes" is certain and a "no" is not.
func globsOverlap(a, b []string) bool {
	a, b = expandGlobs(a), expandGlobs(b)
	for _, x := range a {
		for _, y := range b {
			if x == y || slices.ContainsFunc(likelyPaths(x, y), func(p string) bool { return resolve.MatchGlob(x, p) && resolve.MatchGlob(y, p) }) {
				return true
			}
		}
	}
	return false
}

func expandGlobs(globs []string) (plain []string) {
	globs = slices.Clone(globs)
	for steps := 0; len(globs) > 0 && len(plain) < maxOverlapGlobs && steps < 4*maxOverlapGlobs; steps++ {
		glob := globs[0]
		globs = globs[1:]
		before, rest, _ := strings.Cut(glob, "{")
		if inside, after, ok := strings.Cut(rest, "}"); ok {
			for _, choice := range strings.SplitN(inside, ",", maxOverlapGlobs) {
				globs = append(globs, before+choice+after)
			}
		} else if resolve.PlainGlob(glob) {
			plain = append(plain, glob)
		}
	}
	return plain
}

// likelyPaths combines the folders and file names that two patterns suggest.
func likelyPaths(x, y string) (paths []string) {
	fill := strings.NewReplacer("**/", "", "*", "x", "?", "x").Replace
	xDir, xName := path.Split(x)
	yDir, yName := path.Split(y)
	xDir, yDir = fill(xDir), fill(yDir)
	for _, dir := range []string{xDir, yDir, xDir + yDir, yDir + xDir} {
		for _, name := range []string{xName, yName, xName + yName, yName + xName} {
			paths = append(paths, dir+fill(name))
		}
	}
	return paths
}
