package settings

import (
	"cmp"
	"path/filepath"
	"slices"

	"qwenmd-ls/internal/source"
)

// verdict is what the user said of a folder. Of two entries for one folder, the
// greater wins.
type verdict int

const (
	undecided verdict = iota
	trusted
	distrusted
)

// trust returns the verdict of the deepest entry of trustedFolders.json that
// holds dir.
func (r reader) trust(dir string) verdict {
	if enabled, _ := r.Bool("security.folderTrust.enabled"); !enabled {
		return trusted
	}
	path := cmp.Or(r.Getenv("QWEN_CODE_TRUSTED_FOLDERS_PATH"), filepath.Join(r.Global, "trustedFolders.json"))
	result, deepest := undecided, -1
	for _, list := range r.layer("trust", Resolve(r.Dir, path)) {
		seen := map[string]bool{}
		for _, entry := range slices.Backward(list.root.Members) {
			if seen[entry.Name] {
				continue
			}
			seen[entry.Name] = true
			folder, says := Resolve(r.Dir, entry.Name), trusted
			switch entry.Value.Text() {
			case "TRUST_FOLDER":
			case "TRUST_PARENT":
				folder = filepath.Dir(folder)
			case "DO_NOT_TRUST":
				says = distrusted
			default:
				continue
			}
			if !source.Within(folder, dir) {
				folder = r.snap.RealDir(folder)
			}
			if source.Within(folder, dir) && cmp.Or(len(folder)-deepest, int(says-result)) > 0 {
				result, deepest = says, len(folder)
			}
		}
	}
	return result
}
