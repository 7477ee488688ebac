package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"axbuild/engine/digest"
	"axbuild/engine/graph"
)

// A Comparison says what Impacted compares with. The zero value is the last build.
type Comparison struct {
	// Base is the workspace at another revision, with its own Source.
	Base *Request
	// IfChanged lists the functions, classes or constants whose contracts are supposed to change.
	IfChanged []string
}

// An Impact is what a change reaches.
type Impact struct {
	// Functions is sorted by id.
	Functions []Impacted
	// Targets lists the labels of the wanted targets that hold those or, against a Base, a file with a new error. It is sorted.
	Targets []string
	// The rest lists function ids and axioms, sorted, and only against a Base.
	ChangedContracts, DeletedContracts, NewAxioms []string
}

// An Impacted is a function that a change reaches.
type Impacted struct {
	ID     string
	Effect Effect
	// Because has a chain for each cause, such as "tax.py::vat: postcondition changed → bill.py::total".
	Because []string
}

// An Effect is what a change does to a function.
type Effect string

// The effects, as reports spell them.
const (
	Reprove  Effect = "reprove"
	Evidence Effect = "evidence"
	Removed  Effect = "removed"
)

// maxChain is the number of callers that a chain of causes names in full.
const maxChain = 6

const arrow = " → "

// Impacted says which functions a build of the wanted targets would find stale, and why. It starts no program.
func (s *Session) Impacted(ctx context.Context, request Request, against Comparison) (impact *Impact, err error) {
	err = s.run(ctx, request, looking, func(c *graph.Context) error {
		a, err := s.analyse(c)
		if err != nil {
			return err
		}
		switch {
		case len(against.IfChanged) > 0:
			err = a.suppose(c, against.IfChanged)
		case against.Base != nil:
			err = a.compareWithRevision(c, *against.Base)
		default:
			_, err = a.compare(c, s.journal())
		}
		impact = a.finish()
		return err
	})
	if err != nil {
		return nil, err
	}
	return impact, nil
}

// An analysis works out an Impact. Functions are known by their index in calls.
type analysis struct {
	session      *Session
	calls        *callGraph
	fingerprints map[string]digest.Digest
	// selections has the wanted ones, by file.
	selections map[string][]selection
	// spans gives the first index in each file that has functions, and the one past its last.
	spans map[string][2]int32
	// wanted marks what the request selects, and reached also what those read, directly or not.
	wanted, reached []bool
	// causes has the chains of each function whose key changes.
	causes map[int32][]string
	// broken lists the wanted files whose own errors are not those that they had.
	broken []string
	Impact
}

func (s *Session) analyse(c *graph.Context) (a *analysis, err error) {
	var fingerprints map[string]digest.Digest
	err = c.Parallel(2, func(c *graph.Context, part int) (err error) {
		if part == 0 {
			fingerprints, err = s.allFingerprints(c)
			return err
		}
		calls, err := s.calls.Get(c, "")
		a = newAnalysis(s, &calls)
		return err
	})
	if err == nil {
		a.fingerprints = fingerprints
	}
	return a, err
}

func newAnalysis(s *Session, calls *callGraph) *analysis {
	a := &analysis{
		session: s, calls: calls, spans: map[string][2]int32{}, causes: map[int32][]string{},
		selections: groupByFile(s.call.wanted), wanted: make([]bool, len(calls.IDs)),
	}
	var frontier []int32
	for i := int32(0); int(i) < len(calls.IDs); {
		file, start := fileOf(calls.IDs[i]), i
		prefix, selections := file+"::", a.selections[file]
		for ; int(i) < len(calls.IDs) && strings.HasPrefix(calls.IDs[i], prefix); i++ {
			if a.wanted[i] = anySelects(selections, calls.IDs[i], calls.Checked[i]); a.wanted[i] {
				frontier = append(frontier, i)
			}
		}
		a.spans[file] = [2]int32{start, i}
	}
	a.reached = slices.Clone(a.wanted)
	spread(frontier, calls.reads, func(_, to int32) bool {
		first := !a.reached[to]
		a.reached[to] = true
		return first
	})
	return a
}

// spread follows edges breadth first, and goes on from each vertex for which enter returns true.
func spread(frontier []int32, edges func(int32) []int32, enter func(from, to int32) bool) {
	for n := 0; n < len(frontier); n++ {
		for _, to := range edges(frontier[n]) {
			if enter(frontier[n], to) {
				frontier = append(frontier, to)
			}
		}
	}
}

// matters reports whether a build would give the function a verdict. Of those
// with no contract, callers rely on the recursive ones, for their termination.
func (a *analysis) matters(i int32) bool {
	return a.wanted[i] || a.reached[i] && (a.calls.Checked[i] || a.calls.Recursive[i])
}

func (a *analysis) reprove(i int32, changes []change) {
	id := a.calls.IDs[i]
	for _, c := range changes {
		chain := id + ": " + c.what
		if c.symbol != "" {
			chain = c.String() + arrow + id
		}
		a.causes[i] = append(a.causes[i], chain)
	}
}

func (a *analysis) suppose(c *graph.Context, symbols []string) error {
	outlines, err := a.session.allOutlines(c)
	if err != nil {
		return err
	}
	for _, symbol := range sortedSet(symbols) {
		known := false
		for i, o := range outlines {
			_, reads := slices.BinarySearch(o.Reads, symbol)
			known = known || reads || o.ID == symbol
			if o.ID == symbol && a.reached[i] {
				a.reprove(int32(i), []change{{what: "contract changed"}})
			} else if reads && a.matters(int32(i)) {
				a.reprove(int32(i), []change{{symbol, "contract changed"}})
			}
		}
		if !known {
			return a.session.noFunction(c, symbol)
		}
	}
	return nil
}

// finish adds the functions whose verdicts rest on those to be proved again, and the targets.
func (a *analysis) finish() *Impact {
	stale := slices.Sorted(maps.Keys(a.causes))
	trails := map[int32]trail{}
	for _, i := range stale {
		a.Functions = append(a.Functions, Impacted{a.calls.IDs[i], Reprove, a.causes[i]})
		trails[i] = trail{text: a.causes[i][0]}
	}
	if len(stale) > 0 {
		readers := a.calls.readers()
		spread(stale, func(i int32) []int32 { return readers[i] }, func(from, to int32) bool {
			if _, seen := trails[to]; seen || !a.reached[to] {
				return false
			}
			chain, next := trails[from].extend(a.calls.IDs[to])
			if trails[to] = next; a.matters(to) {
				a.Functions = append(a.Functions, Impacted{a.calls.IDs[to], Evidence, []string{chain}})
			}
			return true
		})
	}
	slices.SortFunc(a.Functions, func(x, y Impacted) int { return cmp.Compare(x.ID, y.ID) })
	a.Targets = a.session.call.targetsOf(a.Functions, a.broken)
	return &a.Impact
}

// A trail is the start of a chain of causes.
type trail struct {
	text    string
	callers int
}

// extend returns the chain that ends at one more caller, and the trail from there on.
func (t trail) extend(id string) (string, trail) {
	if t.callers++; t.callers <= maxChain {
		t.text += arrow + id
		return t.text, t
	} else if t.callers == maxChain+1 {
		return t.text + arrow + id, t
	}
	return fmt.Sprintf("%s%s(%d more)%s%s", t.text, arrow, t.callers-maxChain-1, arrow, id), t
}

func (c *call) targetsOf(functions []Impacted, files []string) []string {
	touched := map[string]bool{}
	for _, file := range files {
		touched[file] = true
	}
	for _, f := range functions {
		touched[f.ID], touched[fileOf(f.ID)] = true, true
	}
	var labels []string
	for _, t := range c.Targets {
		names := t.Files
		if len(t.Functions) > 0 {
			names = t.Functions
		}
		if t.Wanted && t.Label != "" && slices.ContainsFunc(names, func(name string) bool { return touched[name] }) {
			labels = append(labels, t.Label)
		}
	}
	return sortedSet(labels)
}
