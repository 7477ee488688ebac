// Package guard is the action that writes run-time guards for proved functions.
package guard

import (
	"maps"
	"slices"
	"strings"

	"axbuild/actions"
	"axbuild/actions/evidence"
	"axbuild/actions/link"
	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/memo"
	"axbuild/engine/trace"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/runtime"
)

// Options are the user's choices.
type Options struct {
	// Postconditions also checks how each call ends.
	Postconditions bool `json:"postconditions"`
}

// A Job asks for the guards of some files.
type Job struct {
	Options
	// Files is sorted.
	Files []string
	// Verdicts has each wanted function, by id.
	Verdicts map[string]evidence.Verdict
}

// An Action makes guards for the computations of one graph.
type Action struct {
	Files *graph.Kind[graph.File]
	Link  *link.Action
	Table *memo.Table
}

// IsProgram reports whether a file holds code that callers run, as stubs and lemmas do not.
func IsProgram(file string) bool {
	return strings.HasSuffix(file, ".py") && pylink.ProofsFile(file) != file
}

// Guard answers a job. Only a function whose verdict is `proved` gets a guard.
func (a Action) Guard(c *graph.Context, job Job) (*runtime.Guards, memo.Origin, error) {
	request := runtime.GuardRequest{Postconditions: job.Postconditions, Refused: map[string]string{}}
	var proved []string
	for _, id := range slices.Sorted(maps.Keys(job.Verdicts)) {
		if job.Verdicts[id] == evidence.Proved {
			proved = append(proved, id)
		} else {
			request.Refused[id] = "its verdict is `" + string(job.Verdicts[id]) + "`"
		}
	}
	units, parts := make([]*program.Unit, len(proved)), make([]string, len(proved))
	err := c.Parallel(len(proved), func(c *graph.Context, i int) error {
		entry, err := a.Link.Replay(c, proved[i])
		if err == nil {
			units[i], parts[i] = entry.Unit(), string(entry.Digest[:])
		}
		return err
	})
	if err != nil {
		return nil, 0, err
	}
	if request.Modules, err = a.modules(c, job, units); err != nil {
		return nil, 0, err
	}
	key := digest.OfParts(append(parts, "guard", actions.Semantics().Raw(), string(codec.Encode(request)))...)
	request.Units = units
	found, err := a.Table.Resolve(c, key.String(), []digest.Digest{key}, func(c *graph.Context, _ int) ([]byte, bool, error) {
		defer trace.Span(c, "guard", "emit")()
		guards, err := runtime.Guard(request)
		return codec.Encode(guards), false, err
	})
	if err != nil {
		return nil, 0, err
	}
	guards, err := codec.Decode[*runtime.Guards](found[0].Data)
	return guards, found[0].Origin, err
}

// modules describes the wanted files, and those that define anything in the units.
func (a Action) modules(c *graph.Context, job Job, units []*program.Unit) ([]runtime.Module, error) {
	files, names := map[string]bool{}, map[string]bool{}
	for _, unit := range units {
		for _, symbol := range slices.Concat(slices.Collect(maps.Keys(unit.Functions)), slices.Collect(maps.Keys(unit.Classes)), slices.Collect(maps.Keys(unit.Variables))) {
			if file, name := pylink.Split(symbol); strings.HasSuffix(file, ".py") {
				files[file], names[name] = false, true
			}
		}
	}
	for id := range job.Verdicts {
		_, name := pylink.Split(id)
		names[name] = true
	}
	for _, file := range job.Files {
		files[file] = true
	}
	paths, starred := slices.Sorted(maps.Keys(files)), slices.Sorted(maps.Keys(names))
	modules := make([]runtime.Module, len(paths))
	return modules, c.Parallel(len(paths), func(c *graph.Context, i int) error {
		source, err := a.Files.Get(c, paths[i])
		if err != nil {
			return err
		}
		modules[i], err = link.Read(a.Link, c, paths[i], func(w pylink.Workspace) runtime.Module {
			module := runtime.Module{Path: paths[i], Name: pylink.ModuleName(w, paths[i]), Digest: runtime.SourceDigest(source.Data)}
			if files[module.Path] {
				module.Exports = pylink.Exports(w, module.Path, starred)
			}
			return module
		})
		return err
	})
}
