package report

import (
	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/terminal"
)

// A Brief is what an editor shows of one function. Its Result is nil until a solver has seen it.
type Brief pipeline.Glanced

// A Remark is a failure in words.
type Remark struct {
	pipeline.Failure
	Verdict evidence.Verdict
	// Text has a line for each thing that is known, and ViaLabel says what happens at Via.
	Text, ViaLabel string
}

// Remarks lists why the function does not pass or, with no result, why it could not.
func (b Brief) Remarks() []Remark {
	verdict, failures := standing(b.Inspected), b.Failures
	if b.Result != nil {
		verdict, failures = b.Result.Verdict, causesOf(*b.Result)
	}
	words := Build{FromRepository: func(file string) string { return file }}
	return each(failures, func(f pipeline.Failure) Remark {
		return Remark{f, verdict, string(verdict) + ": " + words.problem(f).text, viaLabel(f.Kind)}
	})
}

// Text gives the contract, the frame, and the verdict with its grounds.
func (b Brief) Text(p *terminal.Printer) {
	rows := frameOf(b.Inspected).rows()
	switch r := b.Result; {
	case r != nil:
		rows.add("verdict", string(r.Verdict))
		rows.add("prover", r.Prover)
		rows.add("blocked by", lines(r.BlockedBy))
		rows.add("axioms", r.Axioms...)
	case len(b.Failures) > 0:
		rows.add(string(standing(b.Inspected)), b.Failures[0].Message)
	case b.Unit.Functions[b.ID].Stub:
		rows.add("axiom", "this is a stub, whose contract is taken on trust")
	}
	p.Line(terminal.Cyan.Of(b.ID))
	p.Table("  ", rows)
}
