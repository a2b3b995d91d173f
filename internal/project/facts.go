// Package project reads facts about a repository from its files: its paths,
// scripts, targets and tools. It never runs the repository's code, and knows
// nothing of Qwen. A file that cannot be parsed gives no facts.
package project

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"qwenmd-ls/internal/source"
)

// Purpose says what a command is for.
type Purpose string

// The purposes of a command.
const (
	Install   Purpose = "Install"
	Build     Purpose = "Build"
	Run       Purpose = "Run"
	Test      Purpose = "Test"
	Lint      Purpose = "Lint"
	Typecheck Purpose = "Type-check"
	Format    Purpose = "Format"
)

// Purposes lists them in the order of a day's work.
func Purposes() []Purpose { return []Purpose{Install, Build, Run, Test, Lint, Typecheck, Format} }

// Command is a shell line that works in the repository.
type Command struct {
	Purpose Purpose
	Line    string
	Dir     string // where it runs, relative and with slashes; "" for the root
}

// FromRoot returns the command as it is typed in the root.
func (c Command) FromRoot() string {
	if c.Dir == "" {
		return c.Line
	}
	return "cd " + c.Dir + " && " + c.Line
}

// Note is one sentence about the repository, in Markdown.
type Note struct {
	Text string
	// Topic holds lower-case words of which any text on the same subject has one.
	Topic []string
}

// Facts is what a repository's manifests and configuration files say.
type Facts struct {
	Stack       []string // languages and main frameworks, such as "Go 1.26"
	Commands    []Command
	Checks      []string // further commands that CI runs in the root
	Layout      []Note
	Conventions []Note
	Indentation string // of the main language, or ""
}

// MaxParts is how many sub-projects, such as backend/ and web/, are described.
const MaxParts = 6

type factsKey string

// Read returns the facts of the repository at root, as saved on disk.
func Read(s *source.Snapshot, root string) *Facts {
	return source.Cached(s, factsKey(root), func() *Facts {
		top := &survey{s: s.Saved(), root: root, facts: &Facts{}}
		top.all()
		for _, dir := range top.parts() {
			part := *top
			part.dir, part.members = dir, nil
			part.all()
		}
		top.indentation()
		top.ci()
		return top.facts
	})
}

// Formatter returns the command that formats the repository's code.
func Formatter(s *source.Snapshot, root string) (string, bool) { return Read(s, root).first(Format) }

// TestCommand returns the command that runs the repository's tests.
func TestCommand(s *source.Snapshot, root string) (string, bool) { return Read(s, root).first(Test) }

// LintCommand returns the command that lints the repository.
func LintCommand(s *source.Snapshot, root string) (string, bool) { return Read(s, root).first(Lint) }

func (f *Facts) first(purpose Purpose) (string, bool) {
	for _, c := range f.Commands {
		if c.Purpose == purpose {
			return c.FromRoot(), true
		}
	}
	return "", false
}

// survey gathers the facts of one folder.
type survey struct {
	s       *source.Snapshot
	root    string
	dir     string // relative to root
	facts   *Facts
	wrapped []Purpose // those that the folder's Makefile or justfile serves
	members []string  // workspace members, which the root's commands cover
}

func (v *survey) all() {
	v.wrapped = nil
	v.taskRunners()
	v.golang()
	v.rust()
	v.python()
	v.jvm()
	v.node()
}

// parts returns the folders just below the root that are projects of their own.
func (v *survey) parts() []string {
	entries, _ := v.s.ReadDir(v.root)
	var parts []string
	for _, e := range entries {
		name := e.Name()
		if len(parts) < MaxParts && e.IsDir() && isPlain(name) && !isAside(name) && !slices.Contains(v.members, name) &&
			v.hasIn(name, "package.json", "go.mod", "Cargo.toml", "pyproject.toml", "requirements.txt", "pom.xml", "build.gradle", "build.gradle.kts") != "" &&
			!Ignored(v.s, v.root, name+"/") {
			parts = append(parts, name)
		}
	}
	return parts
}

// isAside reports whether a folder holds something other than the product.
func isAside(name string) bool {
	return isInstalled(name) || name[0] == '.' || name[0] == '_' || slices.Contains([]string{
		"vendor", "third_party", "example", "examples", "sample", "samples", "demo", "testdata", "fixtures", "test", "tests", "template", "templates",
		"doc", "docs", "dist", "build", "target", "out", "esm", "cjs", "lib", "bench", "benches", "benchmark", "benchmarks", "fuzz", "buildSrc",
	}, name)
}

// isPlain reports whether text from the repository means only itself to a
// shell, inside a Markdown code span, and to anything that scans for @.
func isPlain(text string) bool {
	return text != "" && len(text) <= 100 && text[0] != '-' && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./+", r)
	})
}

func (v *survey) path(name string) string {
	return filepath.Join(v.root, filepath.FromSlash(v.dir), filepath.FromSlash(name))
}

// code returns a file of the folder as a code span, counted from the root.
func (v *survey) code(name string) string { return "`" + path.Join(v.dir, name) + "`" }

// has returns the first of the names that the folder holds, or "".
func (v *survey) has(names ...string) string { return v.hasIn("", names...) }

func (v *survey) hasIn(sub string, names ...string) string {
	return firstListed(v.s, v.path(sub), names...)
}

// firstListed returns the first of the names that dir holds in that very case.
func firstListed(s *source.Snapshot, dir string, names ...string) string {
	entries, _ := s.ReadDir(dir)
	for _, name := range names {
		if _, ok := findEntry(entries, name); ok {
			return name
		}
	}
	return ""
}

// hasConfig returns the folder's first file that is named stem, with any extension.
func (v *survey) hasConfig(stems ...string) string {
	entries, _ := v.s.ReadDir(v.path(""))
	for _, e := range entries {
		for _, stem := range stems {
			if name := e.Name(); (name == stem || strings.HasPrefix(name, stem+".")) && isPlain(name) {
				return name
			}
		}
	}
	return ""
}

// MaxManifest is the size of the largest manifest or workflow that is parsed.
const MaxManifest = 512 << 10

// text returns the content of a file of the folder, or "".
func (v *survey) text(name string) string {
	if name == "" {
		return ""
	}
	f, err := v.s.Read(v.path(name))
	if err != nil || len(f.Text) > MaxManifest {
		return ""
	}
	return plainText(f)
}

// plainText returns f's text without a byte-order mark and with LF line ends.
func plainText(f *source.File) string {
	return strings.ReplaceAll(strings.TrimPrefix(f.Text, source.BOM), "\r\n", "\n")
}

// command records a command, unless a task runner already wraps that step.
func (v *survey) command(purpose Purpose, line string) {
	if !slices.Contains(v.wrapped, purpose) {
		v.facts.Commands = append(v.facts.Commands, Command{purpose, line, v.dir})
	}
}

// stack records a language or framework, with its version if that is a number.
func (v *survey) stack(name, version string) {
	if slices.ContainsFunc(v.facts.Stack, func(have string) bool { return strings.HasPrefix(have+" ", name+" ") }) {
		return
	}
	if isPlain(version) && strings.Trim(version, "0123456789.+") == "" {
		name += " " + version
	}
	v.facts.Stack = append(v.facts.Stack, name)
}

// convention records a sentence once for each topic.
func (v *survey) convention(text string, topic ...string) {
	if !slices.ContainsFunc(v.facts.Conventions, func(n Note) bool { return slices.Equal(n.Topic, topic) }) {
		v.facts.Conventions = append(v.facts.Conventions, Note{text, topic})
	}
}

// where limits a sentence to the folder, if that is not the root.
func (v *survey) where() string {
	if v.dir == "" {
		return ""
	}
	return " in `" + v.dir + "/`"
}
