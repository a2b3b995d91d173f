package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"qwenmd-ls/internal/source"
)

// Set plans giving a dotted key a value in the settings file at path, which it
// creates if need be. Comments and layout stay.
func Set(s *source.Snapshot, path, key string, value any) (source.Op, error) {
	names := strings.Split(key, ".")
	f, err := s.Read(path)
	missing := errors.Is(err, fs.ErrNotExist)
	if missing {
		f = source.NewFile(path, "{}\n")
	} else if err != nil {
		return source.Op{}, err
	}
	root, err := hujson.Parse([]byte(f.Text))
	if err != nil {
		return source.Op{}, fmt.Errorf("%s: %w", path, err)
	}
	for i := range slices.Backward(names) {
		pointer := "/" + strings.Join(names[:i+1], "/")
		patch, _ := json.Marshal([]any{map[string]any{"op": "add", "path": pointer, "value": value}})
		if err = root.Patch(patch); err == nil {
			break
		}
		value = map[string]any{names[i]: value}
	}
	if missing {
		return source.Create(path, root.String()), err
	}
	return source.Rewrite(f, root.String()), err
}
