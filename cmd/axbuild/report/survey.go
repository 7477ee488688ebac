package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Survey is the result of `survey`.
type Survey struct {
	check      Check
	all, typed share
	constructs []blocker
	stubs      []blocker
}

type share struct {
	Total  int `json:"total"`
	Inside int `json:"in_fragment"`
}

// A blocker is a construct with no model, or a name with no stub.
type blocker struct {
	Name string `json:"name"`
	// Blocks counts the functions that it keeps out; Alone, those where nothing else was found.
	Blocks  int    `json:"blocks"`
	Alone   int    `json:"blocks_alone"`
	Example string `json:"example"`
	stub    bool
}

// NewSurvey sums up an inspection. Unless it is verbose, its text shows only the top of each ranking.
func NewSurvey(inspection Inspection, verbose bool) Survey {
	s := Survey{check: Check{Inspection: inspection, Verbose: verbose}}
	found := map[blocker]*blocker{}
	for _, f := range inspection.Functions {
		function := f.Unit.Functions[f.ID]
		if function.Stub {
			continue
		}
		if s.all.count(f); fullyAnnotated(function) {
			s.typed.count(f)
		}
		kinds := map[blocker]bool{}
		for _, failure := range f.Failures {
			kinds[classify(failure.Message)] = true
		}
		for kind := range kinds {
			if found[kind] == nil {
				found[kind] = &blocker{Name: kind.Name, stub: kind.stub, Example: f.ID}
			}
			if found[kind].Blocks++; len(kinds) == 1 {
				found[kind].Alone++
			}
		}
	}
	for _, b := range found {
		if b.stub {
			s.stubs = append(s.stubs, *b)
		} else {
			s.constructs = append(s.constructs, *b)
		}
	}
	rank := func(a, b blocker) int { return cmp.Or(b.Blocks-a.Blocks, strings.Compare(a.Name, b.Name)) }
	slices.SortFunc(s.constructs, rank)
	slices.SortFunc(s.stubs, rank)
	return s
}

func (s *share) count(f pipeline.Inspected) {
	if s.Total++; len(f.Failures) == 0 {
		s.Inside++
	}
}

func (s share) String() string {
	return fmt.Sprintf("%d of %d inside the fragment (%.1f%%)", s.Inside, s.Total, 100*float64(s.Inside)/float64(max(1, s.Total)))
}

func fullyAnnotated(f *program.Function) bool {
	if f.Params == nil || f.Returns == nil {
		return false
	}
	params := f.Params.Kids
	if f.Role != program.Plain && f.Role != program.StaticMethod && len(params) > 0 {
		params = params[1:]
	}
	return !slices.ContainsFunc(params, func(param *syntax.Node) bool { return param.Kids[0] == nil })
}

// classify groups messages, which put the user's own names between backticks. One
// about a missing stub is known by its first such name, and any other by its remaining words.
func classify(message string) blocker {
	pieces := strings.Split(message, "`")
	name := ""
	for i := 1; i < len(pieces); i += 2 {
		name, pieces[i] = cmp.Or(name, pieces[i]), "…"
	}
	words := strings.Join(pieces, "`")
	if name != "" && strings.Contains(words, "nor stub") {
		return blocker{Name: name, stub: true}
	}
	return blocker{Name: words}
}

// Text implements Report.
func (s Survey) Text(p *terminal.Printer) {
	s.ranking(p, "construct", s.constructs)
	s.ranking(p, "missing stub", s.stubs)
	var rows fields
	rows.add("functions", s.all.String())
	rows.add("fully annotated", s.typed.String())
	if len(s.check.Errors) > 0 {
		rows.add("errors in files", fmt.Sprintf("%d, which `axbuild check` shows", len(s.check.Errors)))
	}
	p.Table("", rows)
}

func (s Survey) ranking(p *terminal.Printer, title string, blockers []blocker) {
	if len(blockers) == 0 {
		return
	}
	shown := blockers
	if !s.check.Verbose {
		shown = blockers[:min(len(blockers), 2*maxListed)]
	}
	p.Line(terminal.Bold.Of("blocks  alone  " + title))
	for _, b := range shown {
		p.Linef("%6d %6d  %s", b.Blocks, b.Alone, b.Name)
	}
	if rest := len(blockers) - len(shown); rest > 0 {
		p.Line(terminal.Dim.Ofs("... and %s, which --verbose lists", terminal.Count(rest, "other")))
	}
	p.Line()
}

// Document implements Report.
func (s Survey) Document() any {
	return struct {
		functions[checkedDocument]
		All        share     `json:"all"`
		Typed      share     `json:"fully_annotated"`
		Constructs []blocker `json:"constructs"`
		Stubs      []blocker `json:"missing_stubs"`
	}{s.check.document(), s.all, s.typed, list(s.constructs), list(s.stubs)}
}
