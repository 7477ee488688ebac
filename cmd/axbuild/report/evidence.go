package report

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/report/page"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/rules/label"
)

// Evidence is the result of `report`.
type Evidence struct {
	Build
	Dossier *pipeline.Dossier
	// Workspace is the name of the root folder, and Arguments are those of the command.
	Workspace string
	Arguments []string
	Created   time.Time
	// File is where the page was written.
	File string
}

// Text implements Report.
func (e Evidence) Text(p *terminal.Printer) {
	e.Summary(p)
	p.Linef("wrote %s", e.File)
}

// unchecked stands where a verdict would, for a function that the build gave none.
const unchecked evidence.Verdict = "unchecked"

type evidenceDocument struct {
	header
	Generator string                   `json:"generator"`
	Workspace string                   `json:"workspace"`
	Arguments []string                 `json:"arguments"`
	Created   string                   `json:"created"`
	Verdicts  map[evidence.Verdict]int `json:"verdicts"`
	Packages  []packageDocument        `json:"packages"`
	// Functions are those of the build. Others are the unchecked ones, and the built-in stubs.
	Functions   []definitionDocument `json:"functions"`
	Others      []definitionDocument `json:"other_functions"`
	Errors      []errorDocument      `json:"errors"`
	Faults      []string             `json:"faults"`
	Axioms      []axiomDocument      `json:"axioms"`
	Assumptions []assumption         `json:"assumptions"`
	Baseline    *baselineDocument    `json:"baseline,omitempty"`
	Sources     map[string]string    `json:"sources"`
}

type packageDocument struct {
	Label    string                   `json:"label"`
	Verdicts map[evidence.Verdict]int `json:"verdicts"`
}

type definitionDocument struct {
	functionDocument
	BuiltIn   bool             `json:"built_in,omitempty"`
	Line      int              `json:"line"`
	FirstLine int              `json:"first_line"`
	LastLine  int              `json:"last_line"`
	Contract  []clauseDocument `json:"contract"`
	// Clauses has the line, column, end line and end column of each.
	Clauses [][4]int `json:"clause_spans"`
	Relies  []string `json:"relies_on"`
	Inlines []string `json:"inlines"`
}

type clauseDocument struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

type axiomDocument struct {
	Name string `json:"name"`
	// Kind is "stub", "built-in" or "claim".
	Kind string `json:"kind"`
	// UsedBy lists the functions whose own proofs use it, and Under counts all whose verdicts rest on it.
	UsedBy []string `json:"used_by"`
	Under  int      `json:"under"`
}

// Document implements Report.
func (e Evidence) Document() any { return e.document() }

func (e Evidence) document() evidenceDocument {
	d := evidenceDocument{
		header: newHeader(), Generator: page.Generator, Workspace: e.Workspace, Arguments: list(e.Arguments), Created: e.Created.UTC().Format(time.RFC3339),
		Verdicts: e.Verdicts, Functions: []definitionDocument{}, Others: []definitionDocument{}, Errors: e.errorDocuments(), Faults: list(e.Faults),
		Axioms: e.axioms(), Assumptions: assumptions(), Baseline: e.baselineDocument(), Sources: e.Dossier.Sources,
	}
	judged := make(map[string]pipeline.Function, len(e.Functions))
	for _, f := range e.Functions {
		judged[f.ID] = f
	}
	packages := map[string]map[evidence.Verdict]int{}
	for _, definition := range e.Dossier.Definitions {
		f, isJudged := judged[definition.ID]
		if isJudged {
			d.Functions = append(d.Functions, definitionOf(e.functionDocument(f), definition))
		} else {
			f = pipeline.Function{ID: definition.ID, Verdict: unchecked, Origin: pipeline.None}
			if definition.BuiltIn {
				f.Verdict = evidence.Assumed
			}
			d.Others = append(d.Others, definitionOf(functionOf(f), definition))
		}
		if isJudged || !definition.BuiltIn {
			folder, _ := label.Split(definition.Place.File)
			if packages[folder] == nil {
				packages[folder] = map[evidence.Verdict]int{}
			}
			packages[folder][f.Verdict]++
		}
	}
	d.Packages = each(slices.Sorted(maps.Keys(packages)), func(folder string) packageDocument { return packageDocument{"//" + folder, packages[folder]} })
	return d
}

func definitionOf(f functionDocument, d pipeline.Definition) definitionDocument {
	contract := each(frameOf(pipeline.Inspected{ID: d.ID, Unit: d.Unit}).rows(), func(row []terminal.Span) clauseDocument {
		return clauseDocument{row[0].Text, row[1].Text}
	})
	spans := each(d.Clauses, func(p pipeline.Place) [4]int { return [4]int{p.Line, p.Column, p.EndLine, p.EndColumn} })
	return definitionDocument{f, d.BuiltIn, d.Place.Line, d.FirstLine, d.LastLine, contract, spans, list(d.Relies), list(d.Inlines)}
}

// axioms lists first those that most verdicts rest on. A stub that none does is listed too.
func (e Evidence) axioms() []axiomDocument {
	byName := map[string]*axiomDocument{}
	add := func(name string) {
		if byName[name] == nil {
			byName[name] = &axiomDocument{Name: name, Kind: "claim", UsedBy: []string{}}
		}
	}
	for _, name := range e.Axioms {
		add(name)
	}
	for _, f := range e.Functions {
		if f.Verdict == evidence.Assumed {
			add(f.ID)
		}
		for _, name := range f.Axioms {
			add(name)
			byName[name].Under++
		}
	}
	for _, d := range e.Dossier.Definitions {
		if axiom := byName[d.ID]; axiom != nil && d.BuiltIn {
			axiom.Kind = "built-in"
		} else if axiom != nil {
			axiom.Kind = "stub"
		}
		for _, name := range slices.Concat(d.Relies, d.Admits) {
			if axiom := byName[name]; axiom != nil {
				axiom.UsedBy = append(axiom.UsedBy, d.ID)
			}
		}
	}
	axioms := each(slices.Collect(maps.Values(byName)), func(axiom *axiomDocument) axiomDocument { return *axiom })
	slices.SortFunc(axioms, func(a, b axiomDocument) int {
		return cmp.Or(cmp.Compare(b.Under, a.Under), cmp.Compare(a.Name, b.Name))
	})
	return axioms
}

// Page gives the report as one HTML file.
func (e Evidence) Page() ([]byte, error) {
	// These two lists can each have an entry for every pair of functions, so the page gets them as indices into Names.
	type compact struct {
		definitionDocument
		Axioms    []int `json:"axioms"`
		BlockedBy []int `json:"blocked_by"`
	}
	data := struct {
		evidenceDocument
		Functions []compact   `json:"functions"`
		Names     []string    `json:"names"`
		Meanings  [][2]string `json:"meanings"`
	}{evidenceDocument: e.document()}
	indices := map[string]int{}
	index := func(name string) int {
		if _, known := indices[name]; !known {
			indices[name], data.Names = len(data.Names), append(data.Names, name)
		}
		return indices[name]
	}
	data.Functions = each(data.evidenceDocument.Functions, func(d definitionDocument) compact {
		return compact{d, each(d.Axioms, index), each(d.BlockedBy, index)}
	})
	data.Meanings = append(each(evidence.Verdicts(), func(v evidence.Verdict) [2]string { return [2]string{string(v), v.Meaning()} }),
		[2]string{string(unchecked), "This build gave it no verdict: it has no contract, or was not asked for."})
	var summary string
	for _, span := range e.summary() {
		summary += span.Text
	}
	return page.Render(terminal.Escape(e.Workspace), summary, data)
}
