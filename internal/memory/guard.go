package memory

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"qwenmd-ls/internal/git"
	"qwenmd-ls/internal/project"
	"qwenmd-ls/internal/secret"
	"qwenmd-ls/internal/source"
)

// ErrRefused marks a request that was understood, and turned down.
var ErrRefused = errors.New("refused")

type refusal struct{ error }

func (r refusal) Unwrap() error      { return r.error }
func (refusal) Is(target error) bool { return target == ErrRefused }

func refuse(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

// refuseSecret guards text on its way to a file that others can read.
func refuseSecret(text, what, destination string) error {
	if found := secret.Find(text); len(found) > 0 {
		return refuse("%s holds a secret (%s), and %s is shared through git; nothing was written", what, found[0].Kind, destination)
	}
	return nil
}

// Name returns how messages spell path: from the project's root, else from "~".
func (st *Store) Name(path string) string {
	switch home := st.settings.Home; {
	case source.Within(st.root, path) && !source.Within(st.root, home):
		return source.Rel(st.root, path)
	case source.Within(home, path):
		return "~/" + source.Rel(home, path)
	}
	return path
}

// refuseLink guards a path of the project, where a clone can have put a link.
func (st *Store) refuseLink(path string) error {
	if target := st.snap.RealDir(path); target != path {
		return refuse("%s leads through a link to %s; nothing was written. Replace the link with a real file or folder", st.Name(path), target)
	}
	return nil
}

// guardTier checks that a tier may be written. If it is private yet lies in the
// project, it returns the change that keeps it out of git.
func (st *Store) guardTier(t Tier) (source.Change, error) {
	dir := st.dirs[t]
	switch {
	case t == Team:
		return nil, st.refuseLink(dir)
	case !st.redirected(t):
		return nil, nil
	case !source.Within(st.root, dir) || source.Within(st.dirs[Team], dir):
		return nil, refuse("this project's settings or .env move the %s memory to %s; nothing was written. If you want it there, set QWEN_RUNTIME_DIR yourself", t, dir)
	}
	if err := st.refuseLink(dir); err != nil {
		return nil, err
	}
	if tracked, _ := git.Tracked(st.snap, st.root, dir); tracked {
		return nil, refuse("git tracks %s, so the %s memory would not stay private; nothing was written. Untrack it with `git rm -r --cached`", st.Name(dir), t)
	}
	return st.ignoreAll(dir)
}

// ignoreAll plans a .gitignore that hides all of the folder it is in. No other
// rule can overrule its last line.
func (st *Store) ignoreAll(dir string) (source.Change, error) {
	path := filepath.Join(dir, ".gitignore")
	if st.snap.RealDir(path) != filepath.Join(st.snap.RealDir(dir), ".gitignore") {
		return nil, st.refuseLink(path)
	}
	if f, err := st.snap.Read(path); err == nil && strings.HasSuffix("\n"+strings.TrimRight(f.Text, "\r\n"), "\n*") {
		return nil, nil
	}
	op, err := source.Append(st.snap, path, "*")
	op.Private = true
	return source.Change{op}, err
}

// ignored reports whether git's rules ignore a path of the project.
func (st *Store) ignored(path string) bool {
	if status := git.Ignore(st.snap, st.root, path)[path]; status != git.Unknown {
		return status == git.Ignored
	}
	return project.Ignored(st.snap, st.root, source.Rel(st.root, path))
}

// guardOp keeps a write from leaving a tier that lies in the project.
func (st *Store) guardOp(t Tier, op source.Op) error {
	if t != Team && !st.redirected(t) {
		return nil
	}
	if op.Remove || op.MoveTo != "" { // a link itself may go
		if err := st.refuseLink(filepath.Dir(op.Path)); err != nil || op.Remove {
			return err
		}
	}
	return st.refuseLink(op.Destination())
}

// linksOut reports whether a team file is a link to a file outside the project,
// whose text may never be copied in: not into the index, and not by restore.
func (st *Store) linksOut(t Tier, path string) bool {
	return t == Team && !source.Within(st.root, st.snap.RealDir(path))
}

// guardTeamIndex keeps the shared index from repeating what is not shared.
func (st *Store) guardTeamIndex(topics []*Topic) error {
	for _, topic := range topics[:min(len(topics), MaxIndexLines)] {
		if st.linksOut(Team, topic.Path) {
			return refuse("%s leads outside the project, and the shared index would quote it; nothing was written. Remove the link", st.Name(topic.Path))
		}
		if err := refuseSecret(topic.Name+"\n"+topic.Description, "the header of "+st.Name(topic.Path), "the team's index"); err != nil {
			return err
		}
	}
	return nil
}
