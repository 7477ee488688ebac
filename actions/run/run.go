// Package run makes the files that users' rules declare. Each program runs in a
// scratch folder that holds only its inputs, and its outputs are cached by content.
package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/memo"
	"axbuild/engine/source"
	"axbuild/engine/store"
	"axbuild/engine/trace"
)

// OutputFolder holds the generated files, under the workspace root.
const OutputFolder = "axbuild-out"

// ShortPath is the path of a generated file without the output folder.
func ShortPath(output string) string { return strings.TrimPrefix(output, OutputFolder+"/") }

// An Action makes some files. Paths are from the workspace root.
type Action struct {
	// Owner is the label of the target that declared it, and Mnemonic a word for what it does.
	Owner, Mnemonic string
	Outputs         []string
	// Literal is the one output of an action that runs no program.
	Literal *Output

	// Program is a name on PATH, an absolute path, or "./" and the path of a tool.
	Program   string
	Arguments []string
	Env       map[string]string
	// Inputs is sorted. Tools lists those of them that can be run.
	Inputs, Tools []string
}

// An Output is a generated file.
type Output struct {
	Data       []byte
	Executable bool
}

// An Error says why an action made nothing.
type Error struct {
	Action *Action
	Reason string
	// Log is the end of what the program printed.
	Log string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s: %s %s", e.Action.Owner, cmp.Or(e.Action.Mnemonic, e.Action.Program, "the action"), e.Reason)
}

// A Runner makes files.
type Runner struct {
	Source source.Source
	Store  *store.Store
	// Jobs is the number of programs to run at once, or 0 for one a core.
	Jobs int
	Mode Mode
	// Shared and Delegate may be nil.
	Shared   memo.Shared
	Delegate Delegate
}

// A Mode says when a program is run.
type Mode uint8

// The modes.
const (
	// IfNotCached is the usual way.
	IfNotCached Mode = iota
	// Never leaves out the files that would need a program.
	Never
	// Audit runs every program, and compares its outputs with the cache's.
	Audit
)

// A Result holds the files that were made.
type Result struct {
	Files map[string]Output
	// Ran and Cached count the actions that have a program.
	Ran, Cached int
	// Skipped lists the actions that Never held back.
	Skipped []*Action
	// Audited counts the cached actions that ran again. Wrong lists the owners of those that made something else.
	Audited int
	Wrong   []string
}

type maker struct {
	*Runner
	producers map[string]*Action
	table     *memo.Table
	// outputs has a node for each action, keyed by its first output. It is empty if the action was skipped.
	outputs  *graph.Kind[[]Output]
	programs programs

	mu     sync.Mutex
	result Result
}

// Make makes some generated files, and those that they need, with the given actions.
func (r *Runner) Make(ctx context.Context, actions []*Action, paths []string) (*Result, error) {
	if len(paths) == 0 {
		return &Result{}, nil
	}
	// The graph only schedules. It is not stored, since an action also reads a program of this machine.
	g := graph.New(nil)
	m := &maker{Runner: r, producers: map[string]*Action{}, table: memo.New(g, r.Store), result: Result{Files: map[string]Output{}}}
	m.table.Audit, m.table.Shared = r.Mode == Audit, r.Shared
	m.outputs = graph.Define(g, "run", m.produce)
	for _, action := range actions {
		for _, output := range action.Outputs {
			m.producers[output] = action
		}
	}
	err := g.Run(ctx, r.Source, graph.Options{Jobs: r.Jobs}, func(c *graph.Context) error {
		_, _, err := m.read(c, paths)
		return err
	})
	return &m.result, err
}

// read returns source files and generated ones. It says whether all of those could be made.
func (m *maker) read(c *graph.Context, paths []string) (files []Output, complete bool, err error) {
	files = make([]Output, len(paths))
	var skipped atomic.Bool
	err = c.Parallel(len(paths), func(c *graph.Context, i int) (err error) {
		action := m.producers[paths[i]]
		if action == nil {
			files[i].Data, err = m.Source.ReadFile(paths[i])
			return err
		}
		outputs, err := m.outputs.Get(c, action.Outputs[0])
		if len(outputs) == 0 {
			skipped.Store(true)
		} else {
			files[i] = outputs[slices.Index(action.Outputs, paths[i])]
		}
		return err
	})
	return files, !skipped.Load(), err
}

func (m *maker) produce(c *graph.Context, firstOutput string) (outputs []Output, err error) {
	action := m.producers[firstOutput]
	if action.Literal != nil {
		outputs = []Output{*action.Literal}
	} else if outputs, err = m.resolve(c, action); err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(outputs) == 0 {
		m.result.Skipped = append(m.result.Skipped, action)
	}
	for i, output := range outputs {
		m.result.Files[action.Outputs[i]] = output
	}
	return outputs, nil
}

// resolve reads each input once, so that what is hashed is what the program sees.
func (m *maker) resolve(c *graph.Context, action *Action) ([]Output, error) {
	inputs, complete, err := m.read(c, action.Inputs)
	if _, blamed := errors.AsType[*Error](err); err != nil && !blamed && c.Err() == nil {
		return nil, &Error{Action: action, Reason: "cannot have its inputs: " + err.Error()}
	} else if err != nil || !complete {
		return nil, err
	}
	for i, path := range action.Inputs {
		inputs[i].Executable = inputs[i].Executable || slices.Contains(action.Tools, path)
	}
	result, err := m.delegate(c, action, inputs)
	if errors.Is(err, errNotDelegated) {
		result, err = m.runHere(c, action, inputs)
	}
	if err != nil || result.Transient {
		return nil, err
	}
	m.count(action, result)
	return codec.Decode[[]Output](result.Data)
}

// runHere gives a transient result for an action that was held back.
func (m *maker) runHere(c *graph.Context, action *Action, inputs []Output) (memo.Result, error) {
	program, err := m.programs.find(action.Program)
	if err != nil && m.Mode == Never {
		return memo.Result{Transient: true}, nil
	} else if err != nil {
		return memo.Result{}, &Error{Action: action, Reason: "cannot be run: " + err.Error()}
	}
	return m.lookUp(c, keyOf(action, program.content, inputs), func(c *graph.Context, _ int) (data []byte, transient bool, err error) {
		if m.Mode == Never {
			return nil, true, nil
		}
		defer trace.Span(c, "run", action.Owner)()
		outputs, err := execute(c, action, program.path, inputs)
		return codec.Encode(outputs), false, err
	})
}

// lookUp shares each result in a bundle of its own, since outputs can be large.
func (m *maker) lookUp(c *graph.Context, key digest.Digest, run memo.Action) (memo.Result, error) {
	results, err := m.table.Resolve(c, key.String(), []digest.Digest{key}, run)
	if err != nil {
		return memo.Result{}, err
	}
	return results[0], nil
}

func (m *maker) count(action *Action, result memo.Result) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if result.Origin == memo.Ran {
		m.result.Ran++
	} else {
		m.result.Cached++
	}
	if result.Audited {
		m.result.Audited++
	}
	if result.Wrong {
		m.result.Wrong = append(m.result.Wrong, action.Owner)
	}
}

// keyOf hashes all that the program can see, but the rest of the machine.
func keyOf(action *Action, program digest.Digest, inputs []Output) digest.Digest {
	portable := *action
	portable.Owner, portable.Mnemonic = "", ""
	return codec.Digest(struct {
		Kind, Platform string
		Environment    []string
		Action         Action
		Program        digest.Digest
		Inputs         []Output
	}{"run", runtime.GOOS + "/" + runtime.GOARCH, environment(action, ""), portable, program, inputs})
}
