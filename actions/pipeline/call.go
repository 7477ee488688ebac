package pipeline

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"axbuild/actions/link"
	"axbuild/actions/prove"
	"axbuild/actions/replay"
	"axbuild/engine/graph"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/prover"
)

// A call is a request in the form that nodes read, and what has happened in serving it.
type call struct {
	Request
	purpose   purpose
	workspace link.Workspace
	settings  settings
	// wanted is sorted.
	wanted   []selection
	guarding *guarding

	mu       sync.Mutex
	progress Progress
	origins  map[string]Origin
	audit    Audit
}

// settings gives the options of every file.
type settings struct {
	Default options
	// Special has the files whose proofs differ from the default.
	Special map[string]prove.Options
	// Ladders has the files with more provers than Z3.
	Ladders map[string]prove.Ladder
}

type options struct {
	Prove  prove.Options
	Replay replay.Options
	Ladder prove.Ladder
	// Later is from ladderOf. It is here so that the journal hears of every change to it.
	Later string
}

func (s settings) of(file string) options {
	o := s.Default
	if special, ok := s.Special[file]; ok {
		o.Prove = special
	}
	o.Ladder = s.Ladders[file]
	return o
}

// A selection names some functions of one file, and is the key of their findings.
// It is a scope, then a path or a function's id.
type selection string

// The scopes of a selection.
const (
	checkedIn = "checked "
	allIn     = "all "
	only      = "only "
)

// function returns the id in a selection of one function.
func (s selection) function() (id string, ok bool) {
	return strings.CutPrefix(string(s), only)
}

func (s selection) file() string {
	if id, ok := s.function(); ok {
		return fileOf(id)
	}
	_, file, _ := strings.Cut(string(s), " ")
	return file
}

// selects reports whether a function of the selection's file is part of it.
func (s selection) selects(id string, checked bool) bool {
	if wanted, ok := s.function(); ok {
		return id == wanted
	}
	return checked || strings.HasPrefix(string(s), allIn)
}

func fileOf(id string) string {
	file, _ := pylink.Split(id)
	return file
}

// checkedByDefault reports whether a build of the function's file gives it a verdict.
func checkedByDefault(entry *pylink.Entry) bool {
	return entry.Checked || entry.Stub
}

func newCall(request Request, why purpose) *call {
	c := &call{Request: request, purpose: why, origins: map[string]Origin{}}
	c.workspace = link.Workspace{Sources: sortedSet(request.Sources), Unread: sortedSet(request.Unread), ImportRoots: request.ImportRoots}
	c.settings = c.resolveSettings()
	c.wanted = c.selections()
	for _, s := range c.wanted {
		if _, ok := slices.BinarySearch(c.workspace.Sources, s.file()); !ok {
			c.workspace.Tests = append(c.workspace.Tests, s.file())
		}
	}
	c.workspace.Tests = sortedSet(c.workspace.Tests)
	return c
}

func sortedSet[T cmp.Ordered](items []T) []T {
	items = slices.Clone(items)
	slices.Sort(items)
	return slices.Compact(items)
}

// filesOf lists the verified sources, and the other files that are wanted.
func filesOf(w link.Workspace) []string {
	if len(w.Tests) == 0 {
		return w.Sources
	}
	return sortedSet(slices.Concat(w.Sources, w.Tests))
}

func (c *call) resolveSettings() settings {
	s := settings{Special: map[string]prove.Options{}, Ladders: c.resolveLadders(), Default: options{
		Prove:  prove.Options{Budget: prover.DefaultBudget, Solver: c.Solver},
		Replay: replay.Options{Python: c.Python, Hunt: c.Hunt},
	}}
	optionsOf := func(t Target) prove.Options {
		return prove.Options{Budget: cmp.Or(t.Budget, prover.DefaultBudget), Solver: cmp.Or(t.Solver, c.Solver)}
	}
	weakestFirst := slices.SortedStableFunc(slices.Values(c.Targets), func(a, b Target) int {
		if a.Wanted == b.Wanted {
			return cmp.Compare(optionsOf(a).Budget, optionsOf(b).Budget)
		} else if a.Wanted {
			return 1
		}
		return -1
	})
	for _, t := range weakestFirst {
		o := optionsOf(t)
		for _, file := range t.Files {
			if o == s.Default.Prove {
				delete(s.Special, file)
			} else {
				s.Special[file] = o
			}
		}
	}
	return s
}

func (c *call) selections() []selection {
	var wanted []selection
	whole := map[string]bool{}
	for _, t := range c.Targets {
		if t.Wanted {
			for _, s := range c.selectionsOf(t) {
				wanted = append(wanted, s)
				if strings.HasPrefix(string(s), allIn) {
					whole[s.file()] = true
				}
			}
		}
	}
	return slices.DeleteFunc(sortedSet(wanted), func(s selection) bool {
		return strings.HasPrefix(string(s), checkedIn) && whole[s.file()] || !c.Shard.Has(s.file())
	})
}

func (c *call) selectionsOf(t Target) []selection {
	scope, names := checkedIn, t.Files
	if len(t.Functions) > 0 {
		scope, names = only, t.Functions
	} else if c.All || t.All {
		scope = allIn
	}
	selections := make([]selection, len(names))
	for i, name := range names {
		selections[i] = selection(scope + name)
	}
	return selections
}

func groupByFile(selections []selection) map[string][]selection {
	byFile := make(map[string][]selection, len(selections))
	for _, s := range selections {
		byFile[s.file()] = append(byFile[s.file()], s)
	}
	return byFile
}

func anySelects(selections []selection, id string, checked bool) bool {
	return slices.ContainsFunc(selections, func(s selection) bool { return s.selects(id, checked) })
}

// mayStart is false for a solver that only an earlier request named.
func (c *call) mayStart(solver Solver) bool {
	if solver.Kind != prove.Z3 {
		return c.purpose == proving && c.mayClimbWith(solver)
	}
	named := solver == c.Solver || slices.ContainsFunc(slices.Collect(maps.Values(c.settings.Special)),
		func(o prove.Options) bool { return o.Solver == solver })
	return c.purpose == proving && named
}

// note changes the call's state, and reports the progress.
func (c *call) note(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	if c.Progress != nil {
		c.Progress(c.progress)
	}
}

func (s *Session) readWorkspace(*graph.Context, string) (link.Workspace, error) {
	return s.call.workspace, nil
}

func (s *Session) readSettings(*graph.Context, string) (settings, error) {
	return s.call.settings, nil
}

func (s *Session) computeOptions(c *graph.Context, file string) (options, error) {
	all, err := s.settings.Get(c, "")
	if err != nil {
		return options{}, err
	}
	o := all.of(file)
	o.Later, err = s.ladderOf(c, file)
	return o, err
}
