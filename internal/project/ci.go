package project

import (
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// MaxChecks is how many commands are taken from CI workflows.
const MaxChecks = 5

// maxWorkflowText is how many bytes of workflows are read.
const maxWorkflowText = 4 * MaxConfig

type workflowDefaults struct {
	Run struct {
		Dir string `yaml:"working-directory"`
	}
}

type workflow struct {
	On       yaml.Node
	Defaults workflowDefaults
	Jobs     map[string]struct {
		Defaults workflowDefaults
		Steps    []struct {
			Run string
			Dir string `yaml:"working-directory"`
		}
	}
}

// ci records the checks that GitHub Actions runs in the root on every change.
// They carry the flags that decide whether a change passes.
func (v *survey) ci() {
	entries, _ := v.s.ReadDir(v.path(".github/workflows"))
	left := maxWorkflowText
	for _, e := range entries {
		name := e.Name()
		if ext := path.Ext(name); ext != ".yml" && ext != ".yaml" || strings.Contains(name, "release") || strings.Contains(name, "publish") || strings.Contains(name, "deploy") {
			continue
		}
		text := v.config(".github/workflows/" + name)
		if left -= len(text); left < 0 {
			return
		}
		var w workflow
		if yaml.Unmarshal([]byte(text), &w) != nil || !w.runsOnChanges() {
			continue
		}
		for _, id := range slices.Sorted(maps.Keys(w.Jobs)) {
			job := w.Jobs[id]
			for _, step := range job.Steps {
				if step.Dir+job.Defaults.Run.Dir+w.Defaults.Run.Dir == "" {
					v.ciScript(step.Run)
				}
			}
		}
	}
}

func (w *workflow) runsOnChanges() bool {
	return slices.ContainsFunc(append([]*yaml.Node{&w.On}, w.On.Content...), func(n *yaml.Node) bool {
		return n.Value == "push" || n.Value == "pull_request"
	})
}

func (v *survey) ciScript(script string) {
	if strings.Contains(script, "<<") { // the lines of a here-document are not commands
		return
	}
	for line := range strings.Lines(strings.ReplaceAll(script, "\\\n", " ")) {
		for _, call := range ShellCalls(line) {
			words := make([]string, len(call))
			for i, word := range call {
				words[i] = word.Text
			}
			if words[0] == "cd" || words[0] == "pushd" {
				return
			}
			words = slices.DeleteFunc(words, func(word string) bool { return word == "-v" || word == "--verbose" })
			line := strings.Join(words, " ")
			if len(words) > 0 && len(v.facts.Checks) < MaxChecks && v.isCheck(words) && !slices.Contains(v.facts.Checks, line) &&
				!slices.ContainsFunc(v.facts.Commands, func(c Command) bool {
					return c.Dir == "" && strings.HasPrefix(withoutRun(c.Line)+" ", withoutRun(line)+" ")
				}) {
				v.facts.Checks = append(v.facts.Checks, line)
			}
		}
	}
}

// withoutRun makes "pnpm run lint" and "pnpm lint" equal.
func withoutRun(line string) string { return strings.ReplaceAll(line, " run ", " ") }

// isCheck reports whether a command tests or lints, exists here, and is plain
// enough to be written down.
func (v *survey) isCheck(words []string) bool {
	for _, word := range words[1:] {
		_, value, _ := strings.Cut(word, "=")
		if word != "--" && !isPlain(strings.Map(dropRunes("=:,"), strings.TrimLeft(word, "-"))) || strings.HasPrefix(word, "/") || strings.HasPrefix(value, "/") {
			return false
		}
	}
	if len(words) > 2 && slices.Contains([]string{"uv run", "poetry run", "pdm run", "python -m", "python3 -m"}, words[0]+" "+words[1]) {
		words = words[2:]
	}
	program, args := words[0], words[1:]
	defines := func(runner Runner) bool {
		tasks := TasksIn(v.s, runner, v.root)
		return tasks != nil && len(args) > 0 && soundsLikeCheck(args[0]) && tasks.defines(args[0]) && (runner == Node || len(args) == 1)
	}
	subcommand := func(manifest string, names ...string) bool {
		return v.has(manifest) != "" && len(args) > 0 && slices.Contains(names, args[0])
	}
	switch program {
	case "npm", "pnpm", "yarn", "bun":
		if len(args) > 0 && args[0] == "run" {
			args = args[1:]
		}
		return defines(Node)
	case "make":
		return defines(Make)
	case "just":
		return defines(Just)
	case "go":
		return subcommand("go.mod", "test", "vet")
	case "golangci-lint", "staticcheck":
		return v.has("go.mod") != ""
	case "cargo":
		return subcommand("Cargo.toml", "test", "clippy", "fmt", "nextest", "deny")
	case "pytest", "ruff", "mypy", "pyright", "flake8", "black", "isort", "unittest":
		return v.has("pyproject.toml", "setup.py", "requirements.txt") != ""
	case "mvn", "./mvnw", "./gradlew":
		return v.has("pom.xml", "gradlew") != "" && (program == "mvn" || v.has(program[2:]) != "") && slices.ContainsFunc(args, soundsLikeCheck) && !slices.Contains(args, "deploy")
	}
	script := path.Clean(program)
	if !isPlain(program) || !strings.Contains(program, "/") || path.IsAbs(script) || !soundsLikeCheck(path.Base(script)) {
		return false
	}
	l := Locate(v.s, v.root, script)
	return l.Missing == 0 && !l.Recased
}

func dropRunes(runes string) func(rune) rune {
	return func(r rune) rune {
		if strings.ContainsRune(runes, r) {
			return -1
		}
		return r
	}
}

func soundsLikeCheck(name string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(":-_.", r) }), func(word string) bool {
		return slices.Contains([]string{"test", "tests", "lint", "check", "typecheck", "verify", "vet", "ci"}, word)
	})
}
