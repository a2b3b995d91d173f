package memory

import (
	"path/filepath"
	"strings"

	"qwenmd-ls/internal/source"
)

type ownersKey string

// Owners returns the folders whose project tier may hold path. An editor that
// opens such a file alone names no project, and [ProjectKey] cannot be reversed,
// so this looks for the folders that spell the key.
func Owners(s *source.Snapshot, path string) []string {
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		state := filepath.Dir(dir)
		if filepath.Base(dir) != "memory" || filepath.Base(filepath.Dir(state)) != "projects" {
			continue
		}
		key := filepath.Base(state)
		return source.Cached(s, ownersKey(key), func() []string {
			top := string(filepath.Separator)
			if key[0] != '-' { // a drive letter
				top = strings.ToUpper(key[:1]) + ":" + top
			}
			// A snapshot of its own keeps these busy folders out of what is polled for changes.
			return spelling(source.NewSnapshot(), top, key)
		})
	}
	return nil
}

// spelling returns the folders at or below dir that have the given key.
func spelling(s *source.Snapshot, dir, key string) (found []string) {
	if ProjectKey(dir) == key {
		return []string{dir}
	}
	entries, _ := s.ReadDir(dir)
	for _, e := range entries {
		if child := filepath.Join(dir, e.Name()); e.IsDir() && strings.HasPrefix(key+"-", ProjectKey(child)+"-") {
			found = append(found, spelling(s, child, key)...)
		}
	}
	return found
}
