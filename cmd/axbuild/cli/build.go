package cli

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/session"
	"axbuild/rules"
)

func (a *app) buildCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "build PATTERN...",
		Short: "Build targets",
		Long: `Build targets. The word "build" can be left out.

Patterns are as in Bazel:
  //pkg:verify   one target
  :verify        one target of the current package
  //pkg:all      the targets of a package
  //pkg/...      those of a package and of all below it
  -//skip/...    less those`,
		Args: arguments(1, -1),
		RunE: action(func(ctx context.Context, args []string) error {
			for i, arg := range args {
				if _, err := os.Stat(arg); err != nil && !strings.ContainsAny(arg, ":./") {
					args[i] = ":" + arg
				}
			}
			return a.build(ctx, args)
		}),
	}
}

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify [PATH|ID...]",
		Short: "Prove files, folders or functions",
		Long: `Prove files, folders or functions, and what their proofs rely on. The default is the current folder.

It needs no set-up: with no WORKSPACE.star above it, the current folder is the root.
A folder stands for its Python files but the tests. A file is verified whatever it is.`,
		Example: `  axbuild verify billing
  axbuild verify --all billing/tax.py
  axbuild verify billing/tax.py::Invoice.total`,
		RunE: action(func(ctx context.Context, args []string) error { return a.build(ctx, orHere(args)) }),
	}
}

// orHere makes the current folder the default argument.
func orHere(args []string) []string {
	if len(args) == 0 {
		return []string{"."}
	}
	return args
}

func (a *app) build(ctx context.Context, args []string) error {
	selection, err := a.selection(args)
	if err != nil {
		return err
	}
	_, err = a.buildSelection(ctx, selection)
	return err
}

func (a *app) buildSelection(ctx context.Context, selection rules.Selection) (*session.Prepared, error) {
	prepared, result, err := a.session.Build(ctx, selection)
	if err != nil {
		return prepared, err
	}
	build, err := a.describeBuild(ctx, selection, prepared, result)
	if err != nil {
		return prepared, err
	}
	if build.Tools, err = a.runBuiltins(ctx, prepared); err != nil {
		return prepared, err
	}
	build.Elapsed = time.Since(a.start)
	return prepared, a.showBuild(build)
}

// describeBuild makes the report of a finished build, and compares it with the baseline if there is one.
func (a *app) describeBuild(ctx context.Context, selection rules.Selection, prepared *session.Prepared, result *pipeline.Report) (report.Build, error) {
	build := report.Build{
		Report: result, Made: prepared.Made, Locate: a.locate(prepared),
		FromRepository: func(file string) string { return a.session.FromRepository(prepared.FileOnDisk(file)) },
		Elapsed:        time.Since(a.start), Verbose: a.verbose, Idle: idleReason(prepared),
	}
	err := a.compareWithBaseline(&build, a.session.Coverage(ctx, selection, prepared, result))
	return build, err
}

func (a *app) showBuild(build report.Build) error { return a.showVerdicts(build, build) }

// showVerdicts shows a result, and gives the exit status of the build behind it.
func (a *app) showVerdicts(result report.Report, build report.Build) error {
	if err := a.show(result); err != nil {
		return err
	}
	if err := a.faults(build.Faults); err != nil || build.Passes() {
		return err
	}
	return exitUnproved
}

// idleReason says why a build that checked no function had none to check.
func idleReason(prepared *session.Prepared) string {
	switch wanted := slices.ContainsFunc(prepared.Plan.Targets, func(t pipeline.Target) bool { return t.Wanted }); {
	case !wanted && len(prepared.Plan.Labels) > 0:
		return "no such target proves anything; a py_verify does"
	case !wanted:
		return "there are no Python files to verify, other than tests and what git ignores"
	case prepared.Request.Shard.Count > 1:
		return "this shard has no function to check"
	case prepared.Request.All:
		return "the files define no function"
	}
	return "no function has a contract; --all checks the others against their type hints"
}
