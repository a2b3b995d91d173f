package memory

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/internal/settings"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/internal/testenv"
	"qwenmd-ls/resolve"
)

// site is a folder with a home in "home" and a repository in "proj".
type site struct {
	*testing.T
	top string
}

func newSite(t *testing.T, archive string) site {
	testenv.Home(t)
	s := site{t, testenv.Tree(t, archive)}
	for name, value := range testenv.Vars(s.path("home")) {
		t.Setenv(name, value)
	}
	must(t, os.MkdirAll(s.path("home"), 0o755))
	testenv.Git(t, s.top, "init", "-q", "proj")
	return s
}

func (s site) path(name string) string { return filepath.Join(s.top, name) }
func (s site) read(name string) string { return testenv.Read(s, s.path(name)) }

func (s site) link(name, target string) {
	must(s, os.MkdirAll(filepath.Dir(s.path(name)), 0o755))
	must(s, os.Symlink(s.path(target), s.path(name)))
}

func (s site) store() *Store {
	snap := source.NewSnapshot()
	return Open(snap, settings.Load(snap, settings.OSEnv(), s.path("proj")))
}

func (s site) apply(plan Plan, err error) error {
	if st := s.store(); err == nil {
		err = source.Apply(plan.Change, append(st.Roots(), st.Root())...)
	}
	return err
}

func (s site) remember(to, text string) error {
	return s.apply(s.store().Remember(s.session(), Request{Text: text, To: to}))
}

func (s site) session() Session {
	return Session{resolve.Load(source.NewSnapshot(), settings.OSEnv(), s.path("proj")), instruction.Builtin()}
}

func (s site) forget(text string) {
	st := s.store()
	matches, _, err := st.Search(text, Tiers[:]...)
	must(s, err)
	must(s, s.apply(st.Forget(matches)))
}

// holding returns the files that have text, from the top folder.
func (s site) holding(text string) (names []string) {
	must(s, filepath.WalkDir(s.top, func(path string, e fs.DirEntry, err error) error {
		if err == nil && e.Type().IsRegular() && strings.Contains(testenv.Read(s, path), text) {
			names = append(names, source.Rel(s.top, path))
		}
		return err
	}))
	return names
}

func topicText(body string) string { return "---\ntype: project\n---\n" + body + "\n" }
