package source

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Why a change is refused.
var (
	ErrChanged = errors.New("the file changed since it was read; nothing was written")
	ErrOutside = errors.New("it leads outside the project and Qwen's folders; nothing was written")
	// ErrReadOnly is ours to check: replacing a file needs only a writable folder.
	ErrReadOnly = errors.New("the file is read-only; nothing was written")
	ErrDangling = errors.New("it is a link to a file that does not exist; nothing was written")
)

// step puts one path into a new state.
type step struct {
	path          string // with links resolved
	before, after state
	private       bool
	staged        string // a temporary file that holds after
}

// state is what a path holds: nothing, a file or a link.
type state struct {
	exists  bool
	text    string
	link    string
	mode    fs.FileMode // 0 leaves it to the umask
	modTime time.Time
}

// Apply carries out change on disk. Every file is written in full beside its
// place before the first is put there, each replacement is atomic, and a
// failure undoes the earlier ones. Links are followed, but nothing is written
// outside roots or inside a .git folder.
func Apply(change Change, roots ...string) (err error) {
	steps, err := plan(change, roots)
	if err != nil {
		return err
	}
	var made []string // folders and temporary files, in order of creation
	defer func() {
		if err != nil {
			for _, path := range slices.Backward(made) {
				_ = os.Remove(path) // fails for a folder that another writer now uses
			}
		}
	}()
	for _, s := range steps {
		if err := s.stage(&made); err != nil {
			return failure(s.path, err)
		}
	}
	for i, s := range steps {
		if err := s.commit(); err != nil {
			return errors.Join(failure(s.path, err), undo(steps[:i]))
		}
	}
	return nil
}

// failure names the file that was meant rather than a temporary one.
func failure(path string, err error) error {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func plan(change Change, roots []string) ([]*step, error) {
	disk := NewSnapshot()
	var steps []*step
	taken := map[string]bool{}
	// add starts a step that leaves nothing at path, if path still holds base.
	add := func(path string, base *File, follow bool) (*step, error) {
		resolved := filepath.Join(disk.RealDir(filepath.Dir(path)), filepath.Base(path))
		if target, err := disk.RealPath(path); follow && err == nil {
			resolved = target
		}
		before, err := stateOf(resolved)
		switch {
		case !allowed(disk, resolved, roots):
			err = ErrOutside
		case err != nil:
		case taken[resolved]:
			err = errors.New("the change names it twice")
		case follow && before.link != "" && !disk.Exists(path):
			err = ErrDangling
		case base == nil && before.exists && (follow || before.link == ""):
			err = fs.ErrExist
		case base != nil && (!before.exists || before.text != base.Text):
			err = ErrChanged
		case before.exists && before.link == "" && before.mode&0o200 == 0:
			err = ErrReadOnly
		}
		if err != nil {
			return nil, failure(path, err)
		}
		taken[resolved] = true
		steps = append(steps, &step{path: resolved, before: before})
		return steps[len(steps)-1], nil
	}
	for _, op := range change {
		text, err := op.After()
		if err != nil {
			return nil, err
		}
		var written *step
		switch {
		case op.Remove:
			_, err = add(op.Path, op.Base, false)
		case op.MoveTo == "":
			written, err = add(op.Path, op.Base, !op.ReplaceLink)
		default: // the destination comes first, so that a crash loses nothing
			if written, err = add(op.MoveTo, nil, true); err == nil {
				_, err = add(op.Path, op.Base, false)
			}
		}
		if err != nil {
			return nil, err
		}
		if written != nil {
			written.private = op.Private
			written.after = state{exists: true, text: text, mode: steps[len(steps)-1].before.mode, modTime: op.ModTime}
		}
	}
	return steps, nil
}

func allowed(disk *Snapshot, path string, roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		root = disk.RealDir(root)
		return Within(root, path) && !slices.Contains(strings.Split(strings.ToLower(Rel(root, path)), "/"), ".git")
	})
}

// stateOf reads what path holds now. The text of a link is its target's.
func stateOf(path string) (state, error) {
	e := &entry{path: path}
	info, err := e.lstat()
	if errors.Is(err, fs.ErrNotExist) {
		return state{}, nil
	}
	if err != nil {
		return state{}, err
	}
	now := state{exists: true, mode: info.Mode().Perm(), modTime: info.ModTime()}
	f, err := e.read()
	if err == nil {
		now.text = f.Text
	}
	if isLink(info) {
		now.mode = 0
		now.link, err = os.Readlink(path)
	}
	return now, err
}

// stage writes the new content to a temporary file beside its place.
func (s *step) stage(made *[]string) error {
	if !s.after.exists {
		return nil
	}
	perm := fs.FileMode(0o777)
	if s.private {
		perm = 0o700
	}
	dir := filepath.Dir(s.path)
	if err := makeDirs(dir, perm, made); err != nil {
		return err
	}
	s.staged = filepath.Join(dir, ".qwenmd-"+rand.Text()+".tmp")
	*made = append(*made, s.staged)
	if s.after.link != "" {
		return os.Symlink(s.after.link, s.staged)
	}
	file, err := os.OpenFile(s.staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm&0o666)
	if err != nil {
		return err
	}
	if s.after.mode != 0 {
		_ = file.Chmod(s.after.mode) // some file systems have no modes
	}
	_, err = file.WriteString(s.after.text)
	return errors.Join(err, file.Sync(), file.Close(), os.Chtimes(s.staged, time.Time{}, s.after.modTime))
}

func makeDirs(dir string, perm fs.FileMode, made *[]string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := makeDirs(filepath.Dir(dir), perm, made); err != nil {
		return err
	}
	err := os.Mkdir(dir, perm)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	*made = append(*made, dir)
	return err
}

func (s *step) commit() error {
	// Staging waits for the disk, which is time enough for someone to save.
	now, err := stateOf(s.path)
	switch {
	case err != nil:
		return err
	case now.exists != s.before.exists || now.link == "" && now.text != s.before.text:
		return ErrChanged
	case s.after.exists:
		return os.Rename(s.staged, s.path)
	default:
		return os.Remove(s.path)
	}
}

// undo restores what committed steps replaced. It stops at the first failure,
// so that a moved text is never removed from its only place.
func undo(steps []*step) error {
	for _, s := range slices.Backward(steps) {
		back := &step{path: s.path, before: s.after, after: s.before}
		err := back.stage(new([]string))
		if err == nil {
			err = back.commit()
		}
		if err != nil {
			_ = os.Remove(back.staged)
			return fmt.Errorf("%s was changed and could not be restored: %w", s.path, err)
		}
	}
	return nil
}
