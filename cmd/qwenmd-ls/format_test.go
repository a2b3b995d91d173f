package main

import (
	"bytes"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"qwenmd-ls/internal/testenv"
)

// checkOutput runs check in a project whose folder and text try to break out of
// every format.
func checkOutput(t *testing.T, format string) string {
	testenv.Home(t)
	root := testenv.Dir(t)
	token := "ghp_" + "aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xY2zA4"
	dir := filepath.Join(root, "a,b:%\n::error::\x1b[2J 规")
	testenv.Write(t, filepath.Join(dir, "QWEN.md"), "Read @a.md. Now\n\n@docs/100%\x1b.md\n\n- Always use pnpm.\n- Never use pnpm.\n\nSee @docs/gone.md with "+token+"\n")
	testenv.Write(t, filepath.Join(dir, "a.md"), "# A\n")
	t.Chdir(root)
	var out bytes.Buffer
	cmd := rootCommand()
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	cmd.SetArgs([]string{"check", "--format", format, "--fail-on", "never"})
	if err := cmd.Execute(); err != nil {
		t.Fatal(err)
	}
	if text := out.String(); strings.Contains(text, token[8:]) || strings.Contains(text, "\x1b") || strings.Contains(text, "\n::error::") {
		t.Errorf("the %s output holds a secret or an escape:\n%s", format, text)
	}
	return out.String()
}

func TestTextAndJSONStayText(t *testing.T) {
	for _, format := range []string{"text", "json"} {
		if out := checkOutput(t, format); !strings.Contains(out, "import-missing") {
			t.Errorf("%s output:\n%s", format, out)
		}
	}
}

func TestGitHubAnnotationsAreEscaped(t *testing.T) {
	out := checkOutput(t, "github")
	for line := range strings.Lines(out) {
		if !strings.Contains(line, " file=a%2Cb%3A%25%0A%3A%3Aerror%3A%3A\uFFFD[2J 规/QWEN.md,line=") {
			t.Errorf("line %q", line)
		}
	}
	if !strings.Contains(out, "docs/100%25") {
		t.Errorf("output:\n%s", out)
	}
}

// sarifSchema takes the OASIS schema out of go-sarif, which does not export it.
// The library's own Validate would judge its re-encoding of a report, not ours.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	dir := testenv.Run(t, ".", nil, "go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath())
	literal := strings.Split(testenv.Read(t, filepath.Join(strings.TrimSpace(dir), "schema.go")), "`")[1]
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(literal))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("sarif.json", document); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("sarif.json")
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	schema, out := sarifSchema(t), checkOutput(t, "sarif")
	report, err := jsonschema.UnmarshalJSON(strings.NewReader(out))
	if err != nil {
		t.Fatal(err)
	}
	if err := schema.Validate(report); err != nil {
		t.Error(err)
	}
	for _, part := range []string{`"markdown": "# import-missing`, `"insertedContent"`, `"relatedLocations"`, `"uri": "./a,b:%25%0A`} {
		if !strings.Contains(out, part) {
			t.Errorf("no %s in the report", part)
		}
	}
}
