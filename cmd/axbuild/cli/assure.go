package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/spf13/cobra"

	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/session"
	"axbuild/rules"
	"axbuild/toolchains/python/differential"
	"axbuild/toolchains/python/mutation"
)

func (a *app) difftestCommand() *cobra.Command {
	var runs int
	command := &cobra.Command{
		Use:   "difftest [PATH|ID|PATTERN...]",
		Short: "Check the prover's model of each function against CPython",
		Long: `Run each function on generated inputs, both on CPython and through the encoding that the prover
sees, and compare results, exceptions and changes to the arguments.

A mismatch is a bug in axbuild. It is shrunk and shown, and the exit status is 1.`,
		Example: "  axbuild difftest billing\n  axbuild difftest --all --runs 100 billing/tax.py",
		RunE: action(func(ctx context.Context, args []string) error {
			if runs < 1 {
				return usagef("--runs must be at least 1")
			}
			return a.assureCommand(ctx, args, pipeline.Scrutiny{Runs: runs})
		}),
	}
	command.Flags().IntVar(&runs, "runs", differential.DefaultRuns, "compare at most `N` calls of each function")
	return command
}

func (a *app) mutateCommand() *cobra.Command {
	var mutants int
	command := &cobra.Command{
		Use:   "mutate [PATH|ID|PATTERN...]",
		Short: "Find wrong versions of a function that its contract accepts",
		Long: `Make small wrong versions of each proved function, and list those that still keep its contract,
each with a call on which it differs. Mutants that crash, diverge or make no difference are counted apart.

It ends with the evidence for each function. The exit status is 1 if a mutant survives,
a function is not proved, or the model differs from CPython.`,
		Example: "  axbuild mutate billing\n  axbuild mutate -v billing/tax.py::vat",
		RunE: action(func(ctx context.Context, args []string) error {
			if mutants < 1 {
				return usagef("--mutants must be at least 1")
			}
			return a.assureCommand(ctx, args, pipeline.Scrutiny{Runs: differential.DefaultRuns, Mutants: mutants})
		}),
	}
	command.Flags().IntVar(&mutants, "mutants", mutation.DefaultLimit, "judge at most `N` mutants of each function")
	return command
}

func (a *app) assureCommand(ctx context.Context, args []string, scrutiny pipeline.Scrutiny) error {
	prepared, err := a.prepare(ctx, orHere(args), run.IfNotCached)
	if err != nil {
		return err
	}
	result, faults, err := a.assure(ctx, prepared, scrutiny)
	if err == nil {
		err = a.show(result.Report)
	}
	if err = cmp.Or(err, a.faults(faults)); err != nil || result.Passes {
		return err
	}
	return exitUnproved
}

func (a *app) assure(ctx context.Context, prepared *session.Prepared, scrutiny pipeline.Scrutiny) (result toolResult, faults []string, err error) {
	assurance, err := a.session.Pipeline.Assure(ctx, prepared.Request, scrutiny)
	if err != nil {
		return result, nil, err
	}
	shown := report.Assurance{Assurance: assurance, Locate: a.locate(prepared), Elapsed: time.Since(a.start), Verbose: a.verbose, Idle: idleReason(prepared)}
	if scrutiny.Mutants > 0 {
		return toolResult{Report: report.Mutate{Assurance: shown}, Passes: report.Mutate{Assurance: shown}.Passes()}, assurance.Faults, nil
	}
	return toolResult{Report: report.Difftest{Assurance: shown}, Passes: report.Difftest{Assurance: shown}.Passes()}, assurance.Faults, nil
}

func (a *app) difftestTool(ctx context.Context, prepared *session.Prepared, builtin rules.Builtin) (toolResult, error) {
	var options struct {
		All  bool `json:"all"`
		Runs uint `json:"runs"`
	}
	if err := builtin.Decode(&options); err != nil {
		return toolResult{}, err
	}
	return a.assureTool(ctx, prepared, options.All, pipeline.Scrutiny{Runs: cmp.Or(int(options.Runs), differential.DefaultRuns)})
}

func (a *app) mutateTool(ctx context.Context, prepared *session.Prepared, builtin rules.Builtin) (toolResult, error) {
	var options struct {
		All     bool `json:"all"`
		Mutants uint `json:"mutants"`
	}
	if err := builtin.Decode(&options); err != nil {
		return toolResult{}, err
	}
	scrutiny := pipeline.Scrutiny{Runs: differential.DefaultRuns, Mutants: cmp.Or(int(options.Mutants), mutation.DefaultLimit)}
	return a.assureTool(ctx, prepared, options.All, scrutiny)
}

func (a *app) assureTool(ctx context.Context, prepared *session.Prepared, all bool, scrutiny pipeline.Scrutiny) (toolResult, error) {
	prepared.Request.All = prepared.Request.All || all
	result, faults, err := a.assure(ctx, prepared, scrutiny)
	if err = cmp.Or(err, a.faults(faults)); err != nil {
		return result, err
	}
	document, err := json.Marshal(result.Report.Document())
	result.Files = map[string][]byte{"report.json": append(document, '\n')}
	return result, err
}
