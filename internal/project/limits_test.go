package project

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/internal/testenv"
)

func TestALimitedNumberOfPartsIsDescribed(t *testing.T) {
	root := testenv.Dir(t)
	for i := range MaxParts + 1 {
		testenv.Write(t, filepath.Join(root, fmt.Sprint("part", i), "package.json"), `{"scripts": {"test": "jest"}}`)
	}
	dirs := map[string]bool{}
	for _, c := range Read(source.NewSnapshot(), root).Commands {
		dirs[c.Dir] = true
	}
	if len(dirs) != MaxParts || dirs[fmt.Sprint("part", MaxParts)] {
		t.Errorf("commands run in %v", dirs)
	}
}

// workflowChecks returns what is found in workflows of a given size, each of
// which has a check of its own.
func workflowChecks(t *testing.T, count, size int) []string {
	root := testenv.Tree(t, "-- go.mod --\nmodule shop\n")
	for i := range count {
		text := fmt.Sprintf("on: push\njobs:\n  a:\n    steps:\n      - run: go test -count=%d ./...\n#", i+1)
		testenv.Write(t, filepath.Join(root, ".github", "workflows", fmt.Sprint(i, ".yml")), text+strings.Repeat("x", size-len(text)))
	}
	return Read(source.NewSnapshot(), root).Checks
}

func TestALimitedNumberOfChecksIsTaken(t *testing.T) {
	if got := workflowChecks(t, MaxChecks+1, 100); len(got) != MaxChecks || !slices.Contains(got, "go test -count=1 ./...") {
		t.Errorf("got %q", got)
	}
}

func TestALimitedAmountOfWorkflowsIsRead(t *testing.T) {
	const fitting = maxWorkflowText / MaxConfig
	if got := workflowChecks(t, fitting+1, MaxConfig); len(got) != fitting {
		t.Errorf("got %q", got)
	}
}
