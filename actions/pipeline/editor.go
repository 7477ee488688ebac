package pipeline

import (
	"context"
	"maps"
	"slices"

	"axbuild/engine/graph"
	"axbuild/engine/store"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/module"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// An Editor is a session for files that change at each keystroke. It keeps a graph of its
// own in memory, and leaves alone the checkout's graph and the record of the last build.
// Two that share a Board work side by side: one proves while the other answers.
type Editor struct {
	*Session
	board *Board
	ties  *graph.Kind[map[string]tie]
	// checked has the failures of the units of the last glance, so that only an edited function is checked again.
	checked map[pylink.Digest][]program.Failure
}

// OpenEditor starts an editor's session on the checkout at an absolute path.
func OpenEditor(root string, cache *store.Store, board *Board) *Editor {
	e := &Editor{Session: open(root, cache, cache, "editor"), board: board}
	e.ties = graph.Define(e.graph, "ties", e.computeTies)
	return e
}

// A Sheet is what is known of one file without a solver.
type Sheet struct {
	Errors []FileError
	// Functions is in source order.
	Functions []Glanced
}

// A Glanced is a function, with its verdict if one has been given on all that it now rests on.
type Glanced struct {
	Inspected
	// Due says that a build of its file would give it a verdict.
	Due    bool
	Result *Function
	// RestsOn lists the files that the result rests on, sorted.
	RestsOn []string
}

// Glance gives the sheet of each wanted file. It starts no program.
func (e *Editor) Glance(ctx context.Context, request Request) (sheets map[string]Sheet, err error) {
	err = e.run(ctx, request, looking, func(c *graph.Context) error {
		sheets = map[string]Sheet{}
		v, checked := e.viewer(c), map[pylink.Digest][]program.Failure{}
		for file, selections := range groupByFile(e.call.wanted) {
			entries, err := e.link.Functions(c, file)
			if err != nil {
				return err
			}
			sheet := Sheet{Errors: v.places.errors([]string{file})}
			for i := range entries {
				entry := &entries[i]
				due := anySelects(selections, entry.ID, checkedByDefault(entry))
				failures, known := e.checked[entry.Digest]
				if due {
					if !known {
						failures = check(entry)
					}
					checked[entry.Digest] = failures
				}
				f := v.glance(entry, failures)
				f.Due = due
				sheet.Functions = append(sheet.Functions, f)
			}
			sheets[file] = sheet
		}
		e.checked = checked
		return v.places.err
	})
	if err == nil {
		// The first glance has left the index of the workspace in the store, for the next session to start from.
		e.graph.Detach()
	}
	return sheets, err
}

// Verify puts on the board the verdicts of some wanted files, or of functions in them by
// id, with or without a contract. It returns the faults that a Report would list.
func (e *Editor) Verify(ctx context.Context, request Request, names []string) (faults []string, err error) {
	e.graph.Detach()
	err = e.run(ctx, request, proving, func(c *graph.Context) error {
		e.call.wanted = narrow(e.call.wanted, names)
		sum, err := e.summarize(c, e.call.wanted, true)
		if err != nil {
			return err
		}
		faults = sum.Bugs
		v, wanted := e.viewer(c), groupByFile(e.call.wanted)
		posted := map[string]posting{}
		for _, j := range sum.Functions {
			if id := j.Finding.Claim.ID; wanted[fileOf(id)] != nil {
				if posted[id], err = v.posting(j); err != nil {
					return err
				}
			}
		}
		if v.places.err == nil {
			e.board.post(posted)
		}
		return v.places.err
	})
	return faults, err
}

func narrow(wanted []selection, names []string) (narrowed []selection) {
	byFile := groupByFile(wanted)
	for _, name := range names {
		if byFile[fileOf(name)] != nil {
			narrowed = append(narrowed, selection(only+name))
		}
		narrowed = append(narrowed, byFile[name]...)
	}
	return sortedSet(narrowed)
}

// SyntaxErrors returns what keeps a file from being read as Python, with no look at any other.
func SyntaxErrors(file string, data []byte) (faults []FileError) {
	if _, err := syntax.Parse(data); err == nil {
		return nil
	}
	_, _, errors := module.Parse(file, data)
	places := locator{lines: map[string][]string{file: nil}}
	for _, fault := range errors {
		faults = append(faults, FileError{places.place(file, fault.Span), fault.Message})
	}
	return faults
}

// Without returns the sheet less the verdicts that rest on a file.
func (s Sheet) Without(file string) Sheet {
	s.Functions = slices.Clone(s.Functions)
	for i, f := range s.Functions {
		if _, rests := slices.BinarySearch(f.RestsOn, file); rests {
			s.Functions[i].Result, s.Functions[i].RestsOn = nil, nil
		}
	}
	return s
}

// A viewer reads one run of an editor. Its locator keeps the first error.
type viewer struct {
	*Editor
	places *locator
	// tied has the ties of each file that has been read.
	tied map[string]map[string]tie
}

func (e *Editor) viewer(c *graph.Context) *viewer {
	return &viewer{e, e.locator(c), map[string]map[string]tie{}}
}

func (v *viewer) glance(entry *pylink.Entry, failures []program.Failure) Glanced {
	f := Glanced{Inspected: inspected(entry, failures, v.places)}
	if p, ok := v.standing(entry); ok {
		result := v.function(p.judged, v.places)
		f.Result, f.RestsOn = &result, p.files
	}
	return f
}

func sortedKeys[V any](set map[string]V) []string { return slices.Sorted(maps.Keys(set)) }
