package run

import (
	"errors"
	"slices"

	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/memo"
	"axbuild/engine/trace"
)

// A Delegate runs programs on other machines.
type Delegate interface {
	// Identity names those machines.
	Identity() digest.Digest
	// Run returns nothing if the program could not be run there, or failed. In env, later settings win.
	Run(action *Action, env []string, inputs []Output) []Output
}

var errNotDelegated = errors.New("the action must run on this machine")

// delegate files the outputs under the Delegate's identity, since the program that made them is not this machine's.
func (m *maker) delegate(c *graph.Context, action *Action, inputs []Output) (memo.Result, error) {
	if m.Delegate == nil {
		return memo.Result{}, errNotDelegated
	}
	return m.lookUp(c, keyOf(action, m.Delegate.Identity(), inputs), func(c *graph.Context, _ int) ([]byte, bool, error) {
		if m.Mode == Never {
			return nil, false, errNotDelegated
		}
		defer trace.Span(c, "delegate", action.Owner)()
		// The scratch folder is the worker's to choose.
		env := slices.DeleteFunc(environment(action, ""), func(setting string) bool { return setting == "HOME=" || setting == "TMPDIR=" })
		if outputs := m.Delegate.Run(action, env, inputs); outputs != nil {
			return codec.Encode(outputs), false, nil
		}
		return nil, false, errNotDelegated
	})
}
