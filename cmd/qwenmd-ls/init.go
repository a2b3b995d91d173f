package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"qwenmd-ls/internal/display"
)

var _ = addCommand("", func() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a starter QWEN.md from the repository, or suggest what yours lacks",
		Args:  cobra.MaximumNArgs(1),
	}
	yes := cmd.Flags().BoolP("yes", "y", false, "write the suggestion without asking")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := newSession()
		if err != nil {
			return err
		}
		scope, err := s.folder(args)
		if err != nil {
			return err
		}
		starter, err := s.Starter(scope)
		if err != nil {
			return refusal{err}
		}
		fmt.Fprint(cmd.OutOrStdout(), starter.Text)
		write := !starter.Offer || *yes
		if !write && isTerminal(os.Stdin) {
			fmt.Fprintf(cmd.ErrOrStderr(), "Write this to %s? [y/N] ", display.Printable(s.rel(starter.Path)))
			answer, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
			write = strings.HasPrefix(strings.ToLower(answer), "y")
		}
		if !write {
			starter.Message += " Run `qwenmd-ls init --yes` to accept."
		} else if err := s.WriteStarter(starter); err != nil {
			return refusal{err}
		}
		fmt.Fprintln(cmd.ErrOrStderr(), display.Printable(starter.Message))
		return nil
	}
	return cmd
})
