package settings

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/internal/testenv"
)

func TestConfigUnderTheEditors(t *testing.T) {
	root := testenv.Tree(t, `
-- .qwenmd.json --
{ // comments and a trailing comma are fine
  "rules": {"vague": "off", "secret": "error"},
  "exclude": ["vendor"],
  "budgett": 5,
  "budget": 900,
}`)
	editor, err := ParseConfig(`{"rules": {"vague": "hint"}, "exclude": ["tmp"], "vocabulary": [], "budget": null}`)
	if err != nil {
		t.Fatal(err)
	}
	s := source.NewSnapshot()
	got, err := LoadConfig(s, root, editor)
	want := &Config{Rules: map[string]string{"vague": "hint", "secret": "error"}, Exclude: []string{"vendor", "tmp"}, Budget: 900}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if err == nil || !strings.HasSuffix(err.Error(), `.qwenmd.json:4: unknown key "budgett"; did you mean "budget"?`) {
		t.Errorf("error: %v", err)
	}
	if again, _ := LoadConfig(s, root, editor); again != got {
		t.Error("the result is not cached")
	}
}

func TestSchemaAgreesWithTheReader(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join("..", "..", "docs", "qwenmd.schema.json"))
	if err != nil {
		t.Fatal(err)
	}
	for text, valid := range map[string]bool{
		`{"$schema": "x", "rules": {"vague": "off"}, "exclude": ["a/**"], "budget": 0}`:           true,
		`{"vocabulary": {"synonyms": [["a", "b"]], "exclusive": [["a", "b c"]], "vague": ["d"]}}`: true,
		`{"rule": {}}`: false, `{"rules": {"vague": false}}`: false, `{"rules": {"vague": "warn"}}`: false,
		`{"exclude": "a"}`: false, `{"exclude": ["!a"]}`: false, `{"exclude": ["a\\b"]}`: false, `{"exclude": [""]}`: false,
		`{"budget": -1}`: false, `{"budget": 1.5}`: false, `{"budget": 1e12}`: false, `{"budget": "1"}`: false,
		`{"vocabulary": {"synonyms": ["a", "b"]}}`: false, `{"vocabulary": {"exclusive": [["a"]]}}`: false,
		`{"vocabulary": {"vague": [" "]}}`: false, `{"vocabulary": {"other": []}}`: false,
	} {
		instance, _ := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if _, err := ParseConfig(text); (err == nil) != valid || (schema.Validate(instance) == nil) != valid {
			t.Errorf("%s: the reader says %v and the schema %v", text, err, schema.Validate(instance))
		}
	}
}

func TestExcludes(t *testing.T) {
	root := t.TempDir()
	c := &Config{Exclude: []string{"vendor/", "/top.md", "./docs/*.md", "*.{gen,old}.md", "a/b"}}
	for name, want := range map[string]bool{
		"vendor/QWEN.md": true, "x/vendor/y/QWEN.md": true, "top.md": true, "docs/a.md": true, "x/a.old.md": true, "a/b/QWEN.md": true,
		"vendors/QWEN.md": false, "x/top.md": false, "docs/x/a.md": false, "x/a/b/QWEN.md": false, "../vendor/QWEN.md": false,
	} {
		if got := c.Excludes(root, filepath.Join(root, name)); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestGlobLimits(t *testing.T) {
	for glob, want := range map[string]bool{
		strings.Repeat("{a,b}", 8): false, strings.Repeat("{a,b}", 9): true, strings.Repeat("{a,b}", 40): true,
		strings.Repeat("{a,", 40) + strings.Repeat("}", 40): false, strings.Repeat(`\{a,b\}`, 40): false,
		strings.Repeat("a", MaxGlobLength): false, strings.Repeat("a", MaxGlobLength+1): true,
	} {
		if got := GlobTooComplex(glob); got != want {
			t.Errorf("%.30s (%d): got %v", glob, len(glob), got)
		}
	}
}

func TestFaultsAreLimited(t *testing.T) {
	for _, text := range []string{
		`{"exclude": [` + strings.Repeat("1, ", 2*maxProblems) + `"a"], "budget": 5}`,
		`{` + strings.Repeat(`"rulez": 1, `, 2*maxProblems) + `"budget": 5}`,
	} {
		if config, problems := ReadConfig(source.NewFile(".qwenmd.json", text)); len(problems) != maxProblems || config.Budget != 5 {
			t.Errorf("%.20s: %d faults, and a budget of %d", text, len(problems), config.Budget)
		}
	}
}
