package witness

import (
	"strconv"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
	"axbuild/toolchains/smt"
)

// Scalar plans to read a value that needs no heap. It is nil for any other.
func (r *Reader) Scalar(v symbolic.Value) Plan {
	for _, c := range v {
		switch c.Kind() {
		case types.None, types.Bool, types.Int, types.Float, types.Str:
		default:
			return nil
		}
		if len(c.When.Free) > 0 || c.Term != nil && len(c.Term.Free) > 0 || c.IsBool != nil && len(c.IsBool.Free) > 0 {
			return nil
		}
	}
	return r.value(v, 0)
}

func (r *Reader) scalar(a symbolic.Atom) Plan {
	switch a.Kind() {
	case types.Bool:
		holds := r.probe(a.Term)
		return func() program.Value { return boolValue(holds().Atom == "true") }
	case types.Int:
		return r.integer(a)
	case types.Float:
		return r.float(a)
	case types.Str, types.Bytes:
		return r.text(a)
	case types.Opaque:
		// Any value will do where the type is unknown, and different ones should differ.
		id := r.probe(a.Term)
		return func() program.Value { return program.Value{Kind: program.ValueInt, Text: decimal(id())} }
	}
	return func() program.Value { return program.Value{Kind: program.ValueNone} }
}

func (r *Reader) integer(a symbolic.Atom) Plan {
	w := r.world
	r.Small = w.And(r.Small, w.Not(a.IsBool), w.Le(w.Int(-smallNumber), a.Term), w.Le(a.Term, w.Int(smallNumber)))
	number, isBool := r.probe(a.Term), r.probe(a.IsBool)
	return func() program.Value {
		if isBool().Atom == "true" {
			return boolValue(decimal(number()) == "1")
		}
		return program.Value{Kind: program.ValueInt, Text: decimal(number())}
	}
}

func boolValue(holds bool) program.Value {
	if holds {
		return program.Value{Kind: program.ValueBool, Text: "True"}
	}
	return program.Value{Kind: program.ValueBool, Text: "False"}
}

// decimal spells an integer of a model. A solver that is only guessing may give an expression, which counts as 0.
func decimal(s smt.Sexp) string {
	sign := ""
	if len(s.List) == 2 && s.List[0].Atom == "-" {
		sign, s = "-", s.List[1]
	}
	if s.Atom == "" || s.Atom[0] < '0' || s.Atom[0] > '9' {
		return "0"
	}
	return sign + s.Atom
}

// small is an integer of a model, held within the range of an int.
func small(s smt.Sexp) int {
	n, _ := strconv.Atoi(decimal(s))
	return n
}

// Show spells a value that Scalar planned.
func Show(v program.Value) string {
	switch v.Kind {
	case program.ValueNone:
		return "None"
	case program.ValueStr:
		return syntax.Quote(v.Text)
	}
	return v.Text
}
