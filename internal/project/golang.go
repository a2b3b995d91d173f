package project

import (
	"strings"

	"golang.org/x/mod/modfile"
)

func (v *survey) golang() {
	if work, err := modfile.ParseWork("go.work", []byte(v.text("go.work")), nil); err == nil {
		var dirs []string
		for _, use := range work.Use {
			dirs = append(dirs, use.Path)
		}
		// "./..." stops at the edge of a module, so each still needs its own commands.
		covered := v.members
		v.workspace("Go workspace modules", dirs, "go.mod")
		v.members = covered
	}
	mod, err := modfile.ParseLax("go.mod", []byte(v.text("go.mod")), nil)
	if err != nil || mod.Module == nil {
		return
	}
	version := ""
	if mod.Go != nil {
		version = mod.Go.Version
	}
	v.stack("Go", version)
	v.command(Build, "go build ./...")
	v.command(Test, "go test ./...")
	config := v.hasConfig(".golangci")
	if config != "" {
		v.command(Lint, "golangci-lint run")
	} else {
		v.command(Lint, "go vet ./...")
	}
	if strings.Contains(v.text(config), "- gofumpt") {
		v.command(Format, "gofumpt -w .")
	} else {
		v.command(Format, "go fmt ./...")
	}
	if v.hasIn("vendor", "modules.txt") != "" {
		v.convention("Run `go mod vendor` after changing "+v.code("go.mod")+".", "vendor")
	}
	var programs []string
	for _, dir := range v.expand("cmd/*") {
		if v.hasIn(dir, "main.go") != "" && len(programs) < namedMembers {
			programs = append(programs, v.code(dir))
		}
	}
	if len(programs) > 0 {
		v.facts.Layout = append(v.facts.Layout, Note{"Programs: " + strings.Join(programs, ", ") + ".", []string{"cmd/"}})
	}
}
