package editors

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"qwenmd-ls/internal/testenv"
)

// terminal is a program in a tmux server of its own.
type terminal struct {
	t         *testing.T
	tmux, dir string
}

func newTerminal(t *testing.T, dir string, command ...string) terminal {
	t.Helper()
	// The socket's name is relative, since a socket path may hold only about 100 bytes.
	term := terminal{t, testenv.Tool(t, "tmux"), testenv.Dir(t)}
	term.run(append([]string{"-u", "new-session", "-d", "-x", "160", "-y", "40", "-c", dir}, command...)...)
	t.Cleanup(func() {
		kill := exec.Command(term.tmux, "-S", "socket", "kill-server")
		kill.Dir = term.dir
		_ = kill.Run() // it has already gone if the program quit
	})
	return term
}

func (term terminal) run(args ...string) string {
	term.t.Helper()
	return testenv.Run(term.t, term.dir, nil, term.tmux, append([]string{"-S", "socket"}, args...)...)
}

// press sends keys, in tmux's notation.
func (term terminal) press(keys ...string) {
	term.t.Helper()
	term.run(append([]string{"send-keys"}, keys...)...)
}

// await waits until the screen shows text or, if want is false, no longer does.
func (term terminal) await(text string, want bool) {
	term.t.Helper()
	await(term.t, func() (bool, string) {
		screen := term.run("capture-pane", "-p")
		return strings.Contains(screen, text) == want, fmt.Sprintf("want %q on screen: %v\n%s", text, want, screen)
	})
}

// await polls until the condition holds, and fails with its last complaint if it never does.
func await(t *testing.T, condition func() (ok bool, complaint string)) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		if ok, complaint := condition(); ok {
			return
		} else if time.Now().After(deadline) {
			t.Fatal(complaint)
		}
	}
}

func TestHelix(t *testing.T) {
	hx := editor(t, "hx", 25, 7)
	w := newWorkspace(t)
	testenv.Write(t, filepath.Join(w.home, ".config/helix/languages.toml"), testenv.Read(t, "helix/languages.toml"))
	term := newTerminal(t, w.root, hx, "QWEN.md:9:3")

	term.await("import-missing", true)
	term.press("k", "Space", "k")
	term.await("Prices are whole cents.", true)
	// The hover stays open: Escape followed at once by a key would be read as Alt.
	term.press("g", "d")
	term.await("Always use pnpm.", false)
	term.await("Prices are whole cents.", true)

	term.press(":open .qwen/QWEN.local.md", "Enter")
	term.await("local-not-ignored", true)
	term.press("Space", "a")
	term.await("Add to .gitignore", true)
	term.press("Enter")
	await(t, func() (bool, string) {
		text := testenv.Read(t, filepath.Join(w.root, ".gitignore"))
		return strings.Contains(text, "QWEN.local.md"), "want the personal file in .gitignore:\n" + text
	})
	term.await("local-not-ignored", false)
	w.checkIgnored(t)
	term.press(":quit-all!", "Enter")
}
