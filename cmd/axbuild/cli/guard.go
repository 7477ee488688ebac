package cli

import (
	"context"
	"errors"
	"maps"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"axbuild/actions/guard"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/session"
	"axbuild/rules"
	"axbuild/toolchains/python/runtime"
)

const guardFolder = run.OutputFolder + "/guarded"

func (a *app) guardCommand() *cobra.Command {
	var options guard.Options
	var out string
	command := &cobra.Command{
		Use:   "guard [PATH|ID|PATTERN...]",
		Short: "Write a package that enforces at run time what the proofs assume",
		Long: `Prove some functions, and write a Python package with a guard for each one that is proved.

The package has the same modules as your code, and needs only the standard library. A guard checks
the types of its arguments deeply and exactly, and the precondition, and raises CallerError if the
proof does not cover the call. It then runs a private copy of the proved code, which patches do not reach.
The package refuses to be imported once a source has changed.`,
		Example: `  axbuild guard billing
  PYTHONPATH=axbuild-out python3 -c 'from guarded.billing.tax import vat_on'
  axbuild guard --postconditions --out src/checked .`,
		RunE: action(func(ctx context.Context, args []string) error { return a.guard(ctx, orHere(args), options, out) }),
	}
	command.Flags().StringVarP(&out, "out", "o", "", "make `FOLDER` the package (default "+guardFolder+")")
	command.Flags().BoolVar(&options.Postconditions, "postconditions", false, "also check postconditions and exceptions, and raise CalleeError")
	return command
}

func (a *app) guard(ctx context.Context, args []string, options guard.Options, out string) error {
	if out != "" {
		if err := guard.CheckFolder(out); err != nil {
			return usagef("--out: %v", err)
		}
	}
	prepared, err := a.prepare(ctx, args, run.IfNotCached)
	if err != nil {
		return err
	}
	result, err := a.makeGuards(ctx, prepared, options)
	if err != nil {
		return err
	}
	if out == "" {
		result.Folder = a.session.FromHere(guardFolder)
		err = run.PublishFolder(a.session.Root, guardFolder, placed(result, rootFrom(guardFolder)))
	} else {
		var root string
		result.Folder = filepath.Clean(out)
		if root, err = pathFrom(out, a.session.Root); err == nil {
			err = guard.Write(out, placed(result, root))
		}
	}
	if err = errors.Join(err, prepared.Made.Publish(a.session.Root)); err != nil {
		return err
	}
	if err := a.judge(result, result.Build.Passes()); len(result.Build.Faults) == 0 {
		return err
	}
	return a.faults(result.Build.Faults)
}

func (a *app) guardTool(ctx context.Context, prepared *session.Prepared, builtin rules.Builtin) (toolResult, error) {
	var options guard.Options
	if err := builtin.Decode(&options); err != nil {
		return toolResult{}, err
	}
	if err := guard.CheckName(path.Base(builtin.Folder)); err != nil {
		return toolResult{}, usagef("%s: %v", builtin.Owner, err)
	}
	result, err := a.makeGuards(ctx, prepared, options)
	if err == nil && len(result.Build.Faults) > 0 {
		err = errors.New(result.Build.Faults[0])
	}
	if err != nil {
		return toolResult{}, err
	}
	return toolResult{Report: result, Passes: result.Build.Passes(), Files: placed(result, rootFrom(builtin.Folder))}, nil
}

func (a *app) makeGuards(ctx context.Context, prepared *session.Prepared, options guard.Options) (report.Guard, error) {
	guards, err := a.session.Pipeline.Guard(ctx, prepared.Request, options)
	return report.Guard{Guards: guards, Build: report.Build{
		Report: guards.Report, Made: prepared.Made, Locate: a.locate(prepared),
		Elapsed: time.Since(a.start), Verbose: a.verbose, Idle: idleReason(prepared),
	}}, err
}

// placed completes the files of a package with the way from it to the workspace's root.
func placed(result report.Guard, root string) map[string][]byte {
	files := maps.Clone(result.Files)
	name, data := runtime.GuardWorkspace(root)
	files[name] = data
	return files
}

func rootFrom(folder string) string {
	return path.Clean(strings.Repeat("../", strings.Count(folder, "/")+1))
}
