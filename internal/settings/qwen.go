package settings

import (
	"cmp"
	"path/filepath"
	"strings"

	"qwenmd-ls/internal/source"
)

// Qwen is the set-up of one Qwen Code session.
type Qwen struct {
	Dir         string   // where the session starts, links resolved
	Home        string   // the user's home folder
	Global      string   // $QWEN_HOME, else ~/.qwen
	Trusted     bool     // Qwen reads the project's own files
	FileNames   []string // the names of context files, in load order
	UserFile    string   // the user's settings.json, which need not exist
	ProjectFile string   // the project's settings.json, which need not exist
	Err         error    // a broken file that stops Qwen from starting

	vars   variables
	layers []layer // lowest first
}

// Origin tells where a setting got its value.
type Origin struct {
	Scope string // "default", "system-defaults", "user", "project" or "system"
	Path  string // empty for a default
}

// layer is one settings file.
type layer struct {
	Origin
	values map[string]any
}

type sessionKey struct {
	env *Env
	dir string
}

// Load returns the set-up of a session that starts in dir.
func Load(s *source.Snapshot, env *Env, dir string) *Qwen {
	return source.Cached(s, sessionKey{env, dir}, func() *Qwen {
		q := &Qwen{Dir: s.RealDir(dir), Home: env.Home(), Trusted: true, vars: env.vars}
		q.Global = q.Path(cmp.Or(q.Getenv("QWEN_HOME"), "~/.qwen"))
		q.UserFile = filepath.Join(q.Global, "settings.json")
		q.ProjectFile = filepath.Join(q.Dir, ".qwen", "settings.json")
		for _, origin := range []Origin{{"user", q.UserFile}, {"project", q.ProjectFile}} {
			if f, err := s.Saved().Read(origin.Path); err == nil {
				values, _ := decode(f.Text)
				q.layers = append(q.layers, layer{origin, values})
			}
		}
		q.FileNames = []string{"QWEN.md", "AGENTS.md"}
		if name, _ := q.String("context.fileName"); name != "" {
			q.FileNames = []string{name}
		}
		return q
	})
}

// Path makes a configured path absolute: ~ is the home folder, and a relative
// path counts from the session's folder.
func (q *Qwen) Path(path string) string {
	switch {
	case path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, `~\`):
		return filepath.Join(q.Home, strings.ReplaceAll(path[1:], `\`, "/"))
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	}
	return filepath.Join(q.Dir, path)
}

// Getenv returns a variable as the session sees it, .env files included.
func (q *Qwen) Getenv(name string) string { return q.vars.get(name) }

// Bool returns a switch, named by a dotted key.
func (q *Qwen) Bool(key string) (value bool, origin Origin) {
	v, origin := q.value(key)
	value, _ = v.(bool)
	return value, origin
}

// String returns a text setting, named by a dotted key.
func (q *Qwen) String(key string) (string, Origin) {
	v, origin := q.value(key)
	text, _ := v.(string)
	return text, origin
}

func (q *Qwen) value(key string) (any, Origin) {
	var value any = key == "memory.enableManagedAutoMemory" || key == "memory.enableManagedAutoDream"
	origin := Origin{Scope: "default"}
	for _, l := range q.layers {
		var v any = l.values
		for name := range strings.SplitSeq(key, ".") {
			object, _ := v.(map[string]any)
			v = object[name]
		}
		if v != nil {
			value, origin = v, l.Origin
		}
	}
	return value, origin
}
