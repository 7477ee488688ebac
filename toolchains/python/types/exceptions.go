package types

import "strings"

// builtinExceptions gives the base of each built-in exception class. The
// exception groups are left out, as they have no model.
var builtinExceptions = func() map[string]string {
	families := map[string]string{
		"BaseException": "Exception GeneratorExit KeyboardInterrupt SystemExit",
		"Exception": "ArithmeticError AssertionError AttributeError BufferError EOFError ImportError LookupError MemoryError " +
			"NameError OSError ReferenceError RuntimeError StopAsyncIteration StopIteration SyntaxError SystemError " +
			"TypeError ValueError Warning",
		"ArithmeticError": "FloatingPointError OverflowError ZeroDivisionError",
		"ImportError":     "ModuleNotFoundError",
		"LookupError":     "IndexError KeyError",
		"NameError":       "UnboundLocalError",
		"OSError": "BlockingIOError ChildProcessError ConnectionError FileExistsError FileNotFoundError InterruptedError " +
			"IsADirectoryError NotADirectoryError PermissionError ProcessLookupError TimeoutError",
		"ConnectionError":  "BrokenPipeError ConnectionAbortedError ConnectionRefusedError ConnectionResetError",
		"RuntimeError":     "NotImplementedError RecursionError",
		"SyntaxError":      "IndentationError",
		"IndentationError": "TabError",
		"ValueError":       "UnicodeError",
		"UnicodeError":     "UnicodeDecodeError UnicodeEncodeError UnicodeTranslateError",
		"Warning": "BytesWarning DeprecationWarning EncodingWarning FutureWarning ImportWarning PendingDeprecationWarning " +
			"ResourceWarning RuntimeWarning SyntaxWarning UnicodeWarning UserWarning",
	}
	bases := map[string]string{
		BaseException:       "",
		ValidationError:     "builtins.ValueError",
		FrozenInstanceError: "builtins.AttributeError",
	}
	for base, children := range families {
		for child := range strings.FieldsSeq(children) {
			bases["builtins."+child] = "builtins." + base
		}
	}
	return bases
}()

// Exception classes that the model itself names.
const (
	BaseException       = "builtins.BaseException"
	ValidationError     = "pydantic.ValidationError"
	FrozenInstanceError = "dataclasses.FrozenInstanceError"
)

var exceptionAliases = map[string]string{
	"builtins.IOError":              "builtins.OSError",
	"builtins.EnvironmentError":     "builtins.OSError",
	"pydantic_core.ValidationError": ValidationError,
}

// Unalias is the one name of a class that has several.
func Unalias(symbol string) string {
	if name, ok := exceptionAliases[symbol]; ok {
		return name
	}
	return symbol
}

// IsException reports whether the symbol is an exception class.
func (u *Universe) IsException(symbol string) bool { return u.Derives(symbol, BaseException) }

// Overlap reports whether one exception can be an instance of both classes.
func (u *Universe) Overlap(x, y string) bool {
	if u.Derives(x, y) || u.Derives(y, x) {
		return true
	}
	for symbol := range u.Unit.Classes {
		if u.Derives(symbol, x) && u.Derives(symbol, y) {
			return true
		}
	}
	return false
}
