// Command qwenmd-ls is a language server and linter for Qwen Code's QWEN.md and
// memory files. This package holds only flags and output.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/secret"
)

// version is set by release builds.
var version string

func main() { os.Exit(run()) }

// The exit statuses.
const (
	exitClean    = 0
	exitFindings = 1 // or a refused write
	exitFailure  = 2 // could not run
)

// refusal is an error that ends the program with exitFindings.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// errFindings ends the program with exitFindings and no further message.
var errFindings = refusal{errors.New("")}

func run() int {
	err := rootCommand().Execute()
	if err == nil {
		return exitClean
	}
	for line := range strings.Lines(secret.Redact(err.Error())) {
		if line = strings.TrimSpace(line); line != "" {
			fmt.Fprintln(os.Stderr, "qwenmd-ls:", display.Printable(line))
		}
	}
	if errors.As(err, new(refusal)) {
		return exitFindings
	}
	return exitFailure
}

type subcommand struct {
	parent string
	build  func() *cobra.Command
}

var subcommands []subcommand

// addCommand adds a command below the one named parent, or at the top for "", as
// in `var _ = addCommand("memory", syncCommand)`.
func addCommand(parent string, build func() *cobra.Command) bool {
	subcommands = append(subcommands, subcommand{parent, build})
	return true
}

func rootCommand() *cobra.Command {
	root := serveCommand()
	// A template of our own would make the linker keep every exported method: 2.5 MB more to load.
	root.Version = buildVersion()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	parents := map[string]*cobra.Command{"": root}
	slices.SortStableFunc(subcommands, func(a, b subcommand) int { return strings.Compare(a.parent, b.parent) })
	for _, sub := range subcommands {
		cmd := sub.build()
		parents[sub.parent].AddCommand(cmd)
		if sub.parent == "" {
			parents[cmd.Name()] = cmd
		}
	}
	return root
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
