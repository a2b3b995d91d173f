package settings

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"qwenmd-ls/internal/source"
)

func setIn(dir, text, key string) (string, error) {
	f := source.NewFile(filepath.Join(dir, "settings.json"), text)
	op, err := Set(source.NewSnapshot().WithBuffer(f), f.Path, key, true)
	if err != nil {
		return "", err
	}
	return op.After()
}

func TestSetKeepsLayout(t *testing.T) {
	const fresh = "{\n  \"a\": {\n    \"b\": true\n  }\n}\n"
	for before, want := range map[string]string{
		"":                                 fresh,
		"{}\n":                             fresh,
		`{"a": {"b": 1 /* c */}}`:          `{"a": {"b": true /* c */}}`,
		`{"x": 1}`:                         `{"x": 1, "a": { "b": true }}`,
		`{"a": {"b": 1}, "a": {"c":2}}`:    `{"a": {"b": 1}, "a": {"c":2, "b": true}}`,
		"\uFEFF{\r\n\t\"x\": 1 // c\r\n}":  "\uFEFF{\r\n\t\"x\": 1, // c\r\n\t\"a\": {\r\n\t\t\"b\": true\r\n\t}\r\n}",
		"{\n    \"a\": { // c\n    }\n}\n": "{\n    \"a\": { // c\n        \"b\": true\n    }\n}\n",
	} {
		if got, err := setIn(t.TempDir(), before, "a.b"); err != nil || got != want {
			t.Errorf("in %q: got %q, %v; want %q", before, got, err, want)
		}
	}
}

func TestSetCreatesTheFile(t *testing.T) {
	op, err := Set(source.NewSnapshot(), filepath.Join(t.TempDir(), "settings.json"), "a", "x")
	if text, _ := op.After(); err != nil || op.Base != nil || text != "{\n  \"a\": \"x\"\n}\n" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestSetRefusesWhatItWouldDamage(t *testing.T) {
	for before, want := range map[string]string{
		"{\"x\": 1,\n}": ":1: a trailing comma", "{\n\"a\": 3}": `:2: "a" must be an object`, "{": "ends too early", "[]": "JSON object",
	} {
		if _, err := setIn(t.TempDir(), before, "a.b"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("in %q: got %v, want %q", before, err, want)
		}
	}
}

// FuzzSettings holds that plain JSON is judged as JSON.parse would, and that
// editing a good file leaves a good one that has lost nothing.
func FuzzSettings(f *testing.F) {
	for _, seed := range []string{`{"x": [1,], "a": {}}`, "\uFEFF{ // c\n\"x\": \"/*\", \"a\": {\"b\": 1e999} /* d */\n} /*", `{"x" /**/ : 1 /**/ , "y": {}}`, "{\r\"x\":1}"} {
		f.Add(seed)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		file := source.NewFile("f", text)
		doc := Parse(file)
		ReadConfig(file)
		if parsed := doc.Err == nil && doc.TrailingCommas == nil; !strings.ContainsAny(text, "/\uFEFF") && parsed != json.Valid([]byte(text)) {
			t.Fatalf("parsed: %v, unlike plain JSON (%v)", parsed, doc.Err)
		}
		if doc.Fault() != nil {
			return
		}
		if after, err := setIn(dir, text, "a.b"); err == nil {
			edited := Parse(source.NewFile("f", after))
			if edited.Fault() != nil || !edited.Root.Get("a.b").Truthy() || len(edited.Root.Members) < len(doc.Root.Members) {
				t.Fatalf("Set gave %q", after)
			}
		}
		if m := doc.Root.Member("x"); m != nil && doc.Root.Get("z") == nil {
			op, err := Move(file, doc.Root, m, "z.y")
			after, _ := op.After()
			edited := Parse(source.NewFile("f", after))
			if err != nil || edited.Fault() != nil || edited.Root.Get("z.y").Span.In(after) != m.Value.Span.In(text) || len(edited.Root.Members) != len(doc.Root.Members) {
				t.Fatalf("Move gave %q, %v", after, err)
			}
		}
	})
}
