package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/engine"
	"qwenmd-ls/internal/memory"
)

func memoryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "memory",
		Short: "Show Qwen's memory switches, loaded files and tiers",
		Args:  cobra.NoArgs,
	}
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	cmd.RunE = inSession(func(s *session, _ []string) error {
		panel := engine.NewMemoryPanel(s.here())
		if *format == "json" {
			return printJSON(cmd.OutOrStdout(), panel)
		}
		return printPanel(cmd.OutOrStdout(), s, panel)
	})
	return cmd
}

// printRows aligns columns. A row of one cell stands alone.
func printRows(w io.Writer, rows [][]string) error {
	buffered := bufio.NewWriter(w)
	table := tabwriter.NewWriter(buffered, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i := range row {
			row[i] = display.Printable(strings.ReplaceAll(row[i], "\t", " "))
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return errors.Join(table.Flush(), buffered.Flush())
}

func printPanel(w io.Writer, s *session, panel *engine.MemoryPanel) error {
	scope := s.here()
	rows := [][]string{{"Switches"}}
	for _, sw := range panel.Switches {
		origin := sw.Scope
		if sw.Source != "" {
			origin += ": " + scope.Memory.Name(sw.Source)
		}
		rows = append(rows, []string{"  " + sw.Name, map[bool]string{true: "on", false: "off"}[sw.On], origin})
	}
	rows = append(rows, []string{""}, []string{"Loaded files"})
	for _, f := range panel.Files {
		rows = append(rows, []string{"  " + scope.Name(f.Path), f.Kind, display.Count(f.Tokens, "token")})
	}
	if len(panel.Files) == 0 {
		rows = append(rows, []string{"  none"})
	}
	rows = append(rows, []string{""}, []string{"Tiers"})
	for _, t := range panel.Tiers {
		count := display.Count(t.Count, "memory")
		if t.Pinned > 0 {
			count += fmt.Sprintf(", %d pinned", t.Pinned)
		}
		if t.Invisible > 0 {
			count += fmt.Sprintf(", %d more that Qwen skips", t.Invisible)
		}
		if !t.Enabled {
			count += ", off"
		}
		rows = append(rows, []string{"  " + t.Tier.String(), count, scope.Memory.Name(t.Dir)})
	}
	dream := "never"
	if !panel.LastDream.IsZero() {
		dream = panel.LastDream.Local().Format(time.DateTime)
	}
	rows = append(rows, []string{""}, []string{"Last dream: " + dream})
	for _, note := range panel.Notes {
		rows = append(rows, []string{"Note: " + note})
	}
	return printRows(w, rows)
}

func listCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list [TEXT]", Short: "List the memories, or those that have every word of TEXT"}
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	tier := tierFlag(cmd, "list only this tier")
	cmd.RunE = inSession(func(s *session, args []string) (err error) {
		store, tiers := s.here().Memory, memory.Tiers[:]
		if *tier != "" {
			tiers, _ = memory.Chosen(*tier)
		}
		matches := store.All(tiers...)
		if len(args) > 0 {
			matches, _, err = store.Search(strings.Join(args, " "), tiers...)
		}
		for _, t := range tiers {
			err = cmp.Or(err, store.Err(t))
		}
		memories := engine.Memories(matches)
		if *format == "json" {
			return errors.Join(printJSON(cmd.OutOrStdout(), memories), err)
		}
		rows := make([][]string, len(memories))
		for i, m := range memories {
			if m.Whole {
				m.Text = cmp.Or(m.Description, m.Text)
			}
			line, _, _ := strings.Cut(m.Text, "\n")
			rows[i] = []string{m.Tier.String(), matches[i].Rel, strings.TrimSpace(line)}
		}
		switch {
		case len(rows) > 0 || err != nil:
		case len(args) > 0:
			say(cmd.ErrOrStderr(), "No memory matches.")
		default:
			say(cmd.ErrOrStderr(), "No memories.")
		}
		for _, t := range tiers {
			say(cmd.ErrOrStderr(), store.Unreadable(t)...)
			if n := len(store.Broken(t)); n > 0 {
				say(cmd.ErrOrStderr(), fmt.Sprintf("Left out %s that Qwen skips; `qwenmd-ls dream --tier %s` says why.", display.Count(n, "file"), t))
			}
		}
		return errors.Join(printRows(cmd.OutOrStdout(), rows), err)
	})
	return cmd
}

func pathsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "paths", Short: "Print the folder of each tier", Args: cobra.NoArgs}
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	cmd.RunE = inSession(func(s *session, _ []string) error {
		dirs := map[memory.Tier]string{}
		var rows [][]string
		for _, t := range memory.Tiers {
			dirs[t] = s.here().Memory.Dir(t)
			rows = append(rows, []string{t.String(), dirs[t]})
		}
		if *format == "json" {
			return printJSON(cmd.OutOrStdout(), dirs)
		}
		return printRows(cmd.OutOrStdout(), rows)
	})
	return cmd
}
