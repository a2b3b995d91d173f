package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// newProcess prepares a contender to run in the workload with an empty home
// directory, so that nobody's own settings or memory files are read.
func newProcess(ctx context.Context, c *config, w *project, argv []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = w.root
	cmd.Env = append(cmd.Environ(), "HOME="+w.home, "USERPROFILE="+w.home,
		"XDG_CONFIG_HOME="+filepath.Join(w.home, ".config"),
		"XDG_CACHE_HOME="+filepath.Join(w.home, ".cache"))
	cmd.WaitDelay = time.Second
	if c.verbose {
		cmd.Stderr = os.Stderr
	}
	return cmd
}

// capMemory calls kill if the process outgrows -max-rss before ctx ends.
func capMemory(ctx context.Context, c *config, pid int, kill context.CancelCauseFunc) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(250 * time.Millisecond):
			if mb := peakRSS(pid); mb > c.maxRSSMB {
				kill(fmt.Errorf("killed at %.0f MiB resident", mb))
			}
		}
	}
}

// peakRSS is the high-water resident size of one process in MiB, or 0 where
// there is no /proc. Children are not counted: name the real program, not a
// launcher.
func peakRSS(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	value, _, _ := strings.Cut(rest, "kB")
	kb, _ := strconv.ParseFloat(strings.TrimSpace(value), 64)
	return kb / 1024
}
