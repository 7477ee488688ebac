package cli

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"axbuild/cmd/axbuild/baseline"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/session"
)

const noBaseline = "off"

func (a *app) addBaselineFlag(root *cobra.Command) {
	for _, command := range named(root, "build", "verify", "hunt", "watch", "report", "baseline") {
		command.Flags().StringVar(&a.baselineFlag, "baseline", "",
			"keep known failures in `FILE`, or \"off\" (default "+baseline.DefaultName+" in the root)")
	}
}

// baselinePath is where the user can open the baseline that builds are compared with, or "" if there is none.
func (a *app) baselinePath(location session.Location) string {
	if a.baselineFlag == noBaseline {
		return ""
	} else if _, err := os.Lstat(filepath.Join(location.Root, baseline.DefaultName)); err != nil {
		return a.baselineFlag
	}
	return cmp.Or(a.baselineFlag, location.FromHere(baseline.DefaultName))
}

func (a *app) compareWithBaseline(build *report.Build, coverage *session.Coverage) error {
	path := a.baselinePath(a.session.Location)
	if path == "" {
		return nil
	}
	file, err := baseline.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		missing := usagef("there is no baseline `%s`", path)
		missing.Hint = "`axbuild baseline --baseline FILE` writes one"
		return missing
	} else if err != nil {
		return err
	}
	build.BaselineFile = path
	build.Baseline, err = file.Compare(build.Report, coverage)
	return err
}

func (a *app) baselineCommand() *cobra.Command {
	var prune bool
	command := &cobra.Command{
		Use:   "baseline [PATTERN|PATH|ID...]",
		Short: "Record today's failures, so that only regressions fail a build",
		Long: `Build some targets or files (default //...), and record the failures in ` + baseline.DefaultName + `.
Commit that file. Builds then fail only for a function that is not in it, or whose verdict got worse.

Entries that are fixed are taken out. Those of functions that this build did not check are kept.`,
		Example: `  axbuild baseline            accept every failure of the workspace
  axbuild baseline billing    accept those of one folder
  axbuild baseline --prune    take out what is fixed, and accept nothing new`,
		RunE: action(func(ctx context.Context, args []string) error { return a.recordBaseline(ctx, args, !prune) }),
	}
	command.Flags().BoolVar(&prune, "prune", false, "record what got better, and accept no regression")
	return command
}

func (a *app) recordBaseline(ctx context.Context, args []string, accept bool) error {
	if a.baselineFlag == noBaseline {
		return usagef("`axbuild baseline` needs a file to write, not --baseline %s", noBaseline)
	}
	selection, err := a.selection(args)
	if err != nil {
		return err
	}
	prepared, result, err := a.session.Build(ctx, selection)
	if err != nil {
		return err
	}
	if len(result.Faults) > 0 {
		return errors.New("the baseline is left as it was, because the build did not finish: " + result.Faults[0])
	}
	path := cmp.Or(a.baselineFlag, a.session.FromHere(baseline.DefaultName))
	recorded := report.Recorded{Accepted: accept, Build: report.Build{Report: result, Made: prepared.Made, Elapsed: time.Since(a.start), BaselineFile: path}}
	err = baseline.Rewrite(path, func(old baseline.File) (_ baseline.File, err error) {
		if recorded.Baseline, err = old.Compare(result, a.session.Coverage(ctx, selection, prepared, result)); err != nil {
			return old, err
		}
		file := recorded.Baseline.Updated(accept)
		recorded.Entries = file.Len()
		return file, nil
	})
	if err != nil {
		return err
	}
	return a.show(recorded)
}
