package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"

	"qwenmd-ls/diagnostics"
)

func explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain [CODE]",
		Short: "List the rules, or show one rule's page",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := explanation(args)
			if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), text)
			}
			return err
		},
	}
	for _, rule := range diagnostics.Rules() {
		cmd.ValidArgs = append(cmd.ValidArgs, cobra.CompletionWithDesc(rule.Code, rule.Summary))
	}
	return cmd
}

func explanation(args []string) (string, error) {
	if len(args) == 0 {
		var b strings.Builder
		for _, rule := range diagnostics.Rules() {
			fmt.Fprintf(&b, "%-20s %-8s %s\n", rule.Code, rule.Severity, rule.Summary)
		}
		return b.String(), nil
	}
	if rule := diagnostics.Lookup(args[0]); rule != nil {
		return rule.Page(), nil
	}
	nearest := slices.MinFunc(diagnostics.Rules(), func(a, b *diagnostics.Rule) int {
		return levenshtein.ComputeDistance(args[0], a.Code) - levenshtein.ComputeDistance(args[0], b.Code)
	})
	return "", fmt.Errorf("there is no rule %q; the nearest is %s, and `qwenmd-ls explain` lists them all", args[0], nearest.Code)
}
