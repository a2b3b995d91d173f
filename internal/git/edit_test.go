package git

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/internal/testenv"
)

func TestIgnoreOp(t *testing.T) {
	testenv.Home(t)
	const local = ".qwen/QWEN.local.md"
	for _, c := range []struct{ name, holder, before, after string }{
		{local, ".gitignore", "", local + "\n"},
		{local, ".gitignore", "a\r\nb", "a\r\nb\r\n" + local + "\r\n"},
		{local, ".gitignore", "!*.md\n", "!*.md\n" + local + "\n"},
		{local, ".qwen/.gitignore", "!*.md\n", "!*.md\n/QWEN.local.md\n"},
		{"#a [1].md", ".gitignore", "", `/\#a\ \[1].md` + "\n"},
	} {
		root := repository(t, "")
		if c.before != "" {
			testenv.Write(t, filepath.Join(root, c.holder), c.before)
		}
		op, err := IgnoreOp(source.NewSnapshot(), root, filepath.Join(root, c.name))
		if err == nil {
			err = source.Apply(source.Change{op}, root)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got := testenv.Read(t, filepath.Join(root, c.holder)); got != c.after || statusOf(source.NewSnapshot(), root, c.name) != Ignored {
			t.Errorf("%q became %q, want %q and the file ignored", c.before, got, c.after)
		}
	}
}

func TestIgnoreOpRefusesAFileThatGitWouldNotRead(t *testing.T) {
	testenv.Home(t)
	wide, linked := repository(t, "-- .gitignore --\n\xff\xfea\x00\n"), repository(t, "-- rules --\n")
	link(t, "rules", filepath.Join(linked, ignoreName))
	for root, want := range map[string]string{wide: "UTF-16", linked: "is a link"} {
		if _, err := IgnoreOp(source.NewSnapshot(), root, filepath.Join(root, "a")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

const teamTree = `
-- .qwen/team-memory/MEMORY.md --
-- .qwen/team-memory/feedback/style.md --
-- .qwen/settings.json --
-- .qwen/QWEN.local.md --
-- .qwen/.env --
-- .qwen/rules/go.md --
-- .qwen/tmp/team-memory/a.md --
-- .qwen/team-memory-old/a.md --
-- pkg/.qwen/settings.json --
-- pkg/.qwen/team-memory/a.md --
-- team-memory/a.md --
-- feedback/a.md --
-- README.md --
-- .env --
`

// checkInclusion sets up rules (file, text, …) and compares what git would add
// before and after the change. It returns the root's .gitignore.
func checkInclusion(t *testing.T, home, root string, rules ...string) string {
	t.Helper()
	places := map[string]string{
		"root": filepath.Join(root, ignoreName), "qwen": filepath.Join(root, ".qwen", ignoreName),
		"team": filepath.Join(root, ".qwen", "team-memory", ignoreName), "deep": filepath.Join(root, ".qwen", "team-memory", "feedback", ignoreName),
		"exclude": filepath.Join(root, ".git", "info", "exclude"), "global": filepath.Join(home, ".config", "git", "ignore"),
	}
	for _, file := range places {
		testenv.Write(t, file, "")
	}
	for i := 0; i < len(rules); i += 2 {
		testenv.Write(t, places[rules[i]], rules[i+1])
	}
	visible := func() (team, others string) {
		for line := range strings.Lines(testenv.Git(t, root, "ls-files", "--others", "--exclude-standard") + "\n") {
			if !strings.HasPrefix(line, ".qwen/team-memory/") {
				others += strings.TrimPrefix(line, "\n")
			} else if strings.HasSuffix(line, ".md\n") {
				team += line
			}
		}
		return team, others
	}
	_, before := visible()
	dir := filepath.Join(root, ".qwen", "team-memory")
	change, err := IncludeChange(source.NewSnapshot(), root, dir, []string{filepath.Join(dir, "MEMORY.md"), filepath.Join(dir, "feedback", "style.md")})
	if err == nil {
		err = source.Apply(change, root)
	}
	if err != nil {
		t.Fatalf("%q: %v", rules, err)
	}
	if team, after := visible(); strings.Count(team, "\n") != 2 || after != before {
		t.Errorf("with %q, git shares:\n%sother files before:\n%safter:\n%s", rules, team, before, after)
	}
	return testenv.Read(t, places["root"])
}

var ignoreForms = strings.Fields(`.qwen .qwen/ /.qwen /.qwen/ .qwen/* .qwen/** .qwen/**/* .qwen/*/ **/.qwen/ **/.qwen/** .* .q* * */ /* *.md
	team-memory team-memory/ .qwen/team-memory/ .qwen/team-memory/* feedback/ MEMORY.md [Mm]EMORY.* style.*`)

func TestIncludeChangeForEveryFormOfIgnore(t *testing.T) {
	home := testenv.Home(t)
	root := repository(t, teamTree)
	for _, form := range ignoreForms {
		for _, place := range []string{"root", "global", "qwen"} {
			checkInclusion(t, home, root, place, form+"\n")
		}
	}
	for before, added := range map[string]string{
		".qwen/\n":                        "!/.qwen/\n/.qwen/*\n!/.qwen/team-memory/\n!/.qwen/team-memory/**\n",
		".qwen/*\n!.qwen/settings.json\n": "!/.qwen/team-memory/\n!/.qwen/team-memory/**\n",
		"a\r\n\r\n*.md":                   "\r\n!/.qwen/team-memory/\r\n!/.qwen/team-memory/**\r\n",
	} {
		if got := checkInclusion(t, home, root, "root", before); got != before+added {
			t.Errorf("%q became %q", before, got)
		}
	}
	checkInclusion(t, home, root, "root", ".qwen/\n!.qwen/settings.json\n", "qwen", "!rules/\n!.env\n")
}

func TestIncludeChangeForMixedRules(t *testing.T) {
	home := testenv.Home(t)
	root := repository(t, teamTree)
	random := rand.New(rand.NewPCG(3, 4))
	for range 80 {
		var rules []string
		for _, place := range []string{"root", "qwen", "team", "deep", "exclude", "global"} {
			text := ""
			for range random.IntN(3) {
				text += []string{"", "", "!"}[random.IntN(3)] + ignoreForms[random.IntN(len(ignoreForms))] + "\n"
			}
			rules = append(rules, place, text)
		}
		checkInclusion(t, home, root, rules...)
	}
}
