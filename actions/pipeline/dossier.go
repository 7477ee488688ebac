package pipeline

import (
	"context"
	"maps"
	"slices"
	"strings"

	"axbuild/actions/evidence"
	"axbuild/engine/graph"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Dossier is a build with all that its verdicts were drawn from, as of one state of the files.
type Dossier struct {
	*Report
	// Definitions has, by file and then in source order, the functions of the Report,
	// those that they call, and the others that a build with Request.All would have checked.
	Definitions []Definition
	// Sources has the decoded text of the files that hold those, and of each that has an error or a failure.
	Sources map[string]string
}

// A Definition is a function as it was written and linked.
type Definition struct {
	ID    string
	Place Place
	Unit  *program.Unit
	// BuiltIn marks a stub that comes with axbuild.
	BuiltIn bool
	// FirstLine and LastLine take in its clauses and decorators.
	FirstLine, LastLine int
	// Clauses are the places of its own clauses, those in its body included.
	Clauses []Place
	// Relies and Admits are the Relies and Axioms of its own claim. Inlines lists the callees whose bodies its proof read.
	Relies, Admits, Inlines []string
}

// Dossier builds what is wanted, and gathers the grounds of each verdict.
func (s *Session) Dossier(ctx context.Context, request Request) (dossier *Dossier, err error) {
	request.Everything = true
	err = s.run(ctx, request, proving, func(c *graph.Context) error {
		dossier, err = s.dossier(c)
		return err
	})
	return dossier, err
}

func (s *Session) dossier(c *graph.Context) (*Dossier, error) {
	report, err := s.build(c)
	if err != nil {
		return nil, err
	}
	found, err := s.gather(c, s.call.wanted, &summary{})
	if err != nil {
		return nil, err
	}
	claims := make(map[string]*evidence.Claim, len(found))
	for _, f := range found {
		claims[f.Claim.ID] = &f.Claim
	}
	shown, err := s.shownWith(c, claims)
	if err != nil {
		return nil, err
	}
	files := slices.Sorted(maps.Keys(shown))
	byFile := make([][]Definition, len(files))
	err = c.Parallel(len(files), func(c *graph.Context, i int) error {
		entries, err := s.link.Functions(c, files[i])
		if isBug(err) {
			return nil // The report has it among its faults, and the other files keep their verdicts.
		} else if err != nil {
			return err
		}
		places := s.locator(c)
		for j := range entries {
			if entry := &entries[j]; anySelects(shown[files[i]], entry.ID, true) {
				byFile[i] = append(byFile[i], define(entry, claims[entry.ID], places))
			}
		}
		return places.err
	})
	if err != nil {
		return nil, err
	}
	dossier := &Dossier{Report: report, Definitions: slices.Concat(byFile...), Sources: map[string]string{}}
	for _, f := range report.Functions {
		for _, failure := range f.Failures {
			files = append(files, failure.Place.File, failure.Via.File)
		}
	}
	places := s.locator(c)
	for _, file := range sortedSet(files) {
		if file != "" && places.err == nil {
			dossier.Sources[file] = strings.Join(places.read(file), "\n")
		}
	}
	return dossier, places.err
}

// shownWith selects, by file, what is wanted, what has a claim, and what those call.
func (s *Session) shownWith(c *graph.Context, claims map[string]*evidence.Claim) (map[string][]selection, error) {
	shown := groupByFile(s.call.wanted)
	files := make([]string, 0, len(claims))
	for id := range claims {
		files = append(files, fileOf(id))
	}
	outlines, err := s.outlines.GetAll(c, sortedSet(files))
	for _, o := range slices.Concat(outlines...) {
		if claims[o.ID] == nil {
			continue
		}
		for _, id := range append([]string{o.ID}, o.Callees...) {
			if file := fileOf(id); file != "" && !anySelects(shown[file], id, true) {
				shown[file] = append(shown[file], selection(only+id))
			}
		}
	}
	return shown, err
}

// define takes a nil claim for a function that was not checked.
func define(entry *pylink.Entry, claim *evidence.Claim, places *locator) Definition {
	unit := entry.Unit()
	function := unit.Functions[entry.ID]
	find := func(n *syntax.Node) Place { return places.find(program.Site{Symbol: entry.ID, Node: n.ID}) }
	d := Definition{ID: entry.ID, Place: places.find(program.Site{Symbol: entry.ID}), Unit: unit, BuiltIn: isBuiltIn(entry.ID)}
	if claim != nil {
		d.Relies, d.Admits = claim.Relies, claim.Axioms
		d.Inlines = slices.DeleteFunc(slices.Clone(entry.Callees), func(id string) bool {
			return slices.Contains(claim.Relies, id) || unit.Functions[id] == nil || unit.Functions[id].Body == nil
		})
	}
	known := []Place{d.Place}
	for _, variant := range append([]*program.Function{function}, function.Overloads...) {
		for _, clause := range clausesOf(variant) {
			if place := find(clause); place != d.Place && !slices.Contains(d.Clauses, place) {
				d.Clauses = append(d.Clauses, place)
			}
		}
		known = append(known, find(variant.Params))
		if body := variant.Body; body != nil && len(body.Kids) > 0 {
			known = append(known, find(body.Kids[len(body.Kids)-1]))
		}
	}
	d.FirstLine, d.LastLine = extent(places.lines[d.Place.File], append(known, d.Clauses...))
	return d
}

func clausesOf(function *program.Function) (clauses []*syntax.Node) {
	contract := function.Contract
	for _, clause := range slices.Concat(contract.Requires, contract.Ensures) {
		clauses = append(clauses, clause.Condition)
	}
	for _, raises := range contract.Raises {
		clauses = append(clauses, raises.Class, raises.When)
	}
	if contract.Frame.Declared {
		clauses = append(clauses, contract.Frame.Paths...)
	}
	syntax.Walk(function.Body, func(n *syntax.Node) bool {
		if n.Kind == syntax.Invariant || n.Kind == syntax.Decreases || n.Kind == syntax.Assert {
			clauses = append(clauses, n)
		}
		return true
	})
	return slices.DeleteFunc(append(clauses, contract.Decreases), func(n *syntax.Node) bool { return n == nil })
}

// extent widens the lines of a definition's known places, of which its name is the first, to those
// that have no node: the comments and decorators above, and the rest of the indented block below.
func extent(lines []string, known []Place) (first, last int) {
	name := known[0]
	if name.Line == 0 || name.Line > len(lines) {
		return 0, 0
	}
	first, last = name.Line, name.Line
	for _, place := range known {
		if place.Line > 0 {
			first, last = min(first, place.Line), max(last, place.EndLine)
		}
	}
	text := func(line int) string { return strings.TrimLeft(lines[line-1], " \t") }
	indent := func(line int) int { return len(lines[line-1]) - len(text(line)) }
	for first > 1 && indent(first-1) == indent(name.Line) && strings.IndexAny(text(first-1), "#@") == 0 {
		first--
	}
	for line := last + 1; line <= len(lines) && (text(line) == "" || indent(line) > indent(name.Line)); line++ {
		if text(line) != "" {
			last = line
		}
	}
	return first, min(last, len(lines))
}
