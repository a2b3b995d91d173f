package main

import (
	"github.com/spf13/cobra"

	"qwenmd-ls/internal/display"
)

func dreamCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dream",
		Short: "Merge duplicate memories, repair broken ones, and list doubtful ones",
		Args:  cobra.NoArgs,
	}
	tier := tierFlag(cmd, "clean up this tier, not the two private ones")
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	cmd.RunE = inSession(func(s *session, _ []string) error {
		report, err := s.Dream(s.dir, *tier, *yes)
		if err != nil {
			return err
		}
		say(cmd.OutOrStdout(), report.Changes...)
		for _, doubt := range report.Review {
			say(cmd.OutOrStdout(), "For you to decide: "+doubt)
		}
		switch {
		case *yes || len(report.Changes) == 0:
		case agreed(cmd, "Make "+display.Count(len(report.Changes), "change")+"?"):
			report, err = s.Dream(s.dir, *tier, true)
		default:
			return nil
		}
		return tellMemory(cmd)(report.MemoryOutcome, err)
	})
	return cmd
}
