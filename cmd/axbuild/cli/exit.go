package cli

import (
	"context"
	"errors"
	"fmt"

	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/baseline"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/engine/source"
	"axbuild/rules"
	"axbuild/rules/suggest"
)

// An exitStatus is an error that has been reported already.
type exitStatus int

const (
	exitPassed      exitStatus = 0
	exitUnproved    exitStatus = 1
	exitUsage       exitStatus = 2
	exitTool        exitStatus = 3
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// usagef reports a mistake on the command line.
func usagef(format string, args ...any) *rules.Error {
	return &rules.Error{Message: fmt.Sprintf(format, args...)}
}

// conclude reports the error that a command ended with, and returns the exit status.
func (a *app) conclude(err error) int {
	status := exitPassed
	if err == nil || errors.As(err, &status) {
		return int(status)
	}
	fatal, status := a.describe(err)
	a.status.Print(fatal.Text)
	if (a.json || a.outputFormat.ForCI()) && !a.reported {
		_ = a.show(fatal) // The error that matters has been printed.
	}
	return int(status)
}

func (a *app) describe(err error) (report.Fatal, exitStatus) {
	var (
		mistake    *rules.Error
		missing    *pipeline.NoFunctionError
		action     *run.Error
		expression *expressionError
		revision   *source.RevisionError
		malformed  *baseline.FormatError
	)
	switch {
	case errors.Is(err, context.Canceled):
		return interrupted(), exitInterrupted
	case errors.As(err, &mistake):
		return report.Fatal{Message: mistake.Message, Hint: mistake.Hint, Stack: mistake.Stack, Read: a.readStarlark, Locate: a.locate(nil), FromRepository: a.fromRepository}, exitUsage
	case errors.As(err, &missing):
		return report.Fatal{Message: err.Error(), Hint: suggest.Function(missing.ID, missing.Known)}, exitUsage
	case errors.As(err, &expression):
		return expression.fatal(), exitUsage
	case errors.As(err, &revision), errors.As(err, &malformed):
		return report.Fatal{Message: err.Error()}, exitUsage
	case errors.As(err, &action):
		return report.Fatal{Message: err.Error(), Output: action.Log}, exitTool
	}
	return report.Fatal{Message: err.Error()}, exitTool
}

func interrupted() report.Fatal {
	return report.Fatal{Message: "interrupted", Hint: "the proofs that had finished are in the cache"}
}

// readStarlark returns nothing for a file that has gone: the error is then shown without its line.
func (a *app) readStarlark(file string) string {
	text, _ := a.session.Disk().ReadFile(file)
	return string(rules.Text(text))
}

// faults reports the failures of solvers and interpreters in a build that went on without them.
func (a *app) faults(faults []string) error {
	if len(faults) == 0 {
		return nil
	}
	fatal := report.Fatal{Message: faults[0], Hint: "nothing was cached for that, so the next build tries again"}
	if len(faults) > 1 {
		fatal.Message += "\n(and " + terminal.Count(len(faults)-1, "more such failure") + ")"
	}
	a.status.Print(fatal.Text)
	return exitTool
}
