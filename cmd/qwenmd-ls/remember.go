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

var _ = addCommand("", func() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remember TEXT",
		Short: "Store a fact where Qwen will read it",
		Long: `Store a fact where Qwen will read it. With - as TEXT, read it from standard input.

  --to project   a private memory for this project
       user      a private memory for all your projects
       team      a memory in .qwen/team-memory, shared through git
       qwen      the project's QWEN.md
       local     .qwen/QWEN.local.md, which git is told to ignore
       global    ~/.qwen/QWEN.md`,
		Example: `  qwenmd-ls remember "Staging is at staging.example.com"`,
		Args:    cobra.MinimumNArgs(1),
	}
	to := choiceFlag(cmd, "to", "where it goes", memory.Destinations...)
	kind := optionalChoiceFlag(cmd, "type", "the memory's type; inferred by default", memory.Types...)
	pin := cmd.Flags().Bool("pin", false, "keep dreams from changing it")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; put -- before a text that starts with a dash, or see `qwenmd-ls remember --help`", err)
	})
	cmd.RunE = inSession(func(s *session, args []string) error {
		text := strings.Join(args, " ")
		if text == "-" {
			data, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), memory.MaxTextSize+1))
			if err != nil {
				return err
			}
			text = string(data)
		}
		return tellMemory(cmd)(s.Remember(s.dir, memory.Request{Text: text, To: *to, Type: *kind, Pin: *pin}))
	})
	return cmd
})

// inSession adapts a memory command. A write that is turned down ends with exit status 1.
func inSession(run func(s *session, args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		s, err := newSession()
		if err != nil {
			return err
		}
		if err = s.here().Settings.Err; err == nil {
			err = run(s, args)
		}
		if errors.Is(err, memory.ErrRefused) || errors.Is(err, source.ErrOutside) || errors.Is(err, source.ErrChanged) || errors.Is(err, fs.ErrExist) {
			return refusal{err}
		}
		return err
	}
}

// optionalChoiceFlag is choiceFlag with "" as its default.
func optionalChoiceFlag(cmd *cobra.Command, name, usage string, allowed ...string) *string {
	value := choiceFlag(cmd, name, usage, allowed...)
	*value, cmd.Flags().Lookup(name).DefValue = "", ""
	return value
}

// tellMemory returns a function that prints what a memory command did.
func tellMemory(cmd *cobra.Command) func(engine.MemoryOutcome, error) error {
	return func(outcome engine.MemoryOutcome, err error) error {
		if err != nil {
			return err
		}
		for _, line := range append([]string{outcome.Summary}, outcome.Notes...) {
			fmt.Fprintln(cmd.OutOrStdout(), display.Printable(line))
		}
		return nil
	}
}

// agreed asks a question on a terminal. Without one, the answer is no.
func agreed(cmd *cobra.Command, question string) bool {
	if !isTerminal(os.Stdin) {
		fmt.Fprintln(cmd.ErrOrStderr(), "Nothing was changed; add --yes to go ahead.")
		return false
	}
	fmt.Fprint(cmd.ErrOrStderr(), question+" [y/N] ")
	answer, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}
