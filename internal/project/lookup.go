package project

import (
	"io/fs"
	"slices"
	"strings"
)

// findEntry looks a name up in a sorted listing.
func findEntry(entries []fs.DirEntry, name string) (fs.DirEntry, bool) {
	i, ok := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
	if !ok {
		return nil, false
	}
	return entries[i], true
}
