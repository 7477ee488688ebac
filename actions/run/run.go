// Package run makes the files that users' rules declare. Each program runs in a
// scratch folder that holds only its inputs, and its outputs are cached by content.
package run

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"axbuild/engine/codec"
	"axbuild/engine/digest"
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
	// CachedOnly runs no program. The files that would need one are left out.
	CachedOnly bool
}

// A Result holds the files that were made.
type Result struct {
	Files map[string]Output
	// Ran and Cached count the actions that have a program.
	Ran, Cached int
	// Skipped lists the actions that CachedOnly held back.
	Skipped []*Action
}

type task struct {
	*Action
	needs []*task
	// done is closed when outputs is final. It stays nil if the action was skipped or failed.
	done    chan struct{}
	outputs []Output
}

// Make makes some generated files, and those that they need, with the given actions.
func (r *Runner) Make(ctx context.Context, actions []*Action, paths []string) (*Result, error) {
	s := &schedule{Runner: r, producers: map[string]*Action{}, tasks: map[*Action]*task{}}
	for _, action := range actions {
		for _, output := range action.Outputs {
			s.producers[output] = action
		}
	}
	if _, err := s.add(paths, nil); err != nil {
		return nil, err
	}
	group, ctx := errgroup.WithContext(ctx)
	s.slots = make(chan struct{}, cmp.Or(r.Jobs, runtime.GOMAXPROCS(0)))
	for _, t := range s.order {
		group.Go(func() error { return s.perform(ctx, t) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	result := &Result{Files: map[string]Output{}, Ran: int(s.ran.Load()), Cached: int(s.cached.Load())}
	for _, t := range s.order {
		if t.outputs == nil {
			result.Skipped = append(result.Skipped, t.Action)
		}
		for i, output := range t.outputs {
			result.Files[t.Outputs[i]] = output
		}
	}
	return result, nil
}

type schedule struct {
	*Runner
	producers   map[string]*Action
	tasks       map[*Action]*task
	order       []*task
	slots       chan struct{}
	programs    programs
	ran, cached atomic.Int32
}

// add returns the tasks that make some paths. The chain holds the files that are waiting for them.
func (s *schedule) add(paths, chain []string) ([]*task, error) {
	var tasks []*task
	for _, path := range paths {
		action := s.producers[path]
		if action == nil {
			continue
		}
		if t, seen := s.tasks[action]; seen && t == nil {
			return nil, &Error{Action: action, Reason: "needs its own output: " + strings.Join(append(chain, path), " → ")}
		} else if !seen {
			s.tasks[action] = nil
			needs, err := s.add(action.Inputs, append(chain, path))
			if err != nil {
				return nil, err
			}
			s.tasks[action] = &task{Action: action, needs: needs, done: make(chan struct{})}
			s.order = append(s.order, s.tasks[action])
		}
		tasks = append(tasks, s.tasks[action])
	}
	return tasks, nil
}

func (s *schedule) perform(ctx context.Context, t *task) (err error) {
	defer close(t.done)
	for _, need := range t.needs {
		if <-need.done; need.outputs == nil {
			return nil
		}
	}
	if t.Literal != nil {
		t.outputs = []Output{*t.Literal}
		return nil
	}
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	ctx, joined := trace.Fork(ctx)
	defer joined()
	defer trace.Span(ctx, "run", t.Owner)()
	t.outputs, err = s.outputs(ctx, t.Action)
	return err
}

func (s *schedule) outputs(ctx context.Context, action *Action) ([]Output, error) {
	inputs, err := s.inputs(action)
	if err != nil {
		return nil, err
	}
	program, err := s.programs.find(action.Program)
	if err != nil && s.CachedOnly {
		return nil, nil
	} else if err != nil {
		return nil, &Error{Action: action, Reason: "cannot be run: " + err.Error()}
	}
	key := keyOf(action, program.content, inputs)
	if data, ok := s.Store.Get(key); ok {
		if outputs, err := codec.Decode[[]Output](data); err == nil && len(outputs) == len(action.Outputs) {
			s.cached.Add(1)
			return outputs, nil
		}
	}
	if s.CachedOnly {
		return nil, nil
	}
	outputs, err := execute(ctx, action, program.path, inputs)
	if err != nil {
		return nil, err
	}
	s.ran.Add(1)
	s.Store.Put(key, codec.Encode(outputs))
	return outputs, nil
}

// inputs reads each input once, so that what is hashed is what the program sees.
func (s *schedule) inputs(action *Action) ([]Output, error) {
	inputs := make([]Output, len(action.Inputs))
	for i, path := range action.Inputs {
		var err error
		if t := s.tasks[s.producers[path]]; t != nil {
			inputs[i] = t.outputs[slices.Index(t.Outputs, path)]
		} else if inputs[i].Data, err = s.Source.ReadFile(path); err != nil {
			return nil, &Error{Action: action, Reason: "cannot have its input: " + err.Error()}
		}
		inputs[i].Executable = inputs[i].Executable || slices.Contains(action.Tools, path)
	}
	return inputs, nil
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
