package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/rules"
	"axbuild/rules/label"
	"axbuild/toolchains/python/runtime"
	"axbuild/toolchains/smt"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Show the tools, roots and cache in use",
		Long:  "Show the tools, roots and cache in use. Exits 3 if Z3 or Python cannot be used, and 2 if the workspace does not load.",
		Args:  arguments(0, 0),
		RunE:  action(func(ctx context.Context, _ []string) error { return a.doctor(ctx) }),
	}
}

func (a *app) doctor(ctx context.Context) error {
	if err := a.open(nil); err != nil {
		return err
	}
	var result report.Doctor
	status := exitPassed
	add := func(name, found string, err error, failure exitStatus) {
		if result = append(result, report.Finding{Name: name, Found: found, Problem: err}); err != nil {
			status = max(status, failure)
		}
	}
	root := a.session.Root
	if !a.session.Marked {
		root += " (the current folder; `axbuild init` marks a root)"
	}
	var request pipeline.Request
	prepared, err := a.session.Prepare(ctx, rules.Selection{Patterns: []label.Pattern{label.Everything}}, run.Never)
	add("workspace", root, err, exitUsage)
	if err == nil {
		request = prepared.Request
		add("import roots", strings.Join(request.ImportRoots, ", "), nil, exitPassed)
		add("sources", terminal.Count(len(request.Sources), "file")+" in "+terminal.Count(len(prepared.Plan.Labels), "target"), nil, exitPassed)
	}
	found, err := describeZ3(ctx, request.Solver)
	add("z3", found, err, exitTool)
	found, err = describePython(ctx, a.request.Python)
	add("python", found, err, exitTool)
	if found, err = exec.LookPath("git"); err != nil {
		err = errors.New("not on PATH; only `impacted --since` needs it")
	}
	add("git", found, err, exitPassed)
	stats, err := a.cache.Stats()
	add("cache", a.cache.Dir()+" ("+report.Usage(stats)+")", err, exitPassed)
	return cmp.Or(ctx.Err(), a.show(result), error(status))
}

func describeZ3(ctx context.Context, solver pipeline.Solver) (string, error) {
	path, err := smt.Z3.Find(solver.Program)
	if err != nil {
		return "", err
	}
	version, err := smt.Z3.Version(ctx, path)
	if err != nil {
		return path, err
	}
	return fmt.Sprintf("%s (%s)", path, version), smt.Z3.Check(version, solver.MinVersion)
}

func describePython(ctx context.Context, program string) (string, error) {
	python, err := runtime.FindPython(ctx, program)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s (%s)", python.Path, python.Identity()), nil
}
