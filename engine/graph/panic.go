package graph

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// A PanicError is a bug in a computation.
type PanicError struct {
	Value any
	// Origin is the function, file and line that panicked.
	Origin string
}

func (e *PanicError) Error() string {
	return fmt.Sprintf("internal error: %v (in %s)", e.Value, e.Origin)
}

// Guard returns a panic in work as a PanicError.
func Guard(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &PanicError{value, panicOrigin()}
		}
	}()
	return work()
}

// panicOrigin finds the first panic on the stack, which deferred calls may have raised again.
func panicOrigin() (origin string) {
	callers := make([]uintptr, 256)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for wanted, more := false, true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if frame.Function == "runtime.gopanic" {
			wanted = true
		} else if wanted && !strings.HasPrefix(frame.Function, "runtime.") {
			origin, wanted = fmt.Sprintf("%s, %s:%d", path.Base(frame.Function), path.Base(frame.File), frame.Line), false
		}
	}
	return origin
}
