// Package units checks that a function keeps the dimensions of its units section.
//
// The check runs the body on dimensions in place of numbers, until nothing new
// is learnt. What it cannot follow is an unknown dimension, which is reported
// as unsupported wherever a known one is needed.
package units

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// Applies reports whether the unit's target has dimensions to check.
func Applies(unit *program.Unit) bool {
	target := unit.Functions[unit.Target]
	return target != nil && target.Body != nil && len(target.Contract.Units) > 0
}

// Check gives a failure of KindUnits for each mismatch, and then one of
// KindUnsupported for each place where it cannot tell.
func Check(unit *program.Unit) []program.Failure {
	if !Applies(unit) {
		return nil
	}
	target := unit.Functions[unit.Target]
	c := &checker{
		unit:     unit,
		universe: types.NewUniverse(unit),
		cells:    map[site]*cell{},
		mixed:    &cell{unfollowed("a container that may be one of two with different dimensions"), true},
		frame:    &frame{function: target},
	}
	arguments := locals{}
	for _, param := range target.Params.Kids {
		arguments[param.Text] = c.parameter(target, param)
	}
	for c.changed = true; c.changed && c.spend(); {
		c.changed = false
		c.run(target, maps.Clone(arguments), nil)
	}
	if c.steps > maxSteps {
		c.unsupported(target.Body, "the function is too large or its loops are too deep")
	}
	return append(c.mismatches, c.doubts...)
}

// maxSteps bounds the work on one function, which nested loops multiply.
const maxSteps = 1_000_000

type checker struct {
	unit     *program.Unit
	universe *types.Universe
	*frame

	cells map[site]*cell
	// mixed stands for two cells that cannot be merged.
	mixed *cell
	// changed says that a cell has grown in this pass.
	changed        bool
	steps, nesting int

	mismatches, doubts []program.Failure
}

// A frame is the state of one call: of the target, or of a transparent callee.
type frame struct {
	function *program.Function
	caller   *frame
	// via is the call in the target that leads here, or nil.
	via *syntax.Node
	// locals is nil where the code cannot be reached.
	locals   locals
	returned value
	// breaks and continues gather the states that leave the innermost loop's
	// body, and raises those in which the innermost try may be left.
	breaks, continues, raises locals
}

func (c *checker) spend() bool {
	c.steps++
	return c.steps <= maxSteps
}

func (c *checker) parameter(f *program.Function, param *syntax.Node) value {
	t := c.typeOf(param.Kids[0])
	switch {
	case t == nil && param.Kids[0] == nil && f.Owner != "":
		t = types.New(types.Object, f.Owner)
	case t != nil && param.Kind == syntax.StarParam:
		t = types.New(types.VarTuple, "", t)
	case t != nil && param.Kind == syntax.DoubleStarParam:
		t = types.New(types.Dict, "", types.StrType, t)
	}
	return c.valueOf(declared(f, param.Text), t)
}

// run gives what a body returns.
func (c *checker) run(f *program.Function, arguments locals, call *syntax.Node) value {
	caller := c.frame
	c.frame = &frame{function: f, caller: caller, via: cmp.Or(caller.via, call), locals: arguments}
	defer func() { c.frame = caller }()
	c.statement(f.Body)
	return c.returned
}

func (c *checker) record(list *[]program.Failure, failure program.Failure, at *syntax.Node) {
	failure.Site = program.Site{Symbol: c.function.ID, Node: at.ID}
	if c.via != nil {
		failure.Via = program.Site{Symbol: c.unit.Target, Node: c.via.ID}
	}
	const most = 20
	if len(*list) < most && !slices.ContainsFunc(*list, func(f program.Failure) bool { return f.Site == failure.Site }) {
		*list = append(*list, failure)
	}
}

func (c *checker) unsupported(at *syntax.Node, why string) {
	c.record(&c.doubts, program.Failure{Kind: program.KindUnsupported, Message: "dimensions cannot be checked: " + why}, at)
}

// require makes sure that two dimensions are equal, and gives that one. The
// format takes both, in order.
func (c *checker) require(at *syntax.Node, a, b dimension, format string) dimension {
	if a.fitsAny() || b.fitsAny() {
		return either(a, b)
	}
	if b = pairable(a, b); b.unknown != "" {
		c.unsupported(at, "they cannot be followed through "+b.unknown)
		return b
	}
	for _, p := range a.cases {
		for _, q := range b.cases {
			if !maps.Equal(p, q) {
				c.mismatch(at, fmt.Sprintf(format, p, q), a.assumed || b.assumed)
				return dimension{} // one fault is reported once
			}
		}
	}
	return dimension{cases: a.cases, assumed: a.assumed && b.assumed}
}

func (c *checker) mismatch(at *syntax.Node, message string, assumed bool) {
	if !assumed {
		c.record(&c.mismatches, program.Failure{Kind: program.KindUnits, Message: message}, at)
		return
	}
	c.record(&c.doubts, program.Failure{
		Kind:    program.KindUnsupported,
		Message: message + ", as far as the declared dimensions tell",
		Hint:    "declare the dimension of each parameter, field and callee's result that goes into it",
	}, at)
}

// conform makes sure that a value meets a declaration. The format takes the
// value's dimension and the declared one.
func (c *checker) conform(at *syntax.Node, v value, d declaration, format string) {
	if p, ok := d[""]; ok {
		c.require(at, v.scalar(), exactly(p), format)
		if v.items != nil && v.items.fitsAny() && v.items.items == nil {
			c.widen(v.items, number(exactly(p))) // whoever gets an empty list may fill it
		}
	}
	fields := d.fields()
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		c.conform(at, c.field(c.item(v), name), fields[name], "in the field "+name+", "+format)
	}
}

// store puts a value in a mutable place.
func (c *checker) store(at *syntax.Node, place *cell, v value) {
	if place.declared {
		c.require(at, v.scalar(), place.scalar(), "stores %s where %s is declared")
	} else {
		c.widen(place, v)
	}
}
