package report

import (
	"context"
	"errors"
	"io/fs"

	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/baseline"
	"axbuild/engine/source"
	"axbuild/rules"
	"axbuild/rules/suggest"
	"axbuild/toolchains/python/program"
)

// FailureKinds lists every kind that a function's failure can have. Programs branch on these, and on ErrorKinds.
func FailureKinds() []program.Kind {
	return []program.Kind{
		program.KindPostcondition, program.KindPrecondition, program.KindException, program.KindAssertion,
		program.KindInvariant, program.KindClassInvariant, program.KindTermination, program.KindFrame, program.KindType,
		program.KindUnits, program.KindUnsupported, program.KindInvalid, pipeline.KindInternal,
	}
}

// An ErrorKind says what went wrong, where that belongs to no function.
type ErrorKind string

// The kinds of error, as reports spell them.
const (
	SourceError   ErrorKind = "source"
	UsageError    ErrorKind = "usage"
	NotFound      ErrorKind = "not-found"
	Outside       ErrorKind = "outside-workspace"
	StarlarkError ErrorKind = "starlark"
	ActionError   ErrorKind = "action"
	ToolError     ErrorKind = "tool"
	Interrupted   ErrorKind = "interrupted"
)

// ErrorKinds lists them all.
func ErrorKinds() []ErrorKind {
	return []ErrorKind{SourceError, UsageError, NotFound, Outside, StarlarkError, ActionError, ToolError, Interrupted}
}

// FatalOf describes the error that ended a request.
func FatalOf(err error) Fatal {
	var (
		mistake   *rules.Error
		missing   *pipeline.NoFunctionError
		action    *run.Error
		revision  *source.RevisionError
		malformed *baseline.FormatError
	)
	switch {
	case errors.Is(err, context.Canceled):
		return Fatal{Kind: Interrupted, Message: "interrupted", Hint: "the proofs that had finished are in the cache"}
	case errors.As(err, &mistake):
		return Fatal{Kind: kindOfMistake(mistake), Message: mistake.Message, Hint: mistake.Hint, Stack: mistake.Stack}
	case errors.As(err, &missing):
		return Fatal{Kind: NotFound, Message: err.Error(), Hint: suggest.Function(missing.ID, missing.Known)}
	case errors.As(err, &revision), errors.As(err, &malformed):
		return Fatal{Kind: UsageError, Message: err.Error()}
	case errors.As(err, &action):
		return Fatal{Kind: ActionError, Message: err.Error(), Output: action.Log}
	}
	return Fatal{Kind: ToolError, Message: err.Error()}
}

func kindOfMistake(mistake *rules.Error) ErrorKind {
	switch {
	case len(mistake.Stack) > 0:
		return StarlarkError
	case errors.Is(mistake, rules.ErrOutside):
		return Outside
	case errors.Is(mistake, fs.ErrNotExist):
		return NotFound
	}
	return UsageError
}
