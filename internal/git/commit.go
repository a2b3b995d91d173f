package git

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// only returns the pathspec for one file or folder, given from the root with slashes.
func only(name string) string { return ":(literal)" + name }

// Changed lists the files at or below name that differ from HEAD, staged or
// not, and those that are neither tracked nor ignored.
func (c Checkout) Changed(ctx context.Context, name string) ([]string, error) {
	out, err := c.git(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", only(name))
	files := fields(out)
	for i, entry := range files {
		files[i] = entry[len("XY "):]
	}
	return files, err
}

// Unstage makes the index agree with HEAD about name.
func (c Checkout) Unstage(ctx context.Context, name string) error {
	_, err := c.git(ctx, "reset", "--quiet", "--", only(name))
	return err
}

// Commit is a commit of one folder, with what it takes to undo it.
type Commit struct {
	ID    string
	Files []string // from the root

	ref, parent, folder string
	staged              string // the folder's entries in the index beforehand
}

// Commit commits the folder as it is on disk, and leaves all other staged work
// staged. It returns nil if the folder is as in HEAD. A failure changes nothing.
func (c Checkout) Commit(ctx context.Context, b Branch, folder, message string) (*Commit, error) {
	if changed, err := c.Changed(ctx, folder); len(changed) == 0 {
		return nil, err
	}
	staged, err := c.git(ctx, "ls-files", "--stage", "-z", "--", only(folder))
	if err != nil {
		return nil, err
	}
	commit := &Commit{ref: b.ref, parent: b.Head, folder: folder, staged: staged}
	if err := c.record(ctx, commit, message); err != nil || commit.ID == "" {
		return nil, errors.Join(err, c.Undo(ctx, commit))
	}
	return commit, nil
}

func (c Checkout) record(ctx context.Context, commit *Commit, message string) error {
	folder := only(commit.folder)
	// "git add" fails for a folder that is gone, or that is ignored yet holds tracked files.
	work, err := c.git(ctx, "ls-files", "-z", "--modified", "--others", "--exclude-standard", "--", folder)
	if err == nil {
		_, err = c.feed(ctx, work, "update-index", "--add", "--remove", "--replace", "-z", "--stdin")
	}
	if err != nil {
		return err
	}
	if _, err := c.git(ctx, "diff", "--cached", "--quiet", "--no-ext-diff", "--", folder); !saidNo(err) {
		return err // what was staged has been taken back on disk
	}
	if _, err := c.git(ctx, "commit", "--quiet", "--only", "--message", message, "--", folder); err != nil {
		return err
	}
	// From here on there is a commit, which a cancelled run must be able to undo.
	ctx = context.WithoutCancel(ctx)
	out, err := c.git(ctx, "rev-list", "--parents", "--max-count=1", commit.ref, "--")
	if err != nil {
		return err
	}
	id, parent, _ := strings.Cut(out, " ")
	if parent != commit.parent {
		commit.folder = "" // the index now belongs to commits that are not ours to undo
		return errors.New("another commit was made at the same time; both stay local")
	}
	commit.ID = id
	out, err = c.git(ctx, "diff-tree", "-r", "-z", "--root", "--no-commit-id", "--name-only", id, "--")
	commit.Files = fields(out)
	for _, file := range commit.Files {
		if !strings.HasPrefix(file, commit.folder+"/") {
			return fmt.Errorf("a hook added %s to the commit", file)
		}
	}
	return err
}

// Undo takes back a commit that is still its branch's newest, and stages what
// was staged before it. Files on disk stay as they are.
func (c Checkout) Undo(ctx context.Context, commit *Commit) error {
	if commit.folder == "" {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	var err error
	switch {
	case commit.ID != "" && commit.parent == "":
		_, err = c.git(ctx, "update-ref", "-d", commit.ref, commit.ID)
	case commit.ID != "":
		_, err = c.git(ctx, "update-ref", "-m", "qwenmd-ls: undo sync", commit.ref, commit.parent, commit.ID)
	}
	if err == nil {
		_, err = c.git(ctx, "rm", "--cached", "-r", "--force", "--quiet", "--ignore-unmatch", "--", only(commit.folder))
	}
	if err == nil {
		_, err = c.feed(ctx, commit.staged, "update-index", "-z", "--index-info")
	}
	return err
}
