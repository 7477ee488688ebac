package pipeline

import (
	"context"

	"axbuild/actions/prove"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
)

// A Search asks the prover questions of its own about a unit. Its answer is cached by name, as a proof is.
type Search struct {
	Name string
	// Run must depend on its arguments alone. A transient answer is not cached.
	Run func(ctx context.Context, unit *program.Unit, p *prover.Prover, budget int64) (answer []byte, transient bool, err error)
}

// A Searched is the answer of a Search for one function.
type Searched struct {
	ID    string
	Place Place
	// Checked says that the function has a contract.
	Checked bool
	Unit    *program.Unit
	Answer  []byte
}

// Search answers for each of some functions. It gives no verdict, and records nothing as built.
func (s *Session) Search(ctx context.Context, request Request, ids []string, search Search) (found []Searched, err error) {
	found = make([]Searched, len(ids))
	err = s.run(ctx, request.Only(ids...), proving, func(c *graph.Context) error {
		return c.Parallel(len(ids), func(c *graph.Context, i int) error {
			entry, err := s.entry(c, ids[i])
			if err != nil {
				return err
			}
			answer, err := s.search(c, entry, search)
			if err != nil {
				return err
			}
			places := s.locator(c)
			found[i] = Searched{entry.ID, places.find(program.Site{Symbol: entry.ID}), entry.Checked, entry.Unit(), answer}
			return places.err
		})
	})
	return found, err
}

func (s *Session) search(c *graph.Context, entry *pylink.Entry, search Search) ([]byte, error) {
	o := s.call.settings.of(fileOf(entry.ID)).Prove
	identity, err := s.prove.Identity(c, o.Solver)
	if err != nil {
		return nil, err
	}
	key := digest.OfParts(search.Name, prove.Key(entry.Digest, identity, o.Budget).Raw())
	results, err := s.table.Resolve(c, "", []digest.Digest{key}, func(c *graph.Context, _ int) ([]byte, bool, error) {
		p, err := s.prove.Lend(c, o.Solver, identity)
		if err != nil {
			return nil, false, err
		}
		return search.Run(c, entry.Unit(), p, o.Budget)
	})
	if err != nil {
		return nil, err
	}
	return results[0].Data, nil
}
