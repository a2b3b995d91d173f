package settings

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/bmatcuk/doublestar/v4"

	"qwenmd-ls/internal/source"
)

// ConfigName is the name of our configuration file, at the project root.
const ConfigName = ".qwenmd.json"

// Config is our own configuration. The zero value holds the defaults.
type Config struct {
	Rules      map[string]string `json:"rules"`   // rule code to "error", "warning", "info", "hint" or "off"
	Exclude    []string          `json:"exclude"` // globs of files that get no findings
	Budget     int               `json:"budget"`  // in tokens; 0 means Qwen's own threshold
	Vocabulary Vocabulary        `json:"vocabulary"`
}

// Vocabulary is a project's own words.
type Vocabulary struct {
	Synonyms  [][]string `json:"synonyms"`  // groups of names for one thing
	Exclusive [][]string `json:"exclusive"` // groups of choices of which only one can hold
	Vague     []string   `json:"vague"`     // phrases that give nothing to check
}

// ParseConfig reads a configuration. The result is usable even with an error.
func ParseConfig(text string) (*Config, error) {
	c := &Config{}
	data, err := standard(text)
	if err == nil {
		err = json.Unmarshal(data, c)
	}
	return c, err
}

// LoadConfig returns the configuration of the project at root, under the
// editor's, which may be nil. The result is usable even with an error.
func LoadConfig(s *source.Snapshot, root string, editor *Config) (*Config, error) {
	f, err := s.Read(filepath.Join(root, ConfigName))
	if editor != nil {
		return editor, nil
	} else if err != nil {
		return &Config{}, nil
	}
	c, err := ParseConfig(f.Text)
	if err != nil {
		err = fmt.Errorf("%s: %w", f.Path, err)
	}
	return c, err
}

// Excludes reports whether path is left out of the checks of the project at root.
func (c *Config) Excludes(root, path string) bool {
	for _, glob := range c.Exclude {
		if doublestar.MatchUnvalidated(glob+"/**", source.Rel(root, path)) {
			return true
		}
	}
	return false
}
