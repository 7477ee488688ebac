package pipeline

import (
	"context"
	"slices"
	"strings"

	"axbuild/engine/graph"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/module"
	"axbuild/toolchains/python/navigate"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Spot is what lies at one position of a file.
type Spot struct {
	// Name is the name there, if any, and Definitions says where the user's files define it.
	Name        Place
	Definitions []Place
	// Named is the function that the name stands for.
	Named *Glanced
	// Within is the function whose lines hold the position, and Inferred what its proof supplied.
	Within   *Glanced
	Inferred []Insertion
}

// An Insertion is a clause with the place where it would be written.
type Insertion struct {
	// Above is the line that it goes before, and whose indentation it takes.
	Above  int
	Clause string
}

// Point describes a position, which is as in a Place, of a wanted file. It starts no program.
func (e *Editor) Point(ctx context.Context, request Request, file string, line, column int) (spot Spot, err error) {
	err = e.run(ctx, request, looking, func(c *graph.Context) error {
		v := e.viewer(c)
		spot, err = v.point(file, line, column)
		if err != nil {
			return err
		}
		return v.places.err
	})
	return spot, err
}

func (v *viewer) point(file string, line, column int) (spot Spot, err error) {
	scope, entry, err := v.scopeAt(file, line)
	if err != nil || scope.Symbol == "" {
		return spot, err
	}
	if entry != nil {
		spot.Within = new(v.glance(entry, check(entry)))
		if p, ok := v.standing(entry); ok {
			spot.Inferred = v.insertions(entry, p.inferred)
		}
	}
	name, sites := scope.Find(line, column)
	spot.Name = v.places.place(file, name)
	for _, site := range sites {
		if place := v.places.find(site); place.Line > 0 && !isBuiltIn(place.File) {
			spot.Definitions = append(spot.Definitions, place)
		}
	}
	if len(sites) != 1 || sites[0].Node != 0 || fileOf(sites[0].Symbol) == "" {
		return spot, nil
	}
	entries, err := v.link.Functions(v.places.c, fileOf(sites[0].Symbol))
	if i := slices.IndexFunc(entries, func(e pylink.Entry) bool { return e.ID == sites[0].Symbol }); i >= 0 {
		spot.Named = new(v.glance(&entries[i], check(&entries[i])))
	}
	return spot, err
}

// scopeAt finds the innermost function that spans a line, or else the class.
func (v *viewer) scopeAt(file string, line int) (scope navigate.Scope, entry *pylink.Entry, err error) {
	c := v.places.c
	places, err := v.link.Parse.Places(c, file)
	if err != nil {
		return scope, nil, err
	}
	scope.Module = func(file string) *module.Module {
		source, err := v.link.Parse.Source(c, file)
		if err != nil {
			v.places.err = err
			return &module.Module{}
		}
		return source.Module
	}
	spans := func(symbol string) bool {
		_, key := pylink.Split(symbol)
		scope.Spans = places.Spans(key)
		return slices.ContainsFunc(scope.Spans, func(s module.Span) bool { return s.Line <= line }) &&
			slices.ContainsFunc(scope.Spans, func(s module.Span) bool { return s.EndLine >= line })
	}
	entries, err := v.link.Functions(c, file)
	if err != nil {
		return scope, nil, err
	}
	for i := range slices.Backward(entries) {
		if spans(entries[i].ID) {
			scope.Symbol, scope.Unit = entries[i].ID, entries[i].Unit()
			return scope, &entries[i], nil
		}
	}
	classes, err := v.link.Classes(c, file)
	for _, symbol := range slices.Backward(sortedKeys(classes)) {
		if spans(symbol) {
			scope.Symbol, scope.Unit = symbol, &program.Unit{Classes: classes}
			break
		}
	}
	return scope, nil, err
}

// insertions places the clauses that were inferred for a function's own loops and recursion.
// A loop that is all on one line has no room for any.
func (v *viewer) insertions(entry *pylink.Entry, inferred []program.Inferred) (all []Insertion) {
	bodies := map[int32]*syntax.Node{}
	syntax.Walk(entry.Unit().Functions[entry.ID].Body, func(n *syntax.Node) bool {
		switch n.Kind {
		case syntax.While:
			bodies[n.ID] = n.Kids[1]
		case syntax.For:
			bodies[n.ID] = n.Kids[2]
		}
		return true
	})
	for _, clause := range inferred {
		if clause.Site.Symbol != entry.ID {
			continue
		}
		site := program.Site{Symbol: entry.ID}
		body := bodies[clause.Site.Node]
		if body != nil && len(body.Kids) > 0 {
			site.Node = body.Kids[0].ID
		}
		place := v.places.find(site)
		insertion := Insertion{place.Line, clause.Clause}
		if (body == nil || site.Node != 0 && opensLine(place)) && !slices.Contains(all, insertion) {
			all = append(all, insertion)
		}
	}
	return all
}

// opensLine reports whether no code stands before a statement on its line.
func opensLine(statement Place) bool {
	line := []rune(statement.Text)
	before := strings.TrimSpace(string(line[:min(len(line), max(statement.Column-1, 0))]))
	return before == "" || before[0] == '#'
}
