package pipeline

import (
	"context"
	"maps"
	"slices"

	"axbuild/engine/graph"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
	"axbuild/toolchains/python/units"
)

// An Inspected is a wanted function as the prover would see it.
type Inspected struct {
	ID    string
	Place Place
	// Checked says that it has a contract.
	Checked bool
	Unit    *program.Unit
	// Failures is what keeps it outside the fragment.
	Failures []Failure
}

// Inspect links the wanted functions, and starts no program.
func (s *Session) Inspect(ctx context.Context, request Request) (functions []Inspected, faults []FileError, err error) {
	err = s.run(ctx, request, looking, func(c *graph.Context) error {
		wanted := groupByFile(s.call.wanted)
		files := slices.Sorted(maps.Keys(wanted))
		byFile := make([][]Inspected, len(files))
		err := c.Parallel(len(files), func(c *graph.Context, i int) (err error) {
			byFile[i], err = s.inspectFile(c, files[i], wanted[files[i]])
			return err
		})
		if err != nil {
			return err
		}
		places := s.locator(c)
		functions, faults = slices.Concat(byFile...), places.errors(files)
		return places.err
	})
	return functions, faults, err
}

func (s *Session) inspectFile(c *graph.Context, file string, selections []selection) ([]Inspected, error) {
	entries, err := s.link.Functions(c, file)
	if err != nil {
		return nil, err
	}
	for _, selected := range selections {
		if id, single := selected.function(); single {
			if _, err := s.entry(c, id); err != nil {
				return nil, err
			}
		}
	}
	var functions []Inspected
	places := s.locator(c)
	for i := range entries {
		if entry := &entries[i]; anySelects(selections, entry.ID, checkedByDefault(entry)) {
			functions = append(functions, inspected(entry, check(entry), places))
		}
	}
	return functions, places.err
}

func inspected(entry *pylink.Entry, failures []program.Failure, places *locator) Inspected {
	return Inspected{entry.ID, places.find(program.Site{Symbol: entry.ID}), entry.Checked, entry.Unit(), places.failures(entry.ID, failures)}
}

// check finds what keeps a function outside the fragment.
func check(entry *pylink.Entry) []program.Failure {
	unit := entry.Unit()
	var f finding
	f.Claim.ID = entry.ID
	if err := graph.Guard(func() error {
		if f.Failures = prover.Check(unit); units.Applies(unit) {
			f.Failures = append(f.Failures, units.Check(unit)...)
		}
		return nil
	}); err != nil {
		f.addFault(err.Error())
	}
	return f.Failures
}

// Errors lists the faults of the wanted files that belong to no function. It starts no program.
func (s *Session) Errors(ctx context.Context, request Request) (faults []FileError, err error) {
	err = s.run(ctx, request, looking, func(c *graph.Context) error {
		places := s.locator(c)
		faults = places.errors(slices.Sorted(maps.Keys(groupByFile(s.call.wanted))))
		return places.err
	})
	return faults, err
}
