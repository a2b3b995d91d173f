package settings

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"qwenmd-ls/internal/source"
)

// configReader turns JSON into a Config, and notes each entry that it leaves out.
type configReader struct {
	config   Config
	problems []*Problem
}

// maxProblems is more than anyone is shown.
const maxProblems = 1000

var configReaderKey source.Key[*configReader]

// ReadConfig returns the configuration in f, and its faults in order.
// Whether a rule's code exists is for the caller to judge.
func ReadConfig(f *source.File) (*Config, []*Problem) {
	r := configReaderKey.Get(&f.Memo, func() *configReader {
		r := &configReader{}
		doc := Parse(f)
		if problem, ok := errors.AsType[*Problem](doc.Err); ok {
			if strings.TrimSpace(strings.TrimPrefix(f.Text, source.BOM)) != "" {
				r.problems = []*Problem{problem}
			}
		} else if doc.Err != nil {
			r.problems = []*Problem{{Message: doc.Err.Error()}}
		} else {
			r.root(doc.Root)
		}
		return r
	})
	return &r.config, r.problems
}

func (r *configReader) root(root *Value) {
	words := &r.config.Vocabulary
	r.object(root, "the configuration", map[string]func(*Value){
		"$schema": func(*Value) {},
		"rules":   r.rules,
		"exclude": r.exclude,
		"budget":  r.budget,
		"vocabulary": func(v *Value) {
			r.object(v, `"vocabulary"`, map[string]func(*Value){
				"synonyms":  func(v *Value) { words.Synonyms = r.groups(v, `"synonyms"`) },
				"exclusive": func(v *Value) { words.Exclusive = r.groups(v, `"exclusive"`) },
				"vague":     func(v *Value) { words.Vague = r.phrases(v, `"vague"`) },
			})
		},
	})
}

func (r *configReader) fault(span source.Span, format string, args ...any) {
	if len(r.problems) < maxProblems {
		r.problems = append(r.problems, &Problem{Span: span, Message: fmt.Sprintf(format, args...)})
	}
}

// unknown notes a word that is none of the choices.
func (r *configReader) unknown(span source.Span, what, word string, choices []string) {
	if len(r.problems) == maxProblems {
		return
	}
	if meant := Closest(word, choices); meant != "" {
		r.problems = append(r.problems, &Problem{span, fmt.Sprintf("unknown %s %.60q; did you mean %q?", what, word, meant), strconv.Quote(meant)})
	} else {
		r.fault(span, "unknown %s %.60q; use one of %s", what, word, strings.Join(choices, ", "))
	}
}

// is reports whether v has the type. Null passes for any type and stands for
// the default, and so does an empty list or object: Lua has one value for both.
func (r *configReader) is(v *Value, want Type, what string) bool {
	empty := v.Scalar == nil && len(v.Items)+len(v.Members) == 0
	if v.Type != want && !empty {
		r.fault(v.Span, "%s must be %s", what, want)
	}
	return v.Type == want
}

func (r *configReader) members(v *Value, what string) []Member {
	r.is(v, Object, what)
	seen := map[string]bool{}
	for _, m := range v.Members {
		if seen[m.Name] {
			r.fault(m.NameSpan, "%.60q is given twice; keep one", m.Name)
		}
		seen[m.Name] = true
	}
	return v.Members
}

func (r *configReader) object(v *Value, what string, fields map[string]func(*Value)) {
	for _, m := range r.members(v, what) {
		if read := fields[m.Name]; read != nil {
			read(m.Value)
		} else {
			r.unknown(m.NameSpan, "key", m.Name, slices.Sorted(maps.Keys(fields)))
		}
	}
}

func (r *configReader) rules(v *Value) {
	levels := []string{"error", "warning", "info", "hint", "off"}
	r.config.Rules = map[string]string{}
	for _, m := range r.members(v, `"rules"`) {
		switch level := m.Value.Text(); {
		case m.Value.Type != Text:
			r.fault(m.Value.Span, "the level of %.60q must be one of %s", m.Name, strings.Join(levels, ", "))
		case slices.Contains(levels, level):
			r.config.Rules[m.Name] = level
		default:
			r.unknown(m.Value.Span, "level", level, levels)
		}
	}
}

func (r *configReader) exclude(v *Value) {
	r.is(v, List, `"exclude"`)
	for _, item := range v.Items {
		switch glob := item.Text(); {
		case glob == "":
			r.fault(item.Span, `each entry of "exclude" must be a glob, as a string`)
		case GlobTooComplex(glob):
			r.fault(item.Span, "this entry is %v", ErrGlobTooComplex)
		case strings.HasPrefix(glob, "!"):
			r.fault(item.Span, `%q is negated, which "exclude" does not support`, glob)
		case strings.Contains(glob, `\`):
			r.fault(item.Span, "%q has a backslash; write paths with / on every system", glob)
		case !doublestar.ValidatePattern(glob):
			r.fault(item.Span, "%q is not a valid glob", glob)
		default:
			r.config.Exclude = append(r.config.Exclude, glob)
		}
	}
}

func (r *configReader) budget(v *Value) {
	if !r.is(v, Number, `"budget"`) {
		return
	}
	if tokens, _ := v.Scalar.(float64); tokens < 0 || tokens > math.MaxInt32 || tokens != math.Trunc(tokens) {
		r.fault(v.Span, `"budget" must be a whole number of tokens, from 0 to %d`, math.MaxInt32)
	} else {
		r.config.Budget = int(tokens)
	}
}

func (r *configReader) phrases(v *Value, what string) (phrases []string) {
	r.is(v, List, what)
	for _, item := range v.Items {
		if phrase := strings.TrimSpace(item.Text()); phrase != "" {
			phrases = append(phrases, phrase)
		} else {
			r.fault(item.Span, "each entry of %s must be a word or phrase, as a string", what)
		}
	}
	return phrases
}

func (r *configReader) groups(v *Value, what string) (groups [][]string) {
	r.is(v, List, what)
	for _, item := range v.Items {
		if len(item.Items) < 2 {
			r.fault(item.Span, "each entry of %s must be a list of two or more words", what)
		} else {
			groups = append(groups, r.phrases(item, "a group"))
		}
	}
	return groups
}
