package resolve

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"qwenmd-ls/internal/settings"
)

// PlainGlob reports whether MatchGlob is sure to agree with Qwen on a glob.
// Qwen's picomatch also knows negation, groups, ranges and quotes, and takes
// brackets both as a class and as themselves.
func PlainGlob(glob string) bool {
	return !strings.ContainsAny(glob, `()[]|!"\+`) && !strings.Contains(glob, "..") &&
		!settings.GlobTooComplex(glob) && doublestar.ValidatePattern(glob) &&
		(!strings.Contains(glob, "{") || strings.Contains(glob, ",")) &&
		!strings.Contains(strings.ReplaceAll(strings.ReplaceAll("/"+glob+"/", "/**/", "//"), "/**/", "//"), "**")
}

// MatchGlob reports whether a plain glob of a rule matches a file's path from
// the root, written with slashes.
func MatchGlob(glob, path string) bool {
	for strings.HasPrefix(glob, "./") {
		glob = glob[2:]
	}
	return doublestar.MatchUnvalidated(glob, path)
}
