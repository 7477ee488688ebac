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
	"axbuild/actions/prove"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/rules"
	"axbuild/rules/label"
	"axbuild/toolchains/python/runtime"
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
	found, err := describeProver(ctx, prove.Z3, request.Solver)
	add("z3", found, err, exitTool)
	found, err = describePython(ctx, a.request.Python)
	add("python", found, err, exitTool)
	optional := func(name, found string, err error, use string) {
		result = append(result, report.Finding{Name: name, Found: found, Problem: err, OnlyFor: use})
	}
	found, err = describeProver(ctx, prove.CVC5, request.CVC5)
	optional("cvc5", found, err, "targets that list it in `provers`")
	found, err = describeProver(ctx, prove.Coq, request.Coq)
	optional("coq", found, err, "targets that list it in `provers` or `require`")
	if found, err = exec.LookPath("git"); err != nil {
		err = errors.New("not on PATH")
	}
	optional("git", found, err, "`impacted --since`")
	stats, err := a.cache.Stats()
	add("cache", a.cache.Dir()+" ("+report.Usage(stats)+")", err, exitPassed)
	return cmp.Or(ctx.Err(), a.show(result), error(status))
}

func describeProver(ctx context.Context, kind prove.Kind, solver pipeline.Solver) (string, error) {
	tool := kind.Tool()
	path, err := tool.Find(solver.Program)
	if err != nil {
		return "", err
	}
	version, err := tool.Version(ctx, path)
	if err != nil {
		return path, err
	}
	return fmt.Sprintf("%s (%s)", path, version), tool.Check(version, solver.MinVersion)
}

func describePython(ctx context.Context, program string) (string, error) {
	python, err := runtime.FindPython(ctx, program)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s (%s)", python.Path, python.Identity()), nil
}
