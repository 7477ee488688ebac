package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/session"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/toolchains/python/runtime"
)

func (a *app) huntCommand() *cobra.Command {
	var tests string
	command := &cobra.Command{
		Use:   "hunt [PATH|ID...]",
		Short: "Look for calls that crash or return the wrong type; needs no contracts",
		Long: `Look for calls that let an exception out, return the wrong type or break a contract.

This is "verify --all --hunt", with a report of only the bugs unless -v is given. Type hints
are the contract. It runs your functions, and imports and calls the packages that they use.
A function in which nothing is found is cleared only if it is proved.`,
		Example: `  axbuild hunt billing
  axbuild hunt billing --emit-tests tests/test_found.py`,
		RunE: action(func(ctx context.Context, args []string) error { return a.hunt(ctx, orHere(args), tests) }),
	}
	command.Flags().StringVar(&tests, "emit-tests", "", "write the counterexamples to `FILE` as pytest tests")
	return command
}

func (a *app) hunt(ctx context.Context, args []string, tests string) error {
	if err := checkOutput("--emit-tests", tests, "axbuild hunt", func(text []byte) bool { return runtime.IsTestFile(string(text)) }); err != nil {
		return err
	}
	a.request.All, a.request.Hunt = true, true
	selection, err := a.selection(args)
	if err != nil {
		return err
	}
	prepared, result, err := a.session.Build(ctx, selection)
	if err == nil && tests != "" {
		err = a.emitTests(tests, prepared, result)
	}
	if err != nil {
		return err
	}
	build, err := a.describeBuild(ctx, selection, prepared, result)
	if err != nil {
		return err
	}
	if !a.json && !a.verbose && a.outputFormat != report.JUnit {
		result.Functions = slices.DeleteFunc(result.Functions, func(f pipeline.Function) bool { return !f.Verdict.IsFault() })
	}
	return a.showBuild(build)
}

func (a *app) emitTests(file string, prepared *session.Prepared, result *pipeline.Report) error {
	var found []runtime.Regression
	for _, function := range result.Functions {
		for _, failure := range function.Failures {
			if prepared.FileOnDisk(function.Place.File) != function.Place.File {
				failure.Test = "" // a generated module is not where an import looks
			}
			if failure.Counterexample != "" {
				found = append(found, runtime.Regression{ID: function.ID, Message: failure.Message, Counterexample: failure.Counterexample, Body: failure.Test})
			}
		}
	}
	root, err := pathFrom(filepath.Dir(file), a.session.Root)
	if err == nil {
		err = os.WriteFile(file, []byte(runtime.TestFile(root, prepared.Request.ImportRoots, found)), 0o666)
	}
	if err == nil {
		a.status.Print(func(p *terminal.Printer) { p.Linef("wrote %s to %s", terminal.Count(len(found), "test"), file) })
	}
	return err
}

// pathFrom makes a folder if need be, and gives the way from it to an absolute path, with links resolved.
func pathFrom(folder, to string) (string, error) {
	folder, err := filepath.Abs(folder)
	if err = errors.Join(err, os.MkdirAll(folder, 0o777)); err != nil {
		return "", err
	}
	folder, fromErr := filepath.EvalSymlinks(folder)
	to, toErr := filepath.EvalSymlinks(to)
	if err := errors.Join(fromErr, toErr); err != nil {
		return "", err
	}
	return filepath.Rel(folder, to)
}
