package contract

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Function is a def with its contract taken out of its carriers.
type Function struct {
	Contract program.Contract
	// Body is nil in a stub.
	Body *syntax.Node
	// Decorators lists those that carry no contract.
	Decorators []*syntax.Node
	// Where holds a syntax.Where for each name of the where section.
	Where []*syntax.Node
	// Overload marks a stub's @overload variant.
	Overload bool
	// Nested lists the defs and classes in the body, whose contracts are yet to be read.
	Nested                 []Nested
	Problems, BodyProblems []program.Problem
}

// Nested is a def or class inside a function, with the clauses above it.
type Nested struct {
	Node  *syntax.Node
	Above []Entry
}

type function struct {
	definition
	Function
	def *syntax.Node
	// locals is worked out only if it is needed.
	locals map[string]bool
}

// Function reads a def. Class is the name of the innermost class around it, if any.
func (r *Reader) Function(def *syntax.Node, above []Entry, class string) *Function {
	f := &function{definition: definition{Reader: r, class: class}, def: def}
	body := def.Kids[2]
	leading, remarks := f.leadingClauses(body)
	entries := slices.Concat(above, r.docEntries(body, false), leading)
	for _, entry := range entries {
		if entry.keyword == "where" {
			f.where(entry)
		}
	}
	for _, entry := range entries {
		f.Contract.Checked = f.Contract.Checked || entry.keyword != documented
		f.add(entry)
	}
	f.decorators(def.Kids[3].Kids)
	if r.stub {
		f.stubBlock(body, remarks, nil)
		f.Problems = f.problems
	} else {
		f.Problems, f.problems = f.problems, nil
		f.Body = f.takeAsserts(f.block(body, remarks))
		f.BodyProblems = f.problems
	}
	f.Contract.Checked = f.Contract.Checked || len(f.Problems)+len(f.BodyProblems) > 0
	return &f.Function
}

// leadingClauses parts the function's own clauses from the other remarks in its body.
func (f *function) leadingClauses(body *syntax.Node) (own []Entry, others []remark) {
	for _, remark := range f.remarks(body) {
		if remark.leads(body) && !remark.isGhost() {
			own = append(own, remark.Entry)
		} else {
			others = append(others, remark)
		}
	}
	return own, others
}

func (f *function) params() []*syntax.Node { return f.def.Kids[0].Kids }

func (f *function) isParam(name string) bool {
	return slices.ContainsFunc(f.params(), func(param *syntax.Node) bool { return param.Text == name })
}

func (f *function) isLocal(name string) bool {
	if f.locals == nil {
		f.locals = syntax.Locals(f.def.Kids[0], f.def.Kids[2])
	}
	return f.locals[name]
}

func (f *function) add(e Entry) {
	if e.fault != "" {
		f.invalid(e.at, "%s", e.fault)
		return
	}
	switch e.keyword {
	case "where":
	case "verified":
		if e.text.Text != "" {
			f.invalid(e.text.Range(), "nothing may follow `verified`")
		}
	case "requires":
		f.Contract.Requires = appendClause(f.Contract.Requires, f.condition(e))
	case "ensures":
		f.Contract.Ensures = appendClause(f.Contract.Ensures, f.condition(e))
	case "raises":
		f.raises(e)
	case documented:
		if class, err := f.file.ParseClause(e.text, f.class); err == nil && isPath(class) {
			f.Contract.Raises = append(f.Contract.Raises, program.Raises{Class: class, Documented: true})
		}
	case "modifies":
		f.modifies(e)
	case "reads":
		f.Contract.Reads = f.file.Node(syntax.Tuple, "", e.at, slices.Concat(elements(f.Contract.Reads), f.paths(e))...)
	case "decreases":
		if f.Contract.Decreases != nil {
			f.invalid(e.at, secondMeasure)
		}
		f.Contract.Decreases = f.decreases(e)
	case "units":
		f.units(e)
	default:
		f.add(e.misplaced())
	}
}

func appendClause(clauses []program.Clause, condition *syntax.Node) []program.Clause {
	if condition == nil {
		return clauses
	}
	return append(clauses, program.Clause{Condition: condition})
}

// condition gives nil for an entry that it has reported.
func (f *function) condition(e Entry) *syntax.Node {
	n := f.parseCondition(e.text)
	if n != nil && e.dialect {
		return f.fromPEP316(n)
	}
	return f.expand(n)
}

func (f *function) raises(e Entry) {
	classes, text, conditional := cut(e.text, ":")
	var when *syntax.Node
	if conditional {
		if when = f.condition(Entry{text: text}); when == nil {
			return
		}
	}
	f.allow(elements(f.parse(classes)), when)
}

func (f *function) allow(classes []*syntax.Node, when *syntax.Node) {
	for _, class := range classes {
		if isPath(class) {
			f.Contract.Raises = append(f.Contract.Raises, program.Raises{Class: class, When: when})
		} else {
			f.invalid(f.file.Range(class), "`raises` takes the name of an exception class, then `: condition` if there is one")
		}
	}
}

func (f *function) modifies(e Entry) {
	frame, paths := &f.Contract.Frame, f.paths(e)
	if frame.Declared && (len(paths) == 0) != (len(frame.Paths) == 0) {
		f.invalid(e.at, "`modifies` cannot be both `none` and a list")
	}
	frame.Declared, frame.Paths = true, append(frame.Paths, paths...)
}

func (f *function) paths(e Entry) []*syntax.Node {
	if strings.EqualFold(e.text.Text, "none") {
		return nil
	}
	paths := elements(f.parse(e.text))
	for _, path := range paths {
		if !isPath(path) || isName(path, "none") {
			f.invalid(f.file.Range(path), "`%s` takes `none`, or else names and their fields", e.keyword)
			return nil
		}
	}
	return paths
}

const secondMeasure = "there is already a `decreases` clause; write several measures as one tuple"

func (f *function) decreases(e Entry) *syntax.Node {
	if e.text.Text == "*" {
		return f.file.Node(syntax.Decreases, "", e.at)
	}
	measure := f.expand(f.parse(e.text))
	if measure == nil {
		return nil
	}
	if len(elements(measure)) == 0 {
		f.invalid(e.at, "`decreases` needs a measure, or `*`")
		return nil
	}
	return f.file.Node(syntax.Decreases, "", e.at, elements(measure)...)
}
