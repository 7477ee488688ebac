package pipeline

import (
	"maps"
	"slices"

	"axbuild/actions/prove"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/module"
)

// A revision is a baseline worked out from other sources. Nothing need ever have
// been built from them, so both sides' keys are made with no solver's identity.
type revision struct {
	session *Session
	// c belongs to the revision's own graph.
	c *graph.Context
}

func (r revision) tools(_ *graph.Context, o prove.Options) (tools, error) {
	return tools{budget: o.Budget}, nil
}

func (r revision) toolsOf(file string) (tools, error) {
	ladder, err := r.session.ladderOf(r.c, file)
	return tools{budget: r.session.call.settings.of(file).Prove.Budget, ladder: ladder}, err
}

func (r revision) seals(*graph.Context) (map[string]digest.Digest, error) {
	seals, err := r.session.allFingerprints(r.c)
	for file, fingerprint := range seals {
		t, err := r.toolsOf(file)
		if err != nil {
			return nil, err
		}
		seals[file] = t.seal(fingerprint)
	}
	return seals, err
}

func (r revision) entries(file string) ([]pylink.Entry, error) {
	if _, ok := slices.BinarySearch(filesOf(r.session.call.workspace), file); !ok {
		return nil, nil
	}
	return r.session.link.Functions(r.c, file)
}

func (r revision) page(_ *graph.Context, file string) (page, error) {
	t, err := r.toolsOf(file)
	if err != nil {
		return nil, err
	}
	entries, err := r.entries(file)
	p := make(page, len(entries))
	for i := range entries {
		p[i] = t.build(&entries[i])
	}
	return p, err
}

func (a *analysis) compareWithRevision(c *graph.Context, request Request) error {
	s := a.session
	base := open(s.root, s.store, s.store, "revision")
	defer base.Close()
	fresh := *a
	return base.run(c, request, looking, func(old *graph.Context) error {
		*a = fresh
		a.causes = map[int32][]string{}
		r := revision{base, old}
		differences, err := a.compare(c, r)
		if err != nil {
			return err
		}
		if err := a.noteErrors(c, r); err != nil {
			return err
		}
		moved := a.noteContracts(differences)
		return a.noteAxioms(c, r, differences, moved)
	})
}

// noteErrors finds the files that would fail a build with no function to show for it, such as a new one that does not parse.
func (a *analysis) noteErrors(c *graph.Context, r revision) error {
	files := slices.Sorted(maps.Keys(a.selections))
	faults, err := a.session.link.Parse.Errors.GetAll(c, files)
	if err != nil {
		return err
	}
	for i, file := range files {
		if len(faults[i]) == 0 {
			continue
		}
		before, err := r.session.link.Parse.Errors.Get(r.c, file)
		if err != nil {
			return err
		}
		if !slices.EqualFunc(before, faults[i], func(x, y module.Error) bool { return x.Message == y.Message }) {
			a.broken = append(a.broken, file)
		}
	}
	return nil
}

// noteContracts lists the contracts that changed or went, and returns the old id of each function that only moved.
func (a *analysis) noteContracts(differences []difference) (moved map[string]string) {
	arrivals := map[string][]*built{}
	for _, d := range differences {
		if d.before == nil {
			_, name := pylink.Split(d.now.ID)
			arrivals[name] = append(arrivals[name], d.now)
		}
	}
	moved = map[string]string{}
	for _, d := range differences {
		switch {
		case d.before == nil || !d.before.Checked:
		case d.now == nil:
			_, name := pylink.Split(d.before.ID)
			if i := slices.IndexFunc(arrivals[name], func(now *built) bool { return sameContract(d.before, now) }); i >= 0 {
				moved[arrivals[name][i].ID] = d.before.ID
			} else {
				a.DeletedContracts = append(a.DeletedContracts, d.before.ID)
			}
		case !d.now.Checked:
			a.DeletedContracts = append(a.DeletedContracts, d.now.ID)
		case !sameContract(d.before, d.now):
			a.ChangedContracts = append(a.ChangedContracts, d.now.ID)
		}
	}
	a.ChangedContracts, a.DeletedContracts = sortedSet(a.ChangedContracts), sortedSet(a.DeletedContracts)
	a.explainMoves(moved)
	return moved
}

// contractAspects name the parts of a function that make up its contract.
var contractAspects = []string{"signature", "precondition", "postcondition", "exceptions", "frame", "measure", "units", "overloads"}

func sameContract(before, now *built) bool {
	return slices.Equal(contractOf(before), contractOf(now))
}

func contractOf(b *built) []part {
	return slices.DeleteFunc(slices.Clone(b.Parts), func(p part) bool {
		return p.Symbol != "" || !slices.Contains(contractAspects, p.Aspect)
	})
}

func (a *analysis) explainMoves(moved map[string]string) {
	movedTo := map[string]string{}
	for i := range a.causes {
		if id := a.calls.IDs[i]; moved[id] != "" {
			a.causes[i], movedTo[moved[id]] = []string{id + ": moved from " + moved[id]}, id
		}
	}
	for i, f := range a.Functions {
		if id := movedTo[f.ID]; id != "" {
			a.Functions[i].Because = []string{f.ID + ": moved to " + id}
		}
	}
}

// noteAxioms lists the stubs that are new or changed, and the claims that are newly admitted.
func (a *analysis) noteAxioms(c *graph.Context, r revision, differences []difference, moved map[string]string) error {
	found := make([][]string, len(differences))
	err := c.Parallel(len(differences), func(c *graph.Context, i int) (err error) {
		d := differences[i]
		if d.now != nil && d.now.Checked && moved[d.now.ID] == "" {
			found[i], err = newAxioms(c, r, d)
		}
		return err
	})
	a.NewAxioms = sortedSet(slices.Concat(found...))
	return err
}

func newAxioms(c *graph.Context, r revision, d difference) ([]string, error) {
	if d.entry.Stub {
		if d.before == nil || !sameContract(d.before, d.now) {
			return []string{d.now.ID}, nil
		}
		return nil, nil
	}
	axioms, err := prove.Axioms(c, d.entry.Unit())
	if err != nil || len(axioms) == 0 || d.before == nil {
		return axioms, err
	}
	old, err := r.session.entry(r.c, d.now.ID)
	if err != nil {
		return nil, err
	}
	known, err := prove.Axioms(c, old.Unit())
	return slices.DeleteFunc(axioms, func(axiom string) bool { return slices.Contains(known, axiom) }), err
}
