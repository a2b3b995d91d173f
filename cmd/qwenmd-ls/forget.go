package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/engine"
	"qwenmd-ls/internal/memory"
)

// maxNearMatches is how many memories are shown when none matches.
const maxNearMatches = 5

var _ = addCommand("", func() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "forget TEXT",
		Short: "Remove the memories that have every word of TEXT",
		Long:  "Remove the memories that have every word of TEXT, or the memory file that it names.\n`qwenmd-ls memory restore` brings them back.",
		Args:  cobra.MinimumNArgs(1),
	}
	tier := tierFlag(cmd, "look in this tier, not in the two private ones")
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	cmd.RunE = inSession(func(s *session, args []string) error {
		wanted := engine.Forgetting{Text: strings.Join(args, " "), Tier: *tier}
		if topic, err := s.here().Memory.Topic(s.path(wanted.Text)); err == nil {
			wanted = engine.Forgetting{Paths: []string{topic.Path}}
		}
		matches, near, err := wanted.Find(s.here())
		switch {
		case err != nil:
			return err
		case len(near) > 0 && len(matches) == 0:
			fmt.Fprintln(cmd.ErrOrStderr(), "These come closest (a team memory needs --tier team):")
			printMatches(cmd.ErrOrStderr(), s, near[:min(len(near), maxNearMatches)])
			fallthrough
		case len(matches) == 0:
			return refusal{errors.New("no memory matches; nothing was changed")}
		}
		printMatches(cmd.OutOrStdout(), s, matches)
		if !*yes && !agreed(cmd, "Forget "+display.Count(len(matches), "memory")+"?") {
			return nil
		}
		return tellMemory(cmd)(s.Forget(s.dir, matches))
	})
	return cmd
})

func tierFlag(cmd *cobra.Command, usage string) *string {
	return optionalChoiceFlag(cmd, "tier", usage, memory.Destinations[:len(memory.Tiers)]...)
}

func printMatches(w io.Writer, s *session, matches []memory.Match) {
	for _, m := range engine.Memories(matches) {
		heading := fmt.Sprintf("%s:%d", s.here().Name(m.Path), m.Line)
		if m.Pinned {
			heading += " (pinned)"
		}
		if !m.Whole {
			heading += " (the rest of the file stays)"
		}
		fmt.Fprintln(w, display.Printable(heading))
		for line := range strings.Lines(m.Text) {
			fmt.Fprintln(w, strings.TrimRight("    "+display.Printable(strings.TrimRight(line, "\r\n")), " "))
		}
	}
}

var _ = addCommand("", func() *cobra.Command {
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
		for _, change := range report.Changes {
			fmt.Fprintln(cmd.OutOrStdout(), display.Printable(change))
		}
		for _, doubt := range report.Review {
			fmt.Fprintln(cmd.OutOrStdout(), "For you to decide:", display.Printable(doubt))
		}
		switch {
		case *yes:
		case len(report.Changes) == 0:
			report.Summary = report.Message
		case agreed(cmd, "Make "+display.Count(len(report.Changes), "change")+"?"):
			report, err = s.Dream(s.dir, *tier, true)
		default:
			return nil
		}
		return tellMemory(cmd)(report.MemoryOutcome, err)
	})
	return cmd
})
