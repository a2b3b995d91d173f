package editors

import (
	"testing"

	"qwenmd-ls/internal/testenv"
)

func TestEmacs(t *testing.T) {
	emacs := editor(t, "emacs", 30, 0)
	w := newWorkspace(t)
	testenv.Run(t, w.root, nil, emacs, "-Q", "--batch", "-L", shipped(t, "emacs"), "-l", shipped(t, "testdata/emacs.el"))
	w.checkIgnored(t)
}
