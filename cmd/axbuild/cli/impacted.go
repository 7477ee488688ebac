package cli

import (
	"context"

	"github.com/spf13/cobra"

	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/session"
)

func (a *app) impactedCommand() *cobra.Command {
	var question session.Question
	var labels bool
	command := &cobra.Command{
		Use:   "impacted [PATTERN...]",
		Short: "List the proofs that are stale, and why",
		Long: `List the proofs that must run again and the verdicts that may change, with the chain of causes
of each. The default is //..., against the last build. It runs no solver, and exits 0 whatever it lists.`,
		Example: `  axbuild impacted --since origin/main...
  axbuild impacted --if-changed tax/vat.py::vat
  axbuild impacted --labels | xargs -r axbuild build`,
		RunE: action(func(ctx context.Context, args []string) error { return a.impacted(ctx, args, question, labels) }),
	}
	flags := command.Flags()
	flags.StringVar(&question.Since, "since", "", "compare with a git revision `REV`, or with the merge base of REV... and HEAD")
	flags.StringArrayVar(&question.IfChanged, "if-changed", nil, "suppose that the contract of the function `ID` changes (repeatable)")
	flags.BoolVar(&question.RunActions, "run-actions", false, "run the programs that the workspace's rules choose, where their outputs are not cached")
	flags.BoolVar(&labels, "labels", false, "print only the labels of the affected targets")
	return command
}

func (a *app) impacted(ctx context.Context, args []string, question session.Question, labels bool) error {
	selection, err := a.selection(args)
	if err != nil {
		return err
	}
	impact, err := a.session.Impacted(ctx, selection, question)
	if err != nil {
		return err
	}
	return a.show(report.Impact{Impact: impact, OnlyLabels: labels})
}
