package rules

import (
	"context"
	"fmt"
	"runtime/metrics"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// The limits on one file or one rule implementation, far above what a real one needs.
const (
	maxSteps    = 30_000_000
	maxDuration = 20 * time.Second
	maxGrowth   = 512 << 20
	maxFileSize = 4 << 20
	maxDepth    = 1000

	// A value can double in a few steps, so the clock is read often. Memory is dearer to read.
	stepsPerCheck  = 16
	memoryInterval = 2 * time.Millisecond
)

// CheckLimits refuses a file that is too large or too deep. Starlark's parser
// bounds brackets but not chains of operators, on which all later steps recurse.
func CheckLimits(file string, text []byte) error {
	switch {
	case len(text) > maxFileSize:
		return &Error{Message: fmt.Sprintf("%s is larger than the limit of %d MiB", file, maxFileSize>>20)}
	case len(text) < 2*maxDepth:
		return nil
	}
	parsed, err := dialect().Parse(file, joinDigits(Text(text)), 0)
	if err != nil {
		return explain(err)
	}
	depth := 0
	syntax.Walk(parsed, func(n syntax.Node) bool {
		switch {
		case n == nil:
			depth--
		case depth < maxDepth && err == nil:
			depth++
			return true
		case err == nil:
			err = &Error{Message: fmt.Sprintf("the code is nested past the limit of %d levels", maxDepth), Stack: []Frame{frameAt(startOf(n), "")}}
		}
		return false
	})
	return err
}

// startOf is syntax.Start without its recursion down a chain.
func startOf(n syntax.Node) syntax.Position {
	for {
		switch link := n.(type) {
		case *syntax.BinaryExpr:
			n = link.X
		case *syntax.CallExpr:
			n = link.Fn
		case *syntax.DotExpr:
			n = link.X
		case *syntax.IndexExpr:
			n = link.X
		case *syntax.SliceExpr:
			n = link.X
		default:
			return syntax.Start(n)
		}
	}
}

// limit makes a thread stop when it runs away, or when the build is cancelled.
func limit(ctx context.Context, thread *starlark.Thread) {
	watch := &watchdog{start: time.Now()}
	thread.SetMaxExecutionSteps(stepsPerCheck)
	thread.OnMaxSteps = func(thread *starlark.Thread) {
		thread.SetMaxExecutionSteps(thread.Steps + stepsPerCheck)
		if err := ctx.Err(); err != nil {
			thread.Cancel(err.Error())
		} else if reason := watch.exceeded(thread.Steps); reason != "" {
			thread.Cancel(reason)
		}
	}
}

type watchdog struct {
	start    time.Time
	measured time.Duration
	baseline uint64
}

func (w *watchdog) exceeded(steps uint64) string {
	elapsed := time.Since(w.start)
	switch {
	case steps > maxSteps:
		return fmt.Sprintf("it took more than %d steps", maxSteps)
	case elapsed > maxDuration:
		return fmt.Sprintf("it took more than %v", maxDuration)
	case elapsed-w.measured < memoryInterval:
		return ""
	}
	w.measured = elapsed
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	if used := heap[0].Value.Uint64(); w.baseline == 0 {
		w.baseline = used
	} else if used > w.baseline+maxGrowth {
		return fmt.Sprintf("it took more than %d MiB of memory", maxGrowth>>20)
	}
	return ""
}

// boundedRange is Starlark's range, less those that no loop could finish:
// `list(range(n))` would fill the memory in a single step.
func boundedRange(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	numbers, err := starlark.Call(thread, starlark.Universe["range"], args, kwargs)
	if err == nil && starlark.Len(numbers) > maxSteps {
		return nil, fmt.Errorf("range: more than %d numbers, which is the limit on steps", maxSteps)
	}
	return numbers, err
}
