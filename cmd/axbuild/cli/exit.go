package cli

import (
	"context"
	"errors"
	"fmt"

	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/rules"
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
	if expression, ok := errors.AsType[*expressionError](err); ok {
		return expression.fatal(), exitUsage
	}
	fatal := report.FatalOf(err)
	switch fatal.Kind {
	case report.Interrupted:
		return fatal, exitInterrupted
	case report.ActionError, report.ToolError:
		return fatal, exitTool
	}
	fatal.Read, fatal.Locate, fatal.FromRepository = a.readStarlark, a.locate(nil), a.fromRepository
	return fatal, exitUsage
}

func interrupted() report.Fatal { return report.FatalOf(context.Canceled) }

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
	fatal := report.Fatal{Kind: report.ToolError, Message: faults[0], Hint: "nothing was cached for that, so the next build tries again"}
	if len(faults) > 1 {
		fatal.Message += "\n(and " + terminal.Count(len(faults)-1, "more such failure") + ")"
	}
	a.status.Print(fatal.Text)
	return exitTool
}
