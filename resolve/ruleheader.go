package resolve

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
)

// MaxHeaderSize is the size of the largest rule header that is read as YAML.
// A longer one is read line by line, as one that is not valid.
const MaxHeaderSize = 64 << 10

// Field is a top-level key of a rule's header.
type Field struct {
	Name string
	Key  source.Span
	Span source.Span // from the key to the end of its value
}

// Glob is one pattern of a rule's paths.
type Glob struct {
	Text string
	Span source.Span // where it is written, without quotes; the key's, if it is not written as it reads
}

// Field returns the header's last key with that name, or nil.
func (r *RuleText) Field(name string) *Field {
	for i, field := range slices.Backward(r.Fields) {
		if field.Name == name {
			return &r.Fields[i]
		}
	}
	return nil
}

func (r *RuleText) readHeader(text string) {
	r.findFields(text)
	header := js.Decode(r.Header.In(text))
	header = strings.ReplaceAll(strings.ReplaceAll(header, "\r\n", "\n"), "\r", "\n")
	globs, err := yamlPaths(header)
	if err != nil {
		r.Invalid, globs = err.Error(), linePaths(header)
	}
	where := Field{Key: r.Header, Span: r.Header}
	if field := r.Field("paths"); field != nil {
		where = *field
	}
	next := min(where.Key.End, where.Span.End)
	for _, glob := range globs {
		if glob == "" {
			continue
		}
		span := where.Key
		if i := strings.Index(text[next:min(where.Span.End, next+MaxHeaderSize/16)], glob); i >= 0 {
			span = source.Span{Start: next + i, End: next + i + len(glob)}
			next = span.End
		}
		r.Globs = append(r.Globs, Glob{glob, span})
	}
}

// findFields goes by lines, so that it also finds what a broken header meant.
func (r *RuleText) findFields(text string) {
	indent := -1
	for rest := r.Header.In(text); rest != ""; {
		start := r.Header.End - len(rest)
		var line string
		line, rest = cutLine(rest)
		content := strings.TrimLeft(line, " \t")
		if content == "" || content[0] == '#' {
			continue
		}
		lead := len(line) - len(content)
		span := source.Span{Start: start + lead, End: start + len(strings.TrimRight(line, " \t"))}
		if end := strings.IndexAny(content, ":："); end > 0 && content[0] != '-' && (indent < 0 || lead <= indent) {
			key := strings.TrimRight(content[:end], " \t")
			indent = lead
			r.Fields = append(r.Fields, Field{strings.Trim(key, `"'`), source.Span{Start: span.Start, End: span.Start + len(key)}, span})
		} else if len(r.Fields) > 0 {
			r.Fields[len(r.Fields)-1].Span.End = span.End
		}
	}
}

// yamlPaths returns the globs of a header that is a valid YAML mapping.
func yamlPaths(header string) ([]string, error) {
	if len(header) > MaxHeaderSize {
		return nil, errors.New("it is too long")
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(header+"\n"), &document); err != nil {
		if load, ok := errors.AsType[*yaml.LoadError](err); ok {
			return nil, errors.New(load.Message)
		}
		return nil, err
	}
	if len(document.Content) == 0 {
		return nil, nil
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return nil, errors.New("it is not a set of keys")
	}
	var globs []string
	seen := map[string]bool{}
	for i := 0; i+1 < len(root.Content); i += 2 {
		key, value := root.Content[i].Value, unaliased(root.Content[i+1])
		if seen[key] {
			return nil, errors.New("a key is given twice")
		}
		if seen[key] = true; key != "paths" {
			continue
		}
		if value.Kind == yaml.ScalarNode && isYAMLText(value) {
			globs = []string{value.Value}
		} else if value.Kind == yaml.SequenceNode {
			for _, item := range value.Content {
				globs = append(globs, itemText(unaliased(item)))
			}
		}
	}
	return globs, nil
}

func unaliased(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

func isYAMLText(node *yaml.Node) bool {
	return !slices.Contains([]string{"!!null", "!!bool", "!!int", "!!float"}, node.ShortTag())
}

// itemText is JavaScript's String for an item of a list.
func itemText(item *yaml.Node) string {
	if item.ShortTag() == "!!null" {
		return ""
	}
	if item.Kind != yaml.SequenceNode {
		return item.Value
	}
	var parts []string
	for _, part := range item.Content {
		parts = append(parts, part.Value)
	}
	return strings.Join(parts, ",")
}

// linePaths returns the globs that Qwen's fallback reader finds: the rest of the
// "paths:" line as one glob, or else the items below it that have exactly two
// spaces before their dash.
func linePaths(header string) (globs []string) {
	lines := slices.DeleteFunc(strings.Split(header, "\n"), func(line string) bool {
		return js.Trim(line) == "" || js.Trim(line)[0] == '#'
	})
	// take removes the leading lines that start with prefix, and returns them.
	take := func(prefix string) (taken []string) {
		for len(lines) > 0 && strings.HasPrefix(lines[0], prefix) {
			taken, lines = append(taken, lines[0][len(prefix):]), lines[1:]
		}
		return taken
	}
	var open string // the key that the next items belong to, even with other lines between
	for len(lines) > 0 {
		if items := take("  - "); len(items) > 0 {
			if open == "paths" {
				globs = nil
				for _, item := range items {
					text, _ := lineValue(js.Trim(item))
					globs = append(globs, text)
				}
			}
			open = ""
			continue
		}
		name, value, found := strings.Cut(lines[0], ":")
		name, value, lines = js.Trim(name), js.Trim(value), lines[1:]
		if found && value == "" {
			if open = name; len(lines) == 0 || strings.HasPrefix(lines[0], "  - ") || len(take("  ")) == 0 {
				continue
			}
			open = "" // any other indent makes it an object
		}
		if found && name == "paths" {
			globs = nil
			if text, isText := lineValue(value); isText {
				globs = []string{text}
			}
		}
	}
	return globs
}

// lineValue knows double quotes only; single ones stay part of the text.
func lineValue(value string) (text string, isText bool) {
	if len(value) >= 2 && value[0] == '"' && value[len(value)-1] == '"' {
		return strings.ReplaceAll(strings.ReplaceAll(value[1:len(value)-1], `\"`, `"`), `\\`, `\`), true
	}
	if value == "null" {
		return "", false
	}
	_, err := strconv.ParseFloat(value, 64)
	return value, value != "true" && value != "false" && (err != nil || !strings.ContainsAny(value, "0123456789"))
}
