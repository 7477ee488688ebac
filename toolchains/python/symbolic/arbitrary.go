package symbolic

import (
	"math/big"
	"strconv"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/floats"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// Arbitrary is any value of the type.
func (w *World) Arbitrary(t *types.Type, s Source) Value {
	switch t.Kind {
	case types.Union:
		var v Value
		for i := len(t.Args) - 1; i >= 0; i-- {
			member := s.Part(strconv.Itoa(i))
			member.Birth = s.Birth
			v = w.Merge(w.Symbol(member.Part("is"), logic.Bool), w.Arbitrary(t.Args[i], member), v)
		}
		return v
	case types.Literal:
		return w.Constant(t.Constant)
	}
	return w.Just(w.arbitraryAtom(t, s))
}

func (w *World) arbitraryAtom(t *types.Type, s Source) Atom {
	a := Atom{Type: t}
	switch t.Kind {
	case types.None, types.Unbound:
	case types.Static:
		if len(t.Args) > 0 { // a match holds the text that was searched
			a.Term = w.arbitraryAtom(t.Args[0], s).Term
		}
	case types.Bool:
		a.Term = w.Symbol(s, logic.Bool)
	case types.Int:
		a.Term, a.IsBool = w.Symbol(s, logic.Int), w.Symbol(s.Part("bool"), logic.Bool)
		w.Describe(a.IsBool, func() *logic.Term { return w.Implies(a.IsBool, w.Below(a.Term, w.Int(2))) })
	case types.Float:
		a.Term = w.Floats.Arbitrary(w.Symbol(s, logic.Int))
	case types.Str:
		a.Term = w.Symbol(s, logic.String)
		w.lengths = append(w.lengths, w.Text.Length(a.Term))
	case types.Bytes:
		a.Term = w.Text.OnlyBytes(w.Symbol(s, logic.String))
	case types.Opaque:
		if a.Term = w.Symbol(s, logic.Int); t.Facade != "" {
			a.Term = w.born(a.Term, s.Birth)
		}
	case types.Enum:
		a.Term = w.Symbol(s, logic.Int)
		w.Describe(a.Term, func() *logic.Term { return w.Below(a.Term, w.Int(len(w.Types.Members(t.Name)))) })
	case types.Object:
		if a.Term = w.born(w.Symbol(s, logic.Int), s.Birth); !t.Keyed {
			w.Attach(a.Term, w.ClassAmong(a.Term, w.Types.Family(t.Name)))
		}
	case types.Exception:
		// A family of one may have subclasses that are not listed.
		if a.Term = w.born(w.Symbol(s, logic.Int), s.Birth); len(w.Types.Family(t.Name)) > 1 {
			w.Attach(a.Term, w.ClassAmong(a.Term, w.Types.Family(t.Name)))
		}
	case types.List, types.Set, types.Dict:
		a.Term = w.born(w.Symbol(s, logic.Int), s.Birth)
	case types.Tuple:
		for i, item := range t.Args {
			a.Items = append(a.Items, w.Arbitrary(item, s.Part(strconv.Itoa(i))))
		}
	case types.VarTuple:
		a.Sequence = w.ArbitrarySequence(t.Args[0], s)
	case types.FrozenSet:
		a.Table = w.ArbitraryTable(t, s)
	default:
		Refuse("a value of type `%s`", t)
	}
	return a
}

// Constant is the value of a literal, or of a negated int literal.
func (w *World) Constant(n *syntax.Node) Value {
	switch n.Kind {
	case syntax.None:
		return w.NoneValue()
	case syntax.True, syntax.False:
		return w.BoolValue(w.Bool(n.Kind == syntax.True))
	case syntax.Int:
		value, _ := new(big.Int).SetString(n.Text, 10)
		return w.IntValue(w.Big(value))
	case syntax.Float:
		value, _ := floats.Parse(n.Text)
		return w.FloatValue(w.Floats.Constant(value))
	case syntax.Unary:
		return w.IntValue(w.Neg(w.Constant(n.Kids[0])[0].Term))
	case syntax.Str:
		return w.StrValue(n.Text)
	case syntax.Bytes:
		return w.Scalar(types.BytesType, w.Text.Bytes(n.Text))
	}
	Refuse("the literal `%s`", syntax.Print(n))
	return nil
}

// StrValue is the str that is spelt as in syntax.Str.
func (w *World) StrValue(spelling string) Value {
	return w.Scalar(types.StrType, w.Text.Str(spelling))
}
