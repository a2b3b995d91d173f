package resolve

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"qwenmd-ls/internal/settings"
)

// PlainGlob reports whether MatchGlob finds every file that Qwen would for a
// glob. Qwen's picomatch also knows negation, groups, ranges and quotes, and
// takes brackets both as a class and as themselves.
func PlainGlob(glob string) bool {
	special := func(part string) bool { return strings.Contains(glob, part) }
	if strings.ContainsAny(glob, `()[]|!"\+`) || slices.ContainsFunc([]string{"..", "//", "{,", ",}", "**/**"}, special) ||
		special("{") && !special(",") || settings.GlobTooComplex(glob) {
		return false
	}
	return doublestar.ValidatePattern(glob) && !strings.Contains(strings.ReplaceAll("/"+glob+"/", "/**/", "/"), "**")
}

// MatchGlob reports whether a plain glob of a rule matches a file's path from
// the root, written with slashes.
func MatchGlob(glob, path string) bool {
	for strings.HasPrefix(glob, "./") {
		glob = glob[2:]
	}
	return doublestar.MatchUnvalidated(glob, path)
}
