package memory

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/git"
	"qwenmd-ls/internal/secret"
	"qwenmd-ls/internal/source"
)

// syncMessage is the one that Qwen's own sync uses, so that a history reads the same.
const syncMessage = "chore(memory): sync team memory"

// Synced is what a sync did. Beside an error, it is what was done before that.
type Synced struct {
	Message string   `json:"message"`
	Notes   []string `json:"notes,omitempty"`
	Pulled  int      `json:"pulled"`           // commits
	Commit  string   `json:"commit,omitempty"` // the id of the one that was made
	Pushed  bool     `json:"pushed"`
}

// syncer is one run of a sync. Git changes the disk at most steps, so each
// takes a store of its own from now.
type syncer struct {
	Synced
	*Store
	git    git.Checkout
	folder string // of the team tier, from the root
	branch git.Branch
	ahead  int
}

func (s *syncer) now() *Store { return Open(source.NewSnapshot(), s.settings) }

// Sync fast-forwards the current branch, rebuilds the team index, commits the
// team folder alone and pushes that one commit. It is the only thing here that
// uses the network, and must run only on the user's explicit command.
func (st *Store) Sync(ctx context.Context) (Synced, error) {
	s := &syncer{Store: st, git: git.Checkout{Root: st.root}, folder: source.Rel(st.root, st.Dir(Team))}
	err := s.run(ctx)
	if err == nil {
		return s.Synced, nil
	}
	text := err.Error()
	if s.Pulled > 0 {
		text += " (after pulling " + display.Count(s.Pulled, "commit") + ")"
	}
	// Git and its hooks may quote a file, or a remote's address with its password.
	text = secret.Redact(strings.Join(append([]string{text}, s.Notes...), "\n"))
	if errors.Is(err, ErrRefused) {
		return s.Synced, refuse("%s", text)
	}
	return s.Synced, errors.New(text)
}

func (s *syncer) run(ctx context.Context) error {
	if err := s.checkSharing(); err != nil {
		return err
	}
	if err := s.checkBranch(ctx); err != nil {
		return err
	}
	if err := s.checkSecrets(ctx); err != nil {
		return err
	}
	if s.branch.Upstream != "" {
		if err := s.git.Fetch(ctx, s.branch); err != nil {
			return fmt.Errorf("cannot fetch %s, so nothing was changed: %w", s.branch.Upstream, err)
		}
	}
	commit, err := s.pullAndCommit(ctx)
	if err != nil {
		return err
	}
	if commit != nil && s.branch.Upstream != "" && s.ahead == 0 {
		if err := s.push(ctx, commit); err != nil {
			return err
		}
	}
	s.describe(commit)
	return nil
}

func (s *syncer) checkSharing() error {
	st := s.now()
	sharing := st.TeamSharing()
	switch {
	case sharing.OutsideGit:
		return refuse("%s is not in a git repository, so there is nothing to sync with", s.root)
	case sharing.Link != "":
		return refuse("%s is a link, so Qwen loads no team memory and nothing was synced; make it a real folder", s.Name(sharing.Link))
	}
	var left []string
	for _, f := range sharing.Ignored {
		if f.Path == s.IndexPath(Team) {
			return refuse("git ignores %s (%q at %s:%d), so nothing was synced; `qwenmd-ls explain team-memory-ignored` gives the lines to add",
				s.Name(f.Path), f.Pattern, s.Name(f.File), f.Line)
		}
		if st.snap.Exists(f.Path) {
			left = append(left, s.Name(f.Path))
		}
	}
	if left != nil {
		s.Notes = append(s.Notes, fmt.Sprintf("Skipped %s that git ignores, such as %s; the shared index quotes ignored ones too.", display.Count(len(left), "memory"), left[0]))
	}
	if why := st.WhyDisabled(Team); why != "" {
		s.Notes = append(s.Notes, "Qwen will not read the team memory while "+why+".")
	}
	return nil
}

func (s *syncer) checkBranch(ctx context.Context) (err error) {
	switch s.branch, err = s.git.Branch(ctx); {
	case err != nil:
		return fmt.Errorf("nothing was synced: %w", err)
	case s.branch.Name == "":
		return refuse("skipped the sync: HEAD is detached, so a commit would be on no branch; switch to one first")
	case s.branch.Unfinished != "":
		return refuse("skipped the sync: %s on %s is not finished; see `git status`", s.branch.Unfinished, s.branch.Name)
	}
	return nil
}

// checkSecrets reads every file that the commit would hold, whatever its type.
// Qwen 0.24.4 pushes them unread.
func (s *syncer) checkSecrets(ctx context.Context) error {
	changed, err := s.git.Changed(ctx, s.folder)
	if err != nil {
		return fmt.Errorf("nothing was committed: %w", err)
	}
	snap := source.NewSnapshot()
	for _, name := range changed {
		path := filepath.Join(s.root, name)
		// Of a link, git commits only the name of its target.
		if info, err := snap.Lstat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode()&fs.ModeSymlink != 0 {
			continue
		}
		f, err := snap.Read(path)
		if err != nil {
			return refuse("cannot scan %s for secrets, so nothing was committed: %w", name, err)
		}
		// Without its zero bytes, a token in UTF-16 reads as it does in UTF-8.
		f = source.NewFile(path, strings.ReplaceAll(f.Text, "\x00", ""))
		if found := secret.Find(f.Text); found != nil {
			return refuse("%s:%d holds a secret (%s), so nothing was committed; remove it and sync again", name, f.Line(found[0].Span.Start), found[0].Kind)
		}
		if secret.File(name) || secret.Find(name) != nil {
			return refuse("by its name, %s holds a secret, so nothing was committed; move it out of the team folder", name)
		}
	}
	return nil
}

// pullAndCommit holds the lock, and so does nothing that waits for the network.
func (s *syncer) pullAndCommit(ctx context.Context) (*git.Commit, error) {
	unlock, err := s.Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := s.pull(ctx); err != nil {
		return nil, err
	}
	if err := s.reindex(); err != nil {
		return nil, err
	}
	if err := s.checkSecrets(ctx); err != nil { // the fetch left time for an edit
		return nil, err
	}
	commit, err := s.git.Commit(ctx, s.branch, s.folder, syncMessage)
	if err != nil {
		return nil, refuse("cannot commit the team memory: %w", err)
	}
	return commit, nil
}

func (s *syncer) pull(ctx context.Context) error {
	if err := s.checkBranch(ctx); err != nil || s.branch.Upstream == "" {
		return err
	}
	ahead, behind, err := s.git.Distance(ctx, s.branch)
	if s.ahead = ahead; err != nil || behind == 0 {
		return err
	}
	if ahead > 0 {
		return refuse("skipped the sync: %s has diverged from %s (%d ahead, %d behind); merge or rebase, then sync again", s.branch.Name, s.branch.Upstream, ahead, behind)
	}
	if err = s.git.FastForward(ctx, s.branch); err != nil {
		err = s.retryWithoutIndex(ctx, err)
	}
	if err != nil {
		return refuse("cannot fast-forward %s to %s, so nothing was committed: %w", s.branch.Name, s.branch.Upstream, err)
	}
	s.Pulled, s.branch.Head = behind, s.branch.Tip
	return nil
}

// retryWithoutIndex handles the usual case of two people who each added a
// memory: both changed MEMORY.md, which stops git, and Qwen's sync with it.
// The file is made from the others, so ours can go and be made again.
func (s *syncer) retryWithoutIndex(ctx context.Context, failure error) error {
	name := s.folder + "/" + IndexName
	if changed, _ := s.git.Changed(ctx, name); len(changed) == 0 {
		return failure
	}
	if err := s.reindex(); err != nil { // keeps any hand edits for restore
		return err
	}
	if err := s.git.Unstage(ctx, name); err != nil {
		return err
	}
	if index, err := source.NewSnapshot().Read(s.IndexPath(Team)); err == nil {
		if err := source.Apply(source.Change{source.Remove(index)}, s.root); err != nil {
			return err
		}
	}
	if err := s.git.FastForward(ctx, s.branch); err != nil {
		return errors.Join(err, s.reindex())
	}
	return nil
}

func (s *syncer) reindex() error {
	st := s.now()
	plan, err := st.Reindex(Team)
	if err != nil {
		return err
	}
	s.Notes = append(s.Notes, plan.Notes...)
	return source.Apply(plan.Change, append(st.Roots(), s.root)...)
}

// push undoes a commit that the remote did not take. Left in place, it would
// put the branch ahead, and no later sync would push.
func (s *syncer) push(ctx context.Context, commit *git.Commit) error {
	err := s.git.Push(ctx, s.branch, commit)
	if s.Pushed = err == nil; s.Pushed {
		return nil
	}
	outcome := "the commit was undone, and your files are as they were"
	if err := s.git.Undo(ctx, commit); err != nil {
		s.Commit, outcome = commit.ID, fmt.Sprintf("commit %.7s could not be undone (%v)", commit.ID, err)
	}
	return refuse("the push to %s failed; %s: %w", s.branch.Upstream, outcome, err)
}

func (s *syncer) describe(commit *git.Commit) {
	var done []string
	if s.Pulled > 0 {
		done = append(done, fmt.Sprintf("pulled %s from %s", display.Count(s.Pulled, "commit"), s.branch.Upstream))
	}
	if commit != nil {
		s.Commit = commit.ID
		done = append(done, "committed "+display.Count(len(commit.Files), "file")+" of team memory")
	} else {
		done = append(done, "no team memory to commit")
	}
	switch {
	case s.Pushed:
		done = append(done, "pushed to "+s.branch.Upstream)
	case s.branch.Upstream == "":
		done = append(done, "skipped the pull and the push, as "+s.branch.Name+" has no upstream")
	case s.ahead > 0:
		done = append(done, fmt.Sprintf("skipped the push, as %s was already %s ahead of %s", s.branch.Name, display.Count(s.ahead, "commit"), s.branch.Upstream))
	}
	message := strings.Join(done, "; ")
	s.Message = strings.ToUpper(message[:1]) + message[1:] + "."
}
