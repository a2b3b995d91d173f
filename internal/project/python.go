package project

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// pythonProject is a folder's Python set-up.
type pythonProject struct {
	*survey
	manifest     table
	requirements []string // package names, in lower case
	prefix       string   // what runs a tool in the project's environment
}

func (v *survey) python() {
	if v.has("pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile") == "" {
		return
	}
	p := &pythonProject{survey: v, manifest: v.toml("pyproject.toml")}
	p.readRequirements()
	v.stack("Python", cmp.Or(lowerBound(p.manifest.text("project", "requires-python")), strings.TrimSpace(v.text(".python-version"))))
	for _, framework := range []string{"Django", "FastAPI", "Flask"} {
		if slices.Contains(p.requirements, strings.ToLower(framework)) {
			v.stack(framework, "")
		}
	}
	p.environment()
	p.tools()
	v.workspace("Workspace packages", p.manifest.list("tool", "uv", "workspace", "members"), "pyproject.toml")
	for _, tool := range []string{"ruff", "black"} {
		if width, ok := p.manifest.get("tool", tool, "line-length").(int64); ok {
			v.convention(fmt.Sprintf("Keep Python lines within %d columns.", width), "line length", "line-length", "columns", fmt.Sprint(width, " char"))
		}
	}
}

func (p *pythonProject) readRequirements() {
	specs := p.manifest.list("project", "dependencies")
	for _, groups := range []any{p.manifest.get("project", "optional-dependencies"), p.manifest.get("dependency-groups")} {
		byName, _ := groups.(map[string]any)
		for name := range byName {
			specs = append(specs, table(byName).list(name)...)
		}
	}
	poetry, pipfile := table{"poetry": p.manifest.get("tool", "poetry")}, p.toml("Pipfile")
	for _, group := range []any{
		poetry.get("poetry", "dependencies"), poetry.get("poetry", "dev-dependencies"), poetry.get("poetry", "group", "dev", "dependencies"),
		poetry.get("poetry", "group", "test", "dependencies"), pipfile.get("packages"), pipfile.get("dev-packages"),
	} {
		byName, _ := group.(map[string]any)
		for name := range byName {
			specs = append(specs, name)
		}
	}
	specs = append(specs, strings.Split(p.text("requirements.txt")+"\n"+p.text(p.devRequirements()), "\n")...)
	for _, spec := range specs {
		rest := strings.TrimLeftFunc(spec, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' })
		p.requirements = append(p.requirements, strings.ToLower(strings.TrimSuffix(spec, rest)))
	}
}

func (p *pythonProject) devRequirements() string {
	return p.has("requirements-dev.txt", "requirements_dev.txt", "dev-requirements.txt", "requirements-test.txt", "test-requirements.txt")
}

func (p *pythonProject) environment() {
	for _, manager := range []struct{ name, lock, install, add string }{
		{"uv", "uv.lock", "uv sync", "uv add"},
		{"poetry", "poetry.lock", "poetry install", "poetry add"},
		{"pdm", "pdm.lock", "pdm install", "pdm add"},
		{"pipenv", "Pipfile", "pipenv install --dev", "pipenv install"},
	} {
		if p.has(manager.lock) != "" || manager.name == "poetry" && p.manifest.has("tool", "poetry") {
			p.prefix = manager.name + " run "
			p.command(Install, manager.install)
			p.convention("Add Python dependencies"+p.where()+" with `"+manager.add+"`.", manager.name+" ")
			return
		}
	}
	var install string
	for _, file := range []string{p.has("requirements.txt"), p.devRequirements()} {
		if file != "" {
			install += " -r " + file
		}
	}
	switch {
	case p.manifest.has("project", "optional-dependencies", "dev"):
		install = ` -e ".[dev]"`
	case p.has("requirements.txt") == "" && (p.manifest.has("project") || p.has("setup.py") != ""):
		install = " -e ." + install
	}
	if install != "" {
		p.command(Install, "pip install"+install)
	}
}

// uses reports whether the project depends on a tool or configures it.
func (p *pythonProject) uses(tool string, files ...string) bool {
	sections := p.text("setup.cfg") + p.text("tox.ini")
	return slices.Contains(p.requirements, tool) || p.manifest.has("tool", tool) || p.has(files...) != "" ||
		strings.Contains(sections, "["+tool+"]") || strings.Contains(sections, "[tool:"+tool+"]")
}

func (p *pythonProject) tools() {
	ruff := p.uses("ruff", "ruff.toml", ".ruff.toml")
	var done []Purpose
	for _, tool := range []struct {
		purpose Purpose
		line    string
		used    bool
	}{
		{Run, "python manage.py runserver", p.has("manage.py") != "" && p.uses("django")},
		{Test, "pytest", p.uses("pytest", "pytest.ini", "conftest.py") || p.hasIn("tests", "conftest.py") != ""},
		{Test, "python manage.py test", p.has("manage.py") != "" && p.uses("django")},
		{Test, "tox", p.manifest.has("tool", "tox") || strings.Contains(p.text("tox.ini"), "[testenv")},
		{Lint, "ruff check .", ruff},
		{Lint, "flake8", p.uses("flake8", ".flake8")},
		{Typecheck, "mypy", p.manifest.has("tool", "mypy", "files")},
		{Typecheck, "mypy .", p.uses("mypy", "mypy.ini", ".mypy.ini")},
		{Typecheck, "pyright", p.uses("pyright", "pyrightconfig.json")},
		{Format, "black .", p.uses("black")},
		{Format, "ruff format .", ruff},
	} {
		if tool.used && !slices.Contains(done, tool.purpose) {
			p.command(tool.purpose, p.prefix+tool.line)
			done = append(done, tool.purpose)
		}
	}
}
