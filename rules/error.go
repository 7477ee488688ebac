package rules

import (
	"errors"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// An Error is a mistake in a Starlark file or in a label.
type Error struct {
	Message string
	Hint    string
	// Stack holds the calls that led to the mistake, the outermost first. It may be empty.
	Stack []Frame
	// Cause is fs.ErrNotExist or ErrOutside if the mistake is such a path.
	Cause error
}

// ErrOutside is the Cause of a path that leaves the workspace.
var ErrOutside = errors.New("outside the workspace")

func (e *Error) Unwrap() error { return e.Cause }

func (e *Error) Error() string { return e.Message }

// A Frame is a place in a Starlark file.
type Frame struct {
	File string
	// Line and Column count from 1, the column in characters.
	Line, Column int
	// Function is empty at the top level of a file.
	Function string
}

// Builtin reports whether the file is one of axbuild's own.
func (f Frame) Builtin() bool { return strings.HasPrefix(f.File, builtinPrefix) }

func frameAt(pos syntax.Position, function string) Frame {
	if function == "<toplevel>" {
		function = ""
	}
	return Frame{File: pos.Filename(), Line: int(pos.Line), Column: int(pos.Col), Function: function}
}

func frames(stack starlark.CallStack) []Frame {
	var all []Frame
	for _, call := range stack {
		if call.Pos.Line > 0 {
			all = append(all, frameAt(call.Pos, call.Name))
		}
	}
	return all
}

// explain turns what the interpreter or a built-in returned into an Error, below some outer frames.
func explain(err error, outer ...Frame) *Error {
	var (
		evaluation *starlark.EvalError
		inner      *Error
		malformed  syntax.Error
		unresolved resolve.ErrorList
	)
	explained := &Error{Message: err.Error(), Stack: outer[:len(outer):len(outer)]}
	if errors.As(err, &evaluation) {
		explained.Message = evaluation.Msg
		explained.Stack = append(explained.Stack, frames(evaluation.CallStack)...)
	}
	switch {
	case errors.As(err, &inner):
		explained.Message, explained.Hint = inner.Message, inner.Hint
		explained.Stack = append(explained.Stack, inner.Stack...)
	case errors.As(err, &malformed):
		explained.Message = malformed.Msg
		explained.Stack = append(explained.Stack, frameAt(malformed.Pos, ""))
	case errors.As(err, &unresolved):
		explained.Message, explained.Hint = unresolved[0].Msg, loadHint(unresolved[0].Msg)
		explained.Stack = append(explained.Stack, frameAt(unresolved[0].Pos, ""))
	}
	return explained
}

// loadHint gives the load statement for a built-in rule that a file used without one.
func loadHint(message string) string {
	name, undefined := strings.CutPrefix(message, "undefined: ")
	name, _, _ = strings.Cut(name, " ")
	entries, _ := builtinFiles.ReadDir(".")
	for _, entry := range entries {
		text, _ := builtinFiles.ReadFile(entry.Name())
		if undefined && strings.Contains(string(text), "\n"+name+" = ") {
			return `add load("` + builtinPrefix + entry.Name() + `", "` + name + `")`
		}
	}
	return ""
}

// cycleError names the members of a cycle, given a path that leads back to one of its steps.
func cycleError(kind string, path []string, again string) *Error {
	for len(path) > 0 && path[0] != again {
		path = path[1:]
	}
	return &Error{Message: kind + " cycle: " + strings.Join(path, " → ") + " → " + again}
}
