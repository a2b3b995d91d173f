package main

import (
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"qwenmd-ls/internal/engine"
)

func syncCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sync",
		Short: "Share team memory through git",
		Long: `Fast-forward the current branch, rebuild the team index, commit .qwen/team-memory
alone and push that one commit. A secret in a changed file stops it.

A diverged or detached branch is left alone. On a branch that is already ahead or
has no upstream, the commit stays local.`,
		Args: cobra.NoArgs,
	}
	cmd.RunE = inSession(func(s *session, _ []string) error {
		// An interrupted push still has its commit to undo.
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
		defer stop()
		synced, err := s.Sync(ctx, s.dir)
		return tellMemory(cmd)(engine.MemoryOutcome{Summary: synced.Message, Notes: synced.Notes}, err)
	})
	return cmd
}
