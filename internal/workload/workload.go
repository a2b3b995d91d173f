// Package workload writes seeded QWEN.md projects for benchmarks and property tests.
package workload

import (
	"fmt"
	"path"
)

// shapes gives each workload's root file size, imports and packages. A package
// holds an instruction file and nine documents (the first four hold ten), which
// brings the monorepo to 2,000 markdown files, 200 of them instruction files.
var shapes = map[string]struct{ bytes, imports, packages int }{
	"typical":  {8 << 10, 5, 0},
	"large":    {100 << 10, 50, 0},
	"huge":     {1 << 20, 50, 0},
	"monorepo": {8 << 10, 5, 199},
}

// ProbeName returns the name of the file that a ProbeLine misses.
func ProbeName(version int) string { return fmt.Sprintf("gone-%06d", version) }

// ProbeLine names a missing file as both an import and a link, so that every
// server has a finding which quotes the name.
func ProbeLine(version int) string {
	return fmt.Sprintf("Read @docs/%[1]s.md and [the plan](docs/%[1]s.md) first.", ProbeName(version))
}

// Generate returns the files of a workload, keyed by slash-separated path.
func Generate(name string, seed uint64) (map[string]string, error) {
	shape, ok := shapes[name]
	if !ok {
		return nil, fmt.Errorf("unknown workload %q", name)
	}
	p := newProse(seed)
	files := map[string]string{
		".gitignore":   "node_modules/\ndist/\n",
		"package.json": `{"scripts":{"build":"tsc","test":"vitest","lint":"eslint .","check":"tsc --noEmit"}}` + "\n",
	}
	for _, source := range sources {
		files[source] = "export {};\n"
	}
	project := func(dir string, size, docs, imports int, middle string) {
		var refs []string
		for i := range docs {
			doc := fmt.Sprintf("docs/%s-%d.md", p.pick(topics), i)
			files[path.Join(dir, doc)] = p.document(1500+p.IntN(1500), nil, "")
			if i < imports {
				refs = append(refs, doc)
			}
		}
		files[path.Join(dir, "QWEN.md")] = p.document(size, refs, middle)
	}
	project("", shape.bytes, shape.imports, shape.imports, ProbeLine(1))
	for i := range shape.packages {
		docs := 9
		if i < 4 {
			docs++
		}
		project(fmt.Sprintf("packages/%s-%d", p.pick(domains), i), 2000+p.IntN(2000), docs, 2, "")
	}
	return files, nil
}
