package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"qwenmd-ls/internal/source"
)

// MaxJSONSize is the size of the largest settings file that is read.
const MaxJSONSize = 1 << 20

// ErrTooLarge is the error for a settings file past MaxJSONSize.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d MiB for settings", MaxJSONSize>>20)

// Type is the type of a JSON value, in the words that messages use.
type Type string

// The JSON types.
const (
	Null    Type = "null"
	Boolean Type = "true or false"
	Number  Type = "a number"
	Text    Type = "a string"
	List    Type = "a list"
	Object  Type = "an object"
)

// Value is a JSON value and its place in a text.
type Value struct {
	Span    source.Span
	Type    Type
	Scalar  any // a bool, float64 or string
	Items   []*Value
	Members []Member // as written, repeated names included
}

// Member is an entry of an object.
type Member struct {
	Name     string
	NameSpan source.Span // with its quotes
	Value    *Value
}

// Member returns the entry with that name, or nil. Of several, the last counts.
func (v *Value) Member(name string) *Member {
	if v != nil {
		for i, m := range slices.Backward(v.Members) {
			if m.Name == name {
				return &v.Members[i]
			}
		}
	}
	return nil
}

// Get returns the value that a dotted key leads to, or nil.
func (v *Value) Get(key string) *Value {
	for name := range strings.SplitSeq(key, ".") {
		m := v.Member(name)
		if m == nil {
			return nil
		}
		v = m.Value
	}
	return v
}

// Text returns a string's content, and "" for anything else.
func (v *Value) Text() string {
	if v == nil {
		return ""
	}
	text, _ := v.Scalar.(string)
	return text
}

// Texts returns a list's strings, or a string as a list of one.
func (v *Value) Texts() (texts []string) {
	if v == nil {
		return nil
	}
	for _, item := range append([]*Value{v}, v.Items...) {
		if item.Type == Text {
			texts = append(texts, item.Text())
		}
	}
	return texts
}

// Truthy reports whether JavaScript takes v for true, as it does "false".
func (v *Value) Truthy() bool {
	return v != nil && v.Type != Null && v.Scalar != false && v.Scalar != "" && v.Scalar != 0.0
}

// Document is a parsed text of JSON with comments.
type Document struct {
	Root *Value // nil if Err is set
	Err  error  // a *Problem, or ErrTooLarge
	// TrailingCommas are the offsets of commas before a closing bracket. Qwen
	// takes a file that has one for broken.
	TrailingCommas []int
}

// Problem is a fault at one place of a text.
type Problem struct {
	Span    source.Span
	Message string
	Instead string // if set, the text that was probably meant
}

func (p *Problem) Error() string { return p.Message }

var documentKey source.Key[*Document]

// Parse reads a file of JSON, which may have comments and a byte-order mark.
func Parse(f *source.File) *Document {
	return documentKey.Get(&f.Memo, func() *Document {
		if len(f.Text) > MaxJSONSize {
			return &Document{Err: ErrTooLarge}
		}
		data, commas := blankExtras(f.Text)
		// This pass has the grammar of JSON.parse, and bounds the nesting for the next.
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
			return &Document{Err: syntaxProblem(f.Text, syntax)}
		}
		root, err := hujson.Parse(data)
		if err != nil {
			return &Document{Err: &Problem{Message: err.Error()}}
		}
		return &Document{Root: convert(&root), TrailingCommas: commas}
	})
}

// blankExtras turns comments, a byte-order mark and trailing commas into
// spaces. hujson knows comments too, but refuses some that Qwen accepts: an
// unclosed one, and one that is not UTF-8.
func blankExtras(text string) (data []byte, commas []int) {
	data = []byte(text)
	blank := func(start, end int) int {
		copy(data[start:end], strings.Repeat(" ", end-start))
		return end - 1
	}
	if strings.HasPrefix(text, source.BOM) {
		blank(0, len(source.BOM))
	}
	after := func(start int, closer string) int {
		_, rest, _ := strings.Cut(text[start:], closer)
		return len(text) - len(rest)
	}
	comma, last := -1, byte(',')
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == ' ' || c == '\t' || c == '\r' || c == '\n':
		case strings.HasPrefix(text[i:], "//"):
			i = blank(i, after(i+2, "\n"))
		case strings.HasPrefix(text[i:], "/*"):
			i = blank(i, after(i+2, "*/"))
		default:
			if comma >= 0 && (c == '}' || c == ']') {
				commas, data[comma] = append(commas, comma), ' '
			}
			if comma = -1; c == ',' && !strings.ContainsRune("[{,:", rune(last)) {
				comma = i
			}
			if last = c; c == '"' {
				i = closingQuote(text, i)
			}
		}
	}
	return data, commas
}

func closingQuote(text string, opening int) int {
	i := opening + 1
	for ; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}

func syntaxProblem(text string, err *json.SyntaxError) *Problem {
	content := strings.TrimRight(text, " \t\r\n")
	switch {
	case strings.TrimPrefix(content, source.BOM) == "":
		return &Problem{Message: "the file is empty, and must hold at least {}"}
	case strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") || strings.Contains(text[:min(2, len(text))], "\x00"):
		return &Problem{Message: "the file is UTF-16, and must be saved as UTF-8"}
	case strings.HasPrefix(err.Error(), "unexpected end"):
		return &Problem{Span: source.Span{Start: len(content), End: len(content)}, Message: "the JSON ends too early"}
	}
	start := max(int(err.Offset)-1, 0)
	message := err.Error()
	r, size := utf8.DecodeRuneInString(text[start:])
	// The decoder names only the first byte of a character such as a curly quote.
	if _, rest, ok := strings.Cut(message, "' "); ok && r > '~' {
		message = fmt.Sprintf("invalid character %q %s", r, rest)
	}
	return &Problem{Span: source.Span{Start: start, End: start + size}, Message: message}
}

func convert(parsed *hujson.Value) *Value {
	v := &Value{Span: source.Span{Start: parsed.StartOffset, End: parsed.EndOffset}, Type: Null}
	switch parsed := parsed.Value.(type) {
	case *hujson.Object:
		v.Type = Object
		for i := range parsed.Members {
			name := convert(&parsed.Members[i].Name)
			v.Members = append(v.Members, Member{name.Text(), name.Span, convert(&parsed.Members[i].Value)})
		}
	case *hujson.Array:
		v.Type = List
		for i := range parsed.Elements {
			v.Items = append(v.Items, convert(&parsed.Elements[i]))
		}
	case hujson.Literal:
		switch parsed.Kind() {
		case 't', 'f':
			v.Type, v.Scalar = Boolean, parsed.Bool()
		case '"':
			v.Type, v.Scalar = Text, parsed.String()
		case '0':
			v.Type = Number
			v.Scalar, _ = strconv.ParseFloat(string(parsed), 64) // infinite when out of range, as in JavaScript
		}
	}
	return v
}

// placed adds the file and line to an error about f.
func placed(f *source.File, err error) error {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return fmt.Errorf("%s:%d: %w", f.Path, f.Line(problem.Span.Start), err)
	}
	return fmt.Errorf("%s: %w", f.Path, err)
}

// Fault returns why Qwen cannot use the document as settings, or nil.
func (d *Document) Fault() error {
	switch {
	case d.Err != nil:
		return d.Err
	case len(d.TrailingCommas) > 0:
		comma := d.TrailingCommas[0]
		return &Problem{Span: source.Span{Start: comma, End: comma + 1}, Message: "a trailing comma is not valid JSON"}
	case d.Root.Type != Object:
		return &Problem{Span: d.Root.Span, Message: "the file must hold a JSON object"}
	}
	return nil
}
