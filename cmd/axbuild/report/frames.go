package report

import (
	"strings"

	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// Frames is the result of `frames`.
type Frames struct{ Inspection }

type frame struct {
	ID              string   `json:"id"`
	Requires        []string `json:"requires"`
	Ensures         []string `json:"ensures"`
	Raises          []string `json:"raises"`
	Decreases       []string `json:"decreases"`
	ClassInvariants []string `json:"class_invariants"`
	LoopInvariants  []string `json:"loop_invariants"`
	Overrides       []string `json:"overrides"`
	Reads           access   `json:"reads"`
	Writes          access   `json:"writes"`
}

// An access lists what a function reads or writes. Each list is nil where there is no such knowledge.
type access struct {
	Declared []string `json:"declared"`
	Inferred []string `json:"inferred"`
}

func frameOf(inspected pipeline.Inspected) frame {
	unit := inspected.Unit
	function := unit.Functions[inspected.ID]
	contract := function.Contract
	clause := func(c program.Clause) string { return syntax.Print(c.Condition) }
	f := frame{
		ID: inspected.ID, Requires: each(contract.Requires, clause), Ensures: each(contract.Ensures, clause),
		Raises: each(contract.Raises, raises), Decreases: []string{}, LoopInvariants: []string{},
		ClassInvariants: classInvariants(unit, function), Overrides: list(function.Overrides),
	}
	if contract.Decreases != nil {
		f.Decreases = append(f.Decreases, strings.TrimPrefix(syntax.Print(contract.Decreases), "#@ decreases "))
	}
	syntax.Walk(function.Body, func(n *syntax.Node) bool {
		if n.Kind == syntax.Invariant {
			f.LoopInvariants = append(f.LoopInvariants, syntax.Print(n.Kids[0]))
		}
		return true
	})
	if contract.Reads != nil {
		f.Reads.Declared = each(contract.Reads.Kids, syntax.Print)
	}
	if function.Body != nil {
		f.Reads.Inferred = list(link.Reads(unit))
	}
	if contract.Frame.Declared {
		f.Writes.Declared = writes(contract.Frame)
	} else {
		f.Writes.Inferred = writes(contract.Frame)
	}
	return f
}

func raises(r program.Raises) string {
	if r.When == nil {
		return syntax.Print(r.Class)
	}
	return syntax.Print(r.Class) + ": " + syntax.Print(r.When)
}

// classInvariants lists those that a method must keep: it has none if its name is private.
func classInvariants(unit *program.Unit, function *program.Function) []string {
	invariants := []string{}
	name := strings.TrimSuffix(function.ID, ".setter")
	name = name[strings.LastIndex(name, ".")+1:]
	owner := unit.Classes[function.Owner]
	if owner == nil || function.Role == program.StaticMethod || function.Role == program.ClassMethod ||
		strings.HasPrefix(name, "_") && name != "__init__" && name != "__post_init__" {
		return invariants
	}
	for _, symbol := range owner.MRO {
		if class := unit.Classes[symbol]; class != nil {
			invariants = append(invariants, each(class.Invariants, syntax.Print)...)
		}
	}
	return invariants
}

func writes(f program.Frame) []string {
	paths := append(each(f.Paths, syntax.Print), each(f.Fields, func(field string) string { return "the field " + field + " of any object" })...)
	if f.Containers {
		paths = append(paths, "any container")
	}
	if f.Everything {
		paths = append(paths, "anything")
	}
	return paths
}

// Text implements Report.
func (r Frames) Text(p *terminal.Printer) {
	r.Locate.fileErrors(p, r.Errors)
	for i, f := range each(r.Functions, frameOf) {
		rows := f.rows()
		if failures := r.Functions[i].Failures; len(failures) > 0 {
			rows.add(string(standing(r.Functions[i])), failures[0].Message)
		}
		if i > 0 {
			p.Line()
		}
		p.Line(terminal.Cyan.Of(f.ID))
		p.Table("  ", rows)
	}
}

func (f frame) rows() fields {
	var rows fields
	rows.add("requires", f.Requires...)
	rows.add("ensures", f.Ensures...)
	rows.add("raises", f.Raises...)
	rows.add("decreases", f.Decreases...)
	rows.add("class invariant", f.ClassInvariants...)
	rows.add("loop invariant", f.LoopInvariants...)
	rows.add("inherits from", f.Overrides...)
	rows.add("reads", f.Reads.lines()...)
	rows.add("writes", f.Writes.lines()...)
	return rows
}

func (a access) lines() []string {
	var lines []string
	add := func(source string, paths []string) {
		if len(paths) > 0 {
			lines = append(lines, strings.Join(paths, ", ")+" ("+source+")")
		} else if paths != nil {
			lines = append(lines, "nothing ("+source+")")
		}
	}
	add("declared", a.Declared)
	add("inferred", a.Inferred)
	return lines
}

// Document implements Report.
func (r Frames) Document() any {
	return functions[frame]{newHeader(), each(r.Functions, frameOf), errorsOf(r.Errors)}
}
