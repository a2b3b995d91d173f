package memory

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"qwenmd-ls/internal/settings"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/internal/testenv"
)

// syncClone is one person's clone of a bare repository.
type syncClone struct {
	*testing.T
	root, remote string
}

const (
	syncFolder = ".qwen/team-memory/"
	syncToken  = "gh" + "p_R8kq2Lw9Zx4Tb7Nc1Vm5" + "Hs3Jd6Fg0Py8Ua2E"
)

// syncTeam returns two clones whose branch main holds a README and one memory.
func syncTeam(t *testing.T) (me, mate syncClone) {
	testenv.Home(t)
	t.Setenv("QWEN_CODE_MEMORY_TEAM", "1")
	remote := testenv.Dir(t)
	testenv.Git(t, remote, "init", "-q", "--bare", "-b", "main")
	me, mate = syncClone{t, testenv.Dir(t), remote}, syncClone{t, testenv.Dir(t), remote}
	mate.git("init", "-q", "-b", "main")
	mate.git("remote", "add", "origin", remote)
	mate.remember("base")
	mate.write(syncFolder+IndexName, "- [base](base.md) — About base")
	mate.write("README.md", "one\n")
	mate.commit()
	mate.git("push", "-qu", "origin", "main")
	me.git("clone", "-q", remote, ".")
	return me, mate
}

func (c syncClone) git(args ...string) string { return testenv.Git(c, c.root, args...) }
func (c syncClone) write(name, text string)   { testenv.Write(c, filepath.Join(c.root, name), text) }
func (c syncClone) read(name string) string   { return testenv.Read(c, filepath.Join(c.root, name)) }
func (c syncClone) published() string         { return testenv.Git(c, c.remote, "show-ref") }

func (c syncClone) remember(name string) {
	c.write(syncFolder+name+".md", "---\nname: "+name+"\ndescription: About "+name+"\ntype: project\n---\n")
}

func (c syncClone) commit() {
	c.git("add", "-A")
	c.git("commit", "-qm", "work")
}

func (c syncClone) hook(path, body string) {
	if runtime.GOOS == "windows" {
		c.Skip("needs a shell script")
	}
	testenv.Write(c, path, "#!/bin/sh\n"+body+"\n")
	if err := os.Chmod(path, 0o755); err != nil {
		c.Fatal(err)
	}
}

func (c syncClone) store() *Store {
	s := source.NewSnapshot()
	return Open(s, settings.Load(s, settings.OSEnv(), c.root))
}

func (c syncClone) sync(want string) Synced {
	c.Helper()
	result, err := c.store().Sync(c.Context())
	if err != nil || want != "" && result.Message != want {
		c.Fatalf("got %q, %v; want %q", result.Message, err, want)
	}
	return result
}

// refused requires an error that holds want, and HEAD, the index and the remote as they were.
func (c syncClone) refused(want string) error {
	c.Helper()
	state := func() string {
		return c.git("rev-parse", "HEAD") + c.git("ls-files", "--stage") + c.git("stash", "list") + c.published()
	}
	before := state()
	_, err := c.store().Sync(c.Context())
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), syncToken[4:]) {
		c.Fatalf("got %v, want %q", err, want)
	}
	c.equal(state(), before)
	return err
}

func (c syncClone) equal(got, want string) {
	c.Helper()
	if got != want {
		c.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSyncPublishesTheTeamFolderAlone(t *testing.T) {
	me, mate := syncTeam(t)
	me.sync("No team memory to commit.")
	me.git("branch", "private")
	me.git("tag", "-am", "private", "v0")
	me.git("config", "push.followTags", "true")
	me.git("config", "push.default", "matching")
	me.write("staged.txt", "x")
	me.git("add", "staged.txt")
	me.write("README.md", "unstaged\n")
	me.write(".qwen/QWEN.local.md", "mine")
	me.remember("-规范")
	t.Setenv("GIT_INDEX_FILE", filepath.Join(testenv.Dir(t), "index")) // as inside a hook
	result := me.sync("Committed 2 files of team memory; pushed to origin/main.")
	_ = os.Unsetenv("GIT_INDEX_FILE")
	me.equal(me.published(), result.Commit+" refs/heads/main")
	me.equal(me.git("status", "--porcelain"), " M README.md\nA  staged.txt\n?? .qwen/QWEN.local.md")
	me.equal(me.git("rev-parse", "origin/main"), result.Commit)
	mate.sync("Pulled 1 commit from origin/main; no team memory to commit.")
	mate.equal(mate.read(syncFolder+IndexName), me.store().Index(Team))
}

func TestSyncWhenBothAddedAMemory(t *testing.T) {
	for _, staged := range []bool{false, true} {
		me, mate := syncTeam(t)
		mate.remember("theirs")
		mate.sync("")
		me.remember("mine")
		me.write(syncFolder+IndexName, me.store().Index(Team)+"\nA line typed by hand")
		if staged {
			me.git("add", ".")
		}
		me.sync("Pulled 1 commit from origin/main; committed 2 files of team memory; pushed to origin/main.")
		me.equal(testenv.Git(t, me.remote, "show", "main:"+syncFolder+IndexName),
			"- [base](base.md) — About base\n- [mine](mine.md) — About mine\n- [theirs](theirs.md) — About theirs")
		me.equal(me.git("status", "--porcelain"), "")
		if removals, _ := me.store().Removals(); len(removals) != 1 || !strings.Contains(removals[0].Files[0].content(), "by hand") {
			t.Error("the hand edit cannot be restored")
		}
	}
}

func TestSyncSharesARemoval(t *testing.T) {
	me, _ := syncTeam(t)
	me.git("rm", "-rq", ".qwen")
	me.sync("Committed 2 files of team memory; pushed to origin/main.")
	me.equal(testenv.Git(t, me.remote, "ls-tree", "-r", "--name-only", "main"), "README.md")
	me.sync("No team memory to commit.")
}

func TestSyncOfTrackedFilesInAnIgnoredFolder(t *testing.T) {
	me, _ := syncTeam(t)
	me.write(".git/info/exclude", ".qwen/\n")
	me.write(syncFolder+"base.md", me.read(syncFolder+"base.md")+"More.\n")
	me.sync("Committed 1 file of team memory; pushed to origin/main.")
}

func TestSyncCommitsButDoesNotPush(t *testing.T) {
	me, _ := syncTeam(t)
	before := me.published()
	me.write("wip.txt", "x")
	me.commit()
	me.remember("a")
	me.sync("Committed 2 files of team memory; skipped the push, as main was already 1 commit ahead of origin/main.")
	me.git("switch", "-qc", "topic")
	me.remember("b")
	me.sync("Committed 2 files of team memory; skipped the pull and the push, as topic has no upstream.")
	me.git("switch", "-q", "--orphan", "unborn")
	me.remember("c")
	me.sync("Committed 2 files of team memory; skipped the pull and the push, as unborn has no upstream.")
	me.equal(me.published(), before)
}

func TestSyncRefusals(t *testing.T) {
	for want, prepare := range map[string]func(me, mate syncClone){
		"has diverged from origin/main (1 ahead, 1 behind)": func(me, mate syncClone) {
			mate.remember("theirs")
			mate.sync("")
			me.git("commit", "-q", "--allow-empty", "-m", "work")
		},
		"HEAD is detached": func(me, _ syncClone) { me.git("switch", "-q", "--detach") },
		"a merge on main is not finished": func(me, mate syncClone) {
			mate.write("README.md", "two\n")
			mate.commit()
			me.git("fetch", "-q", mate.root)
			me.git("merge", "--no-ff", "--no-commit", "FETCH_HEAD")
		},
		"new.md:2 holds a secret (GitHub token)": func(me, _ syncClone) { me.write(syncFolder+"new.md", "x\n"+syncToken) },
		"notes.txt:1 holds a secret": func(me, _ syncClone) {
			me.write(syncFolder+"notes.txt", strings.Join(strings.Split(syncToken, ""), "\x00"))
		},
		"by its name, .qwen/team-memory/.env": func(me, _ syncClone) { me.write(syncFolder+".env", "A=b") },
		"cannot scan .qwen/team-memory/big":   func(me, _ syncClone) { me.write(syncFolder+"big", strings.Repeat("a", source.MaxFileSize+1)) },
		"git ignores .qwen/team-memory/MEMORY.md": func(me, _ syncClone) {
			me.git("rm", "-rq", "--cached", ".qwen")
			me.write(".gitignore", ".qwen/\n")
		},
		".qwen is a link": func(me, _ syncClone) {
			me.git("mv", ".qwen", "real")
			if err := os.Symlink("real", filepath.Join(me.root, ".qwen")); err != nil {
				me.Skip(err)
			}
		},
	} {
		t.Run(want, func(t *testing.T) {
			me, mate := syncTeam(t)
			me.remember("mine")
			prepare(me, mate)
			before := me.git("status", "--porcelain", "--ignored")
			if err := me.refused(want); !errors.Is(err, ErrRefused) {
				t.Errorf("%v is no refusal", err)
			}
			me.equal(me.git("status", "--porcelain", "--ignored"), before)
		})
	}
}

func TestSyncNeverOverwritesLocalWork(t *testing.T) {
	for _, name := range []string{"README.md", syncFolder + "base.md", "ignored.txt"} {
		me, mate := syncTeam(t)
		mate.write(name, "theirs\n")
		mate.commit()
		mate.git("push", "-q")
		me.git("config", "merge.autoStash", "true")
		me.write(".git/info/exclude", "ignored.txt\n")
		me.write(name, "mine\n")
		me.write(syncFolder+IndexName, "")
		_ = me.refused("cannot fast-forward main to origin/main")
		me.equal(me.read(name), "mine\n")
		me.equal(me.read(syncFolder+IndexName), me.store().Index(Team))
	}
}

func TestSyncUndoesACommitThatIsTurnedDown(t *testing.T) {
	for want, hook := range map[string][2]string{
		"the commit was undone, and your files are as they were: remote: protected": {"pre-receive", "echo protected " + syncToken + " >&2; exit 1"},
		"cannot commit the team memory: lint failed":                                {"pre-commit", "echo lint failed >&2; exit 1"},
		"a hook added README.md to the commit":                                      {"pre-commit", "git add README.md"},
	} {
		me, _ := syncTeam(t)
		path := filepath.Join(me.root, ".git", "hooks", hook[0])
		if hook[0] == "pre-receive" {
			path = filepath.Join(me.remote, "hooks", hook[0])
		}
		me.hook(path, hook[1])
		me.write("staged.txt", "x")
		me.remember("staged")
		me.git("add", ".")
		me.write("README.md", "unstaged\n")
		me.remember("mine")
		_ = me.refused(want)
		me.hook(path, "")
		me.sync("Committed 3 files of team memory; pushed to origin/main.")
	}
}

func TestSyncLosesARaceCleanly(t *testing.T) {
	me, mate := syncTeam(t)
	mate.remember("theirs")
	mate.commit()
	hook := filepath.Join(me.root, ".git", "hooks", "post-commit")
	me.hook(hook, "unset GIT_DIR GIT_INDEX_FILE; git -C '"+mate.root+"' push -q")
	me.remember("mine")
	if _, err := me.store().Sync(t.Context()); !errors.Is(err, ErrRefused) {
		t.Fatal(err)
	}
	me.equal(me.published(), mate.git("rev-parse", "HEAD")+" refs/heads/main")
	me.hook(hook, "")
	me.sync("Pulled 1 commit from origin/main; committed 2 files of team memory; pushed to origin/main.")
}

func TestSyncWithoutARemoteOrARepository(t *testing.T) {
	me, _ := syncTeam(t)
	me.remember("mine")
	me.git("remote", "set-url", "origin", filepath.Join(me.root, "gone"))
	_ = me.refused("cannot fetch origin/main, so nothing was changed")
	if _, err := (syncClone{T: t, root: testenv.Dir(t)}).store().Sync(t.Context()); !errors.Is(err, ErrRefused) {
		t.Errorf("outside git: %v", err)
	}
}

func TestSyncSaysWhatNobodyWillRead(t *testing.T) {
	me, _ := syncTeam(t)
	t.Setenv("QWEN_CODE_MEMORY_TEAM", "0")
	me.write(".git/info/exclude", "draft.md\n")
	me.remember("draft")
	me.equal(strings.Join(me.sync("").Notes, "\n"), "Skipped 1 memory that git ignores, such as .qwen/team-memory/draft.md; the shared index quotes ignored ones too.\n"+
		"Qwen will not read the team memory while QWEN_CODE_MEMORY_TEAM is 0.")
}
