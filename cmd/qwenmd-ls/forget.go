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
	"qwenmd-ls/internal/secret"
)

// maxNearMatches is how many memories are shown when none matches.
const maxNearMatches = 5

func forgetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "forget TEXT",
		Short: "Remove the memories that have every word of TEXT",
		Long:  "Remove the memories that have every word of TEXT, or the memory file that it names.\n`qwenmd-ls memory restore` brings them back.",
		Args:  withUsage(cobra.MinimumNArgs(1)),
	}
	tier := tierFlag(cmd, "look in this tier, not in the two private ones")
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	cmd.RunE = inSession(func(s *session, args []string) error {
		wanted := engine.Forgetting{Text: strings.Join(args, " "), Tier: *tier}
		if topic, err := s.here().Memory.Topic(s.path(wanted.Text)); err == nil {
			wanted = engine.Forgetting{Paths: []string{topic.Path}}
		}
		matches, near, err := wanted.Find(s.here())
		if err != nil {
			return err
		}
		if len(matches) == 0 {
			return noMatch(cmd, s, wanted, near)
		}
		printMatches(cmd.OutOrStdout(), s, matches)
		if !*yes && !agreed(cmd, "Forget "+display.Count(len(matches), "memory")+"?") {
			return nil
		}
		return tellMemory(cmd)(s.Forget(s.dir, matches))
	})
	return cmd
}

// noMatch shows what the user may have meant.
func noMatch(cmd *cobra.Command, s *session, wanted engine.Forgetting, near []memory.Match) error {
	if near = near[:min(len(near), maxNearMatches)]; len(near) > 0 {
		heading := "These come closest:"
		if cmd.Flag("tier") != nil && wanted.Tier == "" && near[0].Tier == memory.Team {
			heading = "These come closest (a team memory needs --tier team):"
		}
		say(cmd.ErrOrStderr(), heading)
		printMatches(cmd.ErrOrStderr(), s, near)
	}
	say(cmd.ErrOrStderr(), wanted.Elsewhere(s.here())...)
	return refusal{errors.New("no memory matches; nothing was changed")}
}

func printMatches(w io.Writer, s *session, matches []memory.Match) {
	for i, m := range engine.Memories(matches) {
		heading := fmt.Sprintf("%s:%d", s.here().Name(m.Path), m.Line)
		if m.Pinned {
			heading += " (pinned)"
		}
		if m.Whole {
			m.Text = secret.Redact(matches[i].Full())
		} else {
			heading += " (the rest of the file stays)"
		}
		say(w, heading)
		for line := range strings.Lines(m.Text) {
			say(w, strings.TrimRight("    "+line, " \r\n"))
		}
	}
}
