package main

import (
	"context"
	"time"
)

// measureCLIs times whole runs of the batch linters, after one warm-up each.
func measureCLIs(c *config, w *project) []result {
	var lanes []*lane
	for _, cmd := range c.clis {
		lanes = append(lanes, newLane(cmd, "cli"))
	}
	interleave(c, lanes, "run", c.starts+1, c.gap, func(l *lane, i int) error {
		timed, cancel := context.WithTimeoutCause(context.Background(), c.timeout, errTimeout)
		defer cancel()
		ctx, kill := context.WithCancelCause(timed)
		defer kill(nil)
		cmd := newProcess(ctx, c, w, l.argv)
		began := time.Now()
		if err := cmd.Start(); err != nil {
			return err
		}
		go capMemory(ctx, c, cmd.Process.Pid, kill)
		_ = cmd.Wait() // linters exit non-zero on findings; the code is reported
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if i > 0 {
			l.record("run", time.Since(began))
		}
		l.exit = cmd.ProcessState.ExitCode()
		return nil
	})
	var results []result
	for _, l := range lanes {
		results = append(results, summarize(w, l, lanes))
	}
	return results
}
