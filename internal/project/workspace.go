package project

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// namedMembers is how many members of a workspace are listed by name.
const namedMembers = 8

// workspace records the folders that the patterns match and that hold one of
// the manifests.
func (v *survey) workspace(kind string, patterns []string, manifests ...string) {
	var members, excluded []string
	for _, pattern := range patterns {
		if rest, ok := strings.CutPrefix(pattern, "!"); ok {
			excluded = append(excluded, v.expand(rest)...)
		}
	}
	for _, pattern := range patterns {
		for _, dir := range v.expand(pattern) {
			if !slices.Contains(excluded, dir) && v.hasIn(dir, manifests...) != "" {
				members = append(members, dir)
			}
		}
	}
	slices.Sort(members)
	if members = slices.Compact(members); len(members) == 0 {
		return
	}
	v.members = append(v.members, members...)
	var names []string
	for _, member := range members[:min(len(members), namedMembers)] {
		names = append(names, v.code(member))
	}
	text := kind + ": " + strings.Join(names, ", ")
	if more := len(members) - len(names); more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	v.facts.Layout = append(v.facts.Layout, Note{text + ".", []string{"workspace", "monorepo", strings.ToLower(members[0])}})
}

// expand returns the folders that a member pattern matches. "**" goes one
// level down, so that no manifest makes us walk the tree.
func (v *survey) expand(pattern string) []string {
	dirs := []string{""}
	for segment := range strings.SplitSeq(path.Clean(pattern), "/") {
		var next []string
		for _, dir := range dirs {
			entries, _ := v.s.ReadDir(v.path(dir))
			for _, e := range entries {
				if ok, _ := path.Match(segment, e.Name()); ok && e.IsDir() && isPlain(e.Name()) && !isInstalled(e.Name()) {
					next = append(next, path.Join(dir, e.Name()))
				}
			}
		}
		dirs = next
	}
	return dirs
}
