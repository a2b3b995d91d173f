package workload

import (
	"maps"
	"path"
	"strings"
	"testing"
)

func TestWorkloadsHaveTheirShapeAndRepeat(t *testing.T) {
	for name, shape := range shapes {
		files, err := Generate(name, 1)
		if err != nil {
			t.Fatal(err)
		}
		if again, _ := Generate(name, 1); !maps.Equal(files, again) {
			t.Errorf("%s: same seed, different files", name)
		}
		root := files["QWEN.md"]
		if len(root) < shape.bytes || len(root) > shape.bytes+2048 {
			t.Errorf("%s: root file has %d bytes", name, len(root))
		}
		if n := strings.Count(root, "@docs/"); n != shape.imports+1 || !strings.Contains(root, ProbeLine(1)) {
			t.Errorf("%s: %d imports, want %d and the probe", name, n, shape.imports)
		}
		count := map[string]int{}
		for file := range files {
			count[path.Ext(file)]++
			count[path.Base(file)]++
		}
		if name == "monorepo" && (count[".md"] != 2000 || count["QWEN.md"] != 200) {
			t.Errorf("monorepo: %d markdown files, %d QWEN.md", count[".md"], count["QWEN.md"])
		}
	}
}
