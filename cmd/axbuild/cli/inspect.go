package cli

import (
	"context"

	"github.com/spf13/cobra"

	"axbuild/actions/run"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/session"
)

func (a *app) checkCommand() *cobra.Command {
	var suggest bool
	command := &cobra.Command{
		Use:   "check [PATH|ID|PATTERN...]",
		Short: "Say which functions can be verified, with no solver",
		Long: `Say which functions are inside the fragment of Python that axbuild models, and what keeps
each of the others out. Exits 1 if that is so of one with a contract, or with --all of any.`,
		RunE: action(func(ctx context.Context, args []string) error {
			inspection, err := a.inspect(ctx, args)
			if err != nil {
				return err
			}
			check := report.Check{Inspection: inspection, All: a.request.All, Verbose: a.verbose}
			if suggest {
				if check.Suggestions, err = a.session.Suggest(ctx, inspection.Request, session.Uncontracted(inspection.Functions)); err != nil {
					return err
				}
			}
			return a.judge(check, check.Passes())
		}),
	}
	command.Flags().BoolVar(&suggest, "suggest", false, "also use the solver to suggest contracts for the functions that have none")
	return command
}

func (a *app) surveyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "survey [PATH|PATTERN...]",
		Short: "Rank what keeps functions from being verified",
		Long:  "Sum up what `check` finds, and rank the constructs and missing stubs by the functions that they block.",
		RunE: action(func(ctx context.Context, args []string) error {
			inspection, err := a.inspect(ctx, args)
			if err != nil {
				return err
			}
			return a.show(report.NewSurvey(inspection, a.verbose))
		}),
	}
}

func (a *app) framesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "frames [ID|PATH|PATTERN...]",
		Short: "Show contracts, and what functions read and write",
		RunE: action(func(ctx context.Context, args []string) error {
			inspection, err := a.inspect(ctx, args)
			if err != nil {
				return err
			}
			return a.judge(report.Frames{Inspection: inspection}, len(inspection.Errors) == 0)
		}),
	}
}

// inspect links every function that the arguments name, with or without a contract.
func (a *app) inspect(ctx context.Context, args []string) (report.Inspection, error) {
	prepared, err := a.prepare(ctx, orHere(args), run.IfNotCached)
	if err != nil {
		return report.Inspection{}, err
	}
	prepared.Request.All = true
	functions, errors, err := a.session.Pipeline.Inspect(ctx, prepared.Request)
	return report.Inspection{Functions: functions, Errors: errors, Request: prepared.Request, Locate: a.locate(prepared)}, err
}

func (a *app) explainCommand() *cobra.Command {
	var smt, coq bool
	command := &cobra.Command{
		Use:   "explain ID",
		Short: "Show one function's evidence, and why it last ran",
		Long: `Show one function's verdict, obligations, cost, dependencies and axioms, the parts of its
cache key, and which of them differed the last time that it ran. It is proved first if need be.`,
		Example: "  axbuild explain billing/tax.py::Invoice.total\n  axbuild explain --smt billing/tax.py::vat | z3 -in",
		Args:    arguments(1, 1),
		RunE:    action(func(ctx context.Context, args []string) error { return a.explain(ctx, args, smt, coq) }),
	}
	command.Flags().BoolVar(&smt, "smt", false, "print the SMT-LIB query instead")
	command.Flags().BoolVar(&coq, "coq", false, "print the open obligations as Coq theorems instead")
	command.MarkFlagsMutuallyExclusive("smt", "coq")
	return command
}

func (a *app) explain(ctx context.Context, args []string, smt, coq bool) error {
	prepared, err := a.prepare(ctx, args, run.IfNotCached)
	if err != nil {
		return err
	}
	function, err := a.session.Function(args[0])
	if err != nil {
		return err
	}
	if smt {
		script, err := a.session.Pipeline.Script(ctx, prepared.Request, function.ID())
		if err != nil {
			return err
		}
		return a.show(report.Script{ID: function.ID(), SMT: script})
	}
	if coq {
		script, err := a.session.Pipeline.CoqScript(ctx, prepared.Request, function.ID())
		if err != nil {
			return err
		}
		return a.show(report.Script{ID: function.ID(), Coq: script})
	}
	explanation, err := a.session.Pipeline.Explain(ctx, prepared.Request, function.ID())
	if err != nil {
		return err
	}
	return a.judge(report.Explanation{Explanation: explanation, Locate: a.locate(prepared)}, explanation.Verdict.Passes())
}
