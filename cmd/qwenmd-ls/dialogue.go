package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/engine"
	"qwenmd-ls/internal/memory"
	"qwenmd-ls/internal/source"
)

// withUsage answers a wrong number of arguments with the command's form.
func withUsage(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) != nil {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// inSession adapts a memory command. Broken settings stop it, as they may move the memory.
func inSession(run func(s *session, args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		s, err := newSession()
		if err != nil {
			return err
		}
		if err := s.here().Settings.Err; err != nil {
			return err
		}
		return markRefusal(run(s, args))
	}
}

// markRefusal tells a write that was turned down from one that failed.
func markRefusal(err error) error {
	if errors.Is(err, memory.ErrRefused) || errors.Is(err, source.ErrOutside) || errors.Is(err, source.ErrChanged) || errors.Is(err, fs.ErrExist) {
		return refusal{err}
	}
	return err
}

// optionalChoiceFlag is choiceFlag with "" as its default.
func optionalChoiceFlag(cmd *cobra.Command, name, usage string, allowed ...string) *string {
	value := choiceFlag(cmd, name, usage, allowed...)
	*value, cmd.Flags().Lookup(name).DefValue = "", ""
	return value
}

func tierFlag(cmd *cobra.Command, usage string) *string {
	return optionalChoiceFlag(cmd, "tier", usage, memory.Destinations[:len(memory.Tiers)]...)
}

// say prints sentences that may quote a file, one to a line.
func say(w io.Writer, sentences ...string) {
	for _, sentence := range sentences {
		fmt.Fprintln(w, display.Printable(sentence))
	}
}

// tellMemory returns a function that prints what a memory command did.
func tellMemory(cmd *cobra.Command) func(engine.MemoryOutcome, error) error {
	return func(outcome engine.MemoryOutcome, err error) error {
		if err == nil {
			say(cmd.OutOrStdout(), outcome.Summary)
			say(cmd.OutOrStdout(), outcome.Notes...)
		}
		return err
	}
}

// agreed asks a question on a terminal. Without one, the answer is no.
func agreed(cmd *cobra.Command, question string) bool {
	if !isTerminal(os.Stdin) {
		say(cmd.ErrOrStderr(), "Nothing was changed; add --yes to go ahead.")
		return false
	}
	fmt.Fprint(cmd.ErrOrStderr(), display.Printable(question)+" [y/N] ")
	answer, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer == "y" || answer == "yes" {
		return true
	}
	say(cmd.ErrOrStderr(), "Nothing was changed.")
	return false
}
