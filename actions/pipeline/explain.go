package pipeline

import (
	"context"
	"slices"

	"axbuild/actions/evidence"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
)

// An Explanation is all that is known of one function's proof.
type Explanation struct {
	Function
	Obligations []Obligation
	Inferred    []Inferred
	// Cost and Budget are in the solver's resource units.
	Cost, Budget int64
	// Relies lists the functions whose contracts the proof assumed.
	Relies []string
	// Signer vouches for a proof that was made on another machine.
	Signer string
	// Key is the digest of Parts.
	Key   string
	Parts []Part
	// Changed says how the key differed the last time that it did, such as "tax.py::vat: postcondition changed".
	Changed []string
}

// An Obligation is one thing that had to be shown.
type Obligation struct {
	Kind  program.Kind
	Place Place
	Holds bool
}

// Inferred is a clause that the prover supplied.
type Inferred struct {
	Place  Place
	Clause string
}

// A Part is one input of a proof.
type Part struct {
	Name, Value string
}

// Explain builds one function, whichever targets are wanted, and describes its proof.
func (s *Session) Explain(ctx context.Context, request Request, id string) (explanation *Explanation, err error) {
	request = request.Only(id)
	request.Shown = []string{id}
	err = s.run(ctx, request, proving, func(c *graph.Context) error {
		explanation, err = s.explain(c, id)
		return err
	})
	return explanation, err
}

// Only wants some functions alone, under the options that they would have had.
func (r Request) Only(ids ...string) Request {
	settings := newCall(r, looking).settings
	r.Targets, r.Shard = slices.Clone(r.Targets), Shard{}
	for i := range r.Targets {
		r.Targets[i].Wanted = false
	}
	for _, id := range ids {
		o := settings.of(fileOf(id)).Prove
		r.Targets = append(r.Targets, Target{Files: []string{fileOf(id)}, Functions: []string{id}, Wanted: true, Budget: o.Budget, Solver: o.Solver})
	}
	return r
}

func (s *Session) explain(c *graph.Context, id string) (*Explanation, error) {
	entry, err := s.entry(c, id)
	if err != nil {
		return nil, err
	}
	report, err := s.build(c)
	if err != nil {
		return nil, err
	}
	o := s.call.settings.of(fileOf(id)).Prove
	proofs, err := s.proveAll(c, fileOf(id), []*pylink.Entry{entry}, o)
	if err != nil {
		return nil, err
	}
	proof, places := proofs[0], s.locator(c)
	e := &Explanation{Cost: proof.Outcome.Cost, Budget: o.Budget, Relies: proof.Outcome.Relies, Signer: proof.Signer, Key: proof.Key.String()}
	if i := slices.IndexFunc(report.Functions, func(f Function) bool { return f.ID == id }); i >= 0 {
		e.Function = report.Functions[i]
	}
	e.Place = places.find(program.Site{Symbol: id})
	last, err := s.climb(c, &finding{Claim: evidence.Claim{Broken: e.Verdict == evidence.Refuted}}, entry, &proof, s.call.settings.of(fileOf(id)))
	if err != nil {
		return nil, err
	}
	for _, obligation := range last.Obligations {
		e.Obligations = append(e.Obligations, Obligation{obligation.Kind, places.find(obligation.Site), obligation.Holds})
	}
	for _, inferred := range proof.Outcome.Inferred {
		e.Inferred = append(e.Inferred, Inferred{places.find(inferred.Site), inferred.Clause})
	}
	for _, p := range entry.Parts() {
		e.Parts = append(e.Parts, Part{p.Name(), digest.Digest(p.Digest).Short()})
	}
	e.Parts = append(e.Parts, tools{identity: proof.Prover, budget: o.Budget}.parts()...)
	s.store.Flush()
	if p, _ := s.journal().page(c, fileOf(id)); p.byID()[id] != nil {
		e.Changed = p.byID()[id].Changed
	}
	return e, places.err
}

// Script returns the SMT-LIB query of one function. It starts no program.
func (s *Session) Script(ctx context.Context, request Request, id string) (script string, err error) {
	err = s.run(ctx, request.Only(id), looking, func(c *graph.Context) error {
		entry, err := s.entry(c, id)
		if err != nil {
			return err
		}
		return graph.Guard(func() (err error) {
			script, err = prover.Script(entry.Unit())
			return err
		})
	})
	return script, err
}
