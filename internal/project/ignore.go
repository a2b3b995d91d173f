package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"qwenmd-ls/internal/source"
)

// Ignored reports whether the repository's own ignore files cover a path, given
// relative to root and with a final slash for a folder. Git is the authority
// on that, but it cannot be asked on every keystroke about a path being typed.
// This answers from the files alone, and leaves out each person's global ones.
func Ignored(s *source.Snapshot, root, rel string) bool {
	type level struct {
		start    int // of the part of rel that the patterns see
		patterns []ignorePattern
	}
	levels := []level{{0, ignorePatterns(s, filepath.Join(root, ".git", "info", "exclude"))}}
	dir, isDir := root, true
	for start := 0; start < len(rel); {
		if isDir {
			entries, _ := s.ReadDir(dir)
			if _, ok := findEntry(entries, ".gitignore"); ok {
				levels = append(levels, level{start, ignorePatterns(s, filepath.Join(dir, ".gitignore"))})
			}
			name, _, _ := strings.Cut(rel[start:], "/")
			_, isDir = findEntry(entries, name)
			dir = filepath.Join(dir, name)
		}
		name, _, folder := strings.Cut(rel[start:], "/")
		end := start + len(name)
	search:
		for _, l := range slices.Backward(levels) {
			for _, p := range slices.Backward(l.patterns) {
				if p.matches(rel[l.start:end], name, folder) {
					if !p.negated {
						return true // nothing below an ignored folder comes back
					}
					break search
				}
			}
		}
		start = end + 1
	}
	return false
}

type ignorePattern struct {
	glob                          string
	negated, folderOnly, anchored bool
}

func (p ignorePattern) matches(rel, name string, folder bool) bool {
	if !p.anchored {
		rel = name
	}
	return (folder || !p.folderOnly) && doublestar.MatchUnvalidated(p.glob, rel)
}

var ignorePatternsKey source.Key[[]ignorePattern]

func ignorePatterns(s *source.Snapshot, path string) []ignorePattern {
	f, err := s.Read(path)
	if err != nil {
		return nil
	}
	return ignorePatternsKey.Get(&f.Memo, func() []ignorePattern { return parseIgnore(plainText(f)) })
}

func parseIgnore(text string) []ignorePattern {
	var patterns []ignorePattern
	literalBraces := strings.NewReplacer("{", `\{`, "}", `\}`)
	for line := range strings.SplitSeq(text, "\n") {
		if line = strings.TrimRight(line, " "); line == "" || line[0] == '#' {
			continue
		}
		var p ignorePattern
		line, p.negated = strings.CutPrefix(line, "!")
		line, p.folderOnly = strings.CutSuffix(line, "/")
		p.anchored = strings.Contains(line, "/")
		if strings.HasSuffix(line, "/**") { // for git, only what is inside
			line += "/*"
		}
		p.glob = literalBraces.Replace(strings.TrimPrefix(line, "/"))
		if doublestar.ValidatePattern(p.glob) {
			patterns = append(patterns, p)
		}
	}
	return patterns
}
