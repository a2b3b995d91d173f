package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"qwenmd-ls/diagnostics"
	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/engine"
	"qwenmd-ls/internal/source"
)

type checkFlags struct {
	format, failOn *string
	fix, diff      bool
	stdinName      string
}

var formats = map[string]func(*session, io.Writer, []diagnostics.Finding) error{
	"text": writeText, "json": writeJSON, "sarif": writeSARIF, "github": writeGitHub,
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Check the Qwen files under the given paths",
		Long: `Check the Qwen files under the given paths (default: the working folder), and what they import.
Folders that git ignores are skipped, except .qwen. The path - stands for standard input.`,
		RunE: flags.run,
	}
	flags.format = choiceFlag(cmd, "format", "how to print findings", "text", "json", "sarif", "github")
	flags.failOn = choiceFlag(cmd, "fail-on", "the mildest severity that gives exit status 1", "warning", "error", "info", "hint", "never")
	cmd.Flags().BoolVar(&flags.fix, "fix", false, "apply the fixes that cannot change what the author meant")
	cmd.Flags().BoolVar(&flags.diff, "diff", false, "print what --fix would change, and change nothing")
	cmd.Flags().StringVar(&flags.stdinName, "stdin-filename", "", "check standard input as if it were the file at this `path` (default QWEN.md)")
	return cmd
}

func (flags *checkFlags) run(cmd *cobra.Command, args []string) error {
	go engine.Prepare() // while the files are found
	s, err := newSession()
	if err != nil {
		return err
	}
	paths, err := flags.paths(s, cmd.InOrStdin(), args)
	if err != nil {
		return err
	}
	fixed := &engine.Fixed{}
	var failure error
	if flags.fix || flags.diff {
		fixed, failure = s.Fix(!flags.diff, paths...)
	} else {
		fixed.Report, failure = s.Check(paths...)
	}
	if failure != nil && fixed.Files == 0 {
		return failure
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	if flags.diff {
		err = writeDiff(s, out, fixed)
	} else {
		err = formats[*flags.format](s, out, fixed.Findings)
	}
	if err := errors.Join(err, out.Flush()); err != nil {
		return err
	}
	if *flags.format == "text" || fixed.Count > 0 {
		cmd.PrintErrln(flags.summary(fixed))
	}
	threshold, _ := diagnostics.ParseSeverity(*flags.failOn) // "never" gives 0, which is worse than any
	failing := slices.ContainsFunc(fixed.Findings, func(f diagnostics.Finding) bool { return f.Severity <= threshold })
	if failure == nil && (failing || flags.diff && fixed.Count > 0 && threshold > 0) {
		return errFindings
	}
	return failure
}

// paths resolves the arguments, and lays standard input over the file it stands for.
func (flags *checkFlags) paths(s *session, stdin io.Reader, args []string) ([]string, error) {
	if flags.stdinName == "" && !slices.Contains(args, "-") {
		if len(args) == 0 {
			return []string{s.dir}, nil
		}
		paths := make([]string, len(args))
		for i, arg := range args {
			paths[i] = s.path(arg)
		}
		return paths, nil
	}
	if len(args) > 1 || len(args) == 1 && args[0] != "-" {
		return nil, errors.New("standard input cannot be checked together with paths")
	}
	if flags.fix && !flags.diff {
		return nil, errors.New("--fix cannot write to standard input; use --diff")
	}
	text, err := io.ReadAll(io.LimitReader(stdin, source.MaxFileSize+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read standard input: %w", err)
	}
	path := s.path(cmp.Or(flags.stdinName, s.here().Settings.FileNames[0]))
	s.View = s.On(s.Snap.WithBuffer(source.NewFile(path, string(text))))
	return []string{path}, nil
}

func (flags *checkFlags) summary(fixed *engine.Fixed) string {
	if fixed.Files == 0 {
		return "No Qwen files found; `qwenmd-ls init` writes a QWEN.md."
	}
	if flags.diff {
		return fmt.Sprintf("Would apply %s, leaving %s.", display.Count(fixed.Count, "fix"), display.Count(len(fixed.Findings), "finding"))
	}
	var bySeverity [diagnostics.Hint + 1]int
	fixable := 0
	for i := range fixed.Findings {
		bySeverity[fixed.Findings[i].Severity]++
		if fixed.Findings[i].SafeFix() != nil {
			fixable++
		}
	}
	var counts []string
	for severity, n := range bySeverity {
		if name := diagnostics.Severity(severity).String(); n > 0 && name == "info" {
			counts = append(counts, display.Thousands(n)+" info")
		} else if n > 0 {
			counts = append(counts, display.Count(n, name))
		}
	}
	text := fmt.Sprintf("Checked %s: %s.", display.Count(fixed.Files, "file"), cmp.Or(strings.Join(counts, ", "), "no findings"))
	if fixed.Count > 0 {
		text = fmt.Sprintf("Applied %s. %s", display.Count(fixed.Count, "fix"), text)
	}
	if fixable > 0 && !flags.fix {
		text += fmt.Sprintf(" --fix settles %s.", display.Thousands(fixable))
	}
	return text
}
