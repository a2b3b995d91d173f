package settings

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"qwenmd-ls/internal/source"
)

// ConfigName is the name of our configuration file, at the project root.
const ConfigName = ".qwenmd.json"

// Config is our own configuration. The zero value holds the defaults.
type Config struct {
	Rules      map[string]string // rule code to "error", "warning", "info", "hint" or "off"
	Exclude    []string          // globs of files and folders that get no findings
	Budget     int               // in tokens; 0 means Qwen's own threshold
	Vocabulary Vocabulary
}

// Vocabulary is a project's own words.
type Vocabulary struct {
	Synonyms  [][]string // groups of names for one thing
	Exclusive [][]string // groups of choices of which only one can hold
	Vague     []string   // phrases that give nothing to check
}

// ParseConfig reads a configuration. With an error, the result still holds
// every entry that is right.
func ParseConfig(text string) (*Config, error) {
	c, problems := ReadConfig(source.NewFile(ConfigName, text))
	if len(problems) > 0 {
		return c, problems[0]
	}
	return c, nil
}

type configKey struct {
	project, editor *Config
}

var defaultConfig Config

// LoadConfig returns the configuration of the project at root, with the
// editor's, which may be nil, laid over it. The result is usable even with an
// error, and is the same value for as long as its inputs are.
func LoadConfig(s *source.Snapshot, root string, editor *Config) (*Config, error) {
	project := &defaultConfig
	f, err := s.Read(filepath.Join(root, ConfigName))
	if err == nil {
		var problems []*Problem
		if project, problems = ReadConfig(f); len(problems) > 0 {
			err = placed(f, problems[0])
		}
	} else if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if editor == nil {
		return project, err
	}
	return source.Cached(s, configKey{project, editor}, func() *Config { return project.under(editor) }), err
}

// under returns c with the rules and budget of top, and the lists of both.
func (c *Config) under(top *Config) *Config {
	merged := &Config{
		Rules:   map[string]string{},
		Exclude: slices.Concat(c.Exclude, top.Exclude),
		Budget:  cmp.Or(top.Budget, c.Budget),
		Vocabulary: Vocabulary{
			Synonyms:  slices.Concat(c.Vocabulary.Synonyms, top.Vocabulary.Synonyms),
			Exclusive: slices.Concat(c.Vocabulary.Exclusive, top.Vocabulary.Exclusive),
			Vague:     slices.Concat(c.Vocabulary.Vague, top.Vocabulary.Vague),
		},
	}
	maps.Copy(merged.Rules, c.Rules)
	maps.Copy(merged.Rules, top.Rules)
	return merged
}

// Excludes reports whether path is left out of the checks of the project at
// root. As in .gitignore, a glob covers what is below a folder that it names,
// and matches at any depth unless it has a slash before its end.
func (c *Config) Excludes(root, path string) bool {
	if len(c.Exclude) == 0 || root == path || !source.Within(root, path) {
		return false
	}
	rel := source.Rel(root, path)
	return slices.ContainsFunc(c.Exclude, func(glob string) bool {
		if glob = strings.TrimSuffix(glob, "/"); !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
		return doublestar.MatchUnvalidated(glob, rel) || doublestar.MatchUnvalidated(glob+"/**", rel)
	})
}
