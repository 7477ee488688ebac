package report

import (
	"strconv"
	"strings"

	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/toolchains/python/program"
)

// An Explanation is the result of `explain`.
type Explanation struct {
	*pipeline.Explanation
	Locate Locate
}

// fields holds the rows of a table of named values.
type fields [][]terminal.Span

// add adds a row with a line for each value, if there is any.
func (f *fields) add(name string, values ...string) {
	if text := strings.Join(each(values, terminal.Escape), "\n"); text != "" {
		*f = append(*f, []terminal.Span{terminal.Bold.Of(name), terminal.Plain.Of(text)})
	}
}

// Text implements Report.
func (e Explanation) Text(p *terminal.Printer) {
	e.Locate.function(p, e.Function, len(e.Failures), nil)
	var rows fields
	rows.add("prover", e.Prover)
	rows.add("origin", string(e.Origin))
	rows.add("signed by", e.Signer)
	if e.Origin != pipeline.None {
		rows.add("cost", strconv.FormatInt(e.Cost, 10)+" resource units; the budget is "+strconv.FormatInt(e.Budget, 10)+" a query")
	}
	rows.add("relies on", e.Relies...)
	rows.add("blocked by", e.BlockedBy...)
	rows.add("axioms", e.Axioms...)
	rows.add("inferred", each(e.Inferred, func(i pipeline.Inferred) string { return e.place(i.Place) + "  #@ " + i.Clause })...)
	rows.add("last ran because", e.Changed...)
	p.Table("", rows)
	if len(e.Obligations) > 0 {
		p.Line()
		p.Line(terminal.Bold.Of("Obligations"))
		p.Table("  ", each(e.Obligations, e.obligation))
	}
	if len(e.Parts) > 0 {
		p.Line()
		p.Line(terminal.Bold.Of("Key "), terminal.Plain.Of(e.Key))
		p.Table("  ", each(e.Parts, func(part pipeline.Part) []terminal.Span {
			return []terminal.Span{terminal.Plain.Of(part.Name), terminal.Dim.Of(part.Value)}
		}))
	}
}

func (e Explanation) place(place pipeline.Place) string { return e.Locate.mark(place, "").Place() }

func (e Explanation) obligation(o pipeline.Obligation) []terminal.Span {
	const width = 60
	state := terminal.Yellow.Of("open")
	if o.Holds {
		state = terminal.Green.Of("holds")
	}
	text := terminal.Clip(e.Locate.mark(o.Place, "").Marked(), width)
	return []terminal.Span{state, terminal.Plain.Of(string(o.Kind)), terminal.Plain.Of(e.place(o.Place)), terminal.Dim.Of(text)}
}

// Document implements Report.
func (e Explanation) Document() any {
	type obligation struct {
		Kind program.Kind `json:"kind"`
		placeDocument
		Holds bool `json:"holds"`
	}
	type inferred struct {
		placeDocument
		Clause string `json:"clause"`
	}
	type part struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	}
	type function struct {
		functionDocument
		Signer      string       `json:"signer,omitempty"`
		Cost        int64        `json:"cost"`
		Budget      int64        `json:"budget"`
		Relies      []string     `json:"relies_on"`
		Obligations []obligation `json:"obligations"`
		Inferred    []inferred   `json:"inferred"`
		Key         string       `json:"key"`
		Parts       []part       `json:"key_parts"`
		Changed     []string     `json:"last_ran_because"`
	}
	return functions[function]{newHeader(), []function{{
		functionOf(e.Function), e.Signer, e.Cost, e.Budget, list(e.Relies),
		each(e.Obligations, func(o pipeline.Obligation) obligation { return obligation{o.Kind, placeOf(o.Place), o.Holds} }),
		each(e.Inferred, func(i pipeline.Inferred) inferred { return inferred{placeOf(i.Place), i.Clause} }),
		e.Key, each(e.Parts, func(p pipeline.Part) part { return part{p.Name, p.Value} }), list(e.Changed),
	}}, []errorDocument{}}
}

// A Script is the result of `explain --smt` or `explain --coq`.
type Script struct {
	ID  string `json:"id"`
	SMT string `json:"smt,omitempty"`
	Coq string `json:"coq,omitempty"`
}

// Text implements Report.
func (s Script) Text(p *terminal.Printer) { p.Hanging(terminal.Plain.Of(s.SMT + s.Coq)) }

// Document implements Report.
func (s Script) Document() any { return functions[Script]{newHeader(), []Script{s}, []errorDocument{}} }
