package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/engine"
	"qwenmd-ls/internal/memory"
)

func indexCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "index", Short: "Rebuild MEMORY.md as Qwen would, whatever the switches say", Args: cobra.NoArgs}
	tier := tierFlag(cmd, "rebuild this tier's index, not those of the two private ones")
	cmd.RunE = inSession(func(s *session, _ []string) error {
		tiers, err := memory.Chosen(*tier)
		for _, t := range tiers {
			if err == nil {
				err = tellMemory(cmd)(s.Reindex(s.dir, t))
			}
		}
		return err
	})
	return cmd
}

func setCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "set auto-memory|dream|team|sync on|off",
		Short:     "Flip one of Qwen's memory switches",
		Args:      withUsage(cobra.ExactArgs(2)),
		ValidArgs: []string{"auto-memory", "dream", "team", "sync", "on", "off"},
	}
	scope := choiceFlag(cmd, "scope", "the settings file to change", "project", "user")
	cmd.RunE = inSession(func(s *session, args []string) error {
		on, ok := map[string]bool{"on": true, "true": true, "off": false, "false": false}[args[1]]
		if !ok {
			return fmt.Errorf("a switch is on or off, not %q", args[1])
		}
		return tellMemory(cmd)(s.SetSwitch(s.dir, args[0], on, *scope))
	})
	return cmd
}

func restoreCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "restore [ID]", Short: "Bring back what was last removed, or an earlier removal", Args: withUsage(cobra.MaximumNArgs(1))}
	list := cmd.Flags().Bool("list", false, "list the removals, newest first")
	cmd.RunE = inSession(func(s *session, args []string) error {
		if !*list {
			return tellMemory(cmd)(s.Restore(s.dir, strings.Join(args, "")))
		}
		store := s.here().Memory
		removals, notes := store.Removals()
		var rows [][]string
		for _, r := range removals {
			var names []string
			for _, path := range r.Paths() {
				t, _ := store.TierOf(path)
				names = append(names, t.String()+":"+store.Rel(t, path))
			}
			rows = append(rows, []string{r.ID, r.Time.Local().Format(time.DateTime), r.Action, strings.Join(names, " ")})
		}
		if len(rows)+len(notes) == 0 {
			notes = append(notes, "Nothing to restore.")
		}
		say(cmd.ErrOrStderr(), notes...)
		return printRows(cmd.OutOrStdout(), rows)
	})
	return cmd
}

func pinCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "pin MEMORY", Short: "Keep dreams from changing a memory, named by its file or its words", Args: withUsage(cobra.MinimumNArgs(1))}
	undo := cmd.Flags().Bool("undo", false, "unpin it")
	cmd.RunE = onOneMemory(cmd, func(s *session, path string) error { return tellMemory(cmd)(s.Pin(s.dir, path, !*undo)) })
	return cmd
}

func promoteCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "promote MEMORY", Short: "Move a memory, named by its file or its words, into QWEN.md", Args: withUsage(cobra.MinimumNArgs(1))}
	cmd.RunE = onOneMemory(cmd, func(s *session, path string) error { return tellMemory(cmd)(s.Promote(s.dir, path)) })
	return cmd
}

func onOneMemory(cmd *cobra.Command, run func(s *session, path string) error) func(*cobra.Command, []string) error {
	return inSession(func(s *session, args []string) error {
		store, text := s.here().Memory, strings.Join(args, " ")
		if topic, err := store.Topic(s.path(text)); err == nil {
			return run(s, topic.Path)
		}
		matches, near, err := store.Search(text, memory.Tiers[:]...)
		switch {
		case err != nil:
			return err
		case len(matches) == 0:
			return noMatch(cmd, s, engine.Forgetting{Text: text}, near)
		case len(matches) > 1:
			printMatches(cmd.ErrOrStderr(), s, matches)
			return refusal{fmt.Errorf("that describes %s, not one; nothing was changed. Add words, or name the file", display.Count(len(matches), "memory"))}
		}
		// The whole file is meant, so show all of it.
		printMatches(cmd.OutOrStdout(), s, []memory.Match{{Topic: matches[0].Topic}})
		return run(s, matches[0].Path)
	})
}
