package lower

import (
	"slices"
	"strconv"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/types"
)

// definedResult is the result of a call of the current frame's function. Where
// the body is known and changes nothing, it is a function of the arguments,
// and the body is unfolded to say which.
func (l *lowerer) definedResult() symbolic.Value {
	fn, t := l.frame.function, l.resultType()
	anything := l.Arbitrary(t, l.NewSource(types.ShortName(fn.ID)))
	unfoldable := fn.Body != nil && !fn.Abstract && len(fn.BodyProblems) == 0 && fn.Contract.Frame.Empty() &&
		(fn.Contract.Decreases == nil || len(fn.Contract.Decreases.Kids) > 0) && isPlainData(t) && t.Kind != types.None
	if !unfoldable || fn.Role != program.Plain {
		return anything
	}
	result := anything
	takesFloats := slices.ContainsFunc(l.frame.params, func(param Binding) bool { return l.holdsKind(param.Value, types.Float) })
	if source, ok := l.application(fn); ok && l.deterministic(fn, takesFloats) {
		result = l.forgetBools(l.Arbitrary(t, source))
	}
	if l.unfolding == 0 || l.unfolding == 1 && l.options.Eager {
		l.out.Unfolds = true
		l.attempt(func() { l.unfold(result) })
	}
	return result
}

// forgetBools leaves open which ints are bools, as that is no function of the arguments' values.
func (l *lowerer) forgetBools(v symbolic.Value) symbolic.Value {
	return symbolic.MapInts(v, func(a symbolic.Atom) *logic.Term { return l.And(l.Maybe(), l.Below(a.Term, l.Int(2))) })
}

func (l *lowerer) unfold(result symbolic.Value) {
	l.asClause(func() {
		l.unfolding++
		l.assume(l.sameData(result, l.as(l.runBody(), l.resultType(), "the result")))
	})
}

// isPlainData reports whether values of a type are wholly described by their terms.
func isPlainData(t *types.Type) bool {
	switch t.Kind {
	case types.None, types.Bool, types.Int, types.Float, types.Str, types.Bytes, types.Enum, types.Literal:
		return true
	case types.Union, types.Tuple:
		return !slices.ContainsFunc(t.Args, func(arg *types.Type) bool { return !isPlainData(arg) })
	}
	return false
}

// sameData says that two plain values of one type are the same, but for whether an int is a bool.
func (l *lowerer) sameData(x, y symbolic.Value) *logic.Term {
	return l.Test(x, func(a symbolic.Atom) *logic.Term {
		return l.Test(y, func(b symbolic.Atom) *logic.Term {
			switch {
			case a.Kind() != b.Kind() || len(a.Items) != len(b.Items):
				return l.False
			case a.Term != nil:
				return l.Eq(a.Term, b.Term)
			}
			same := l.True
			for i := range a.Items {
				same = l.And(same, l.sameData(a.Items[i], b.Items[i]))
			}
			return same
		})
	})
}

// application is the source of a result that depends on the current arguments' values and nothing else.
func (l *lowerer) application(fn *program.Function) (source symbolic.Source, ok bool) {
	name := fn.ID
	var spell func(v symbolic.Value) (terms []*logic.Term)
	spell = func(v symbolic.Value) (terms []*logic.Term) {
		for _, c := range v {
			name += " " + c.Type.Key()
			terms = append(terms, c.When)
			switch {
			case c.Kind() == types.Tuple:
				name += strconv.Itoa(len(c.Items))
				for _, item := range c.Items {
					terms = append(terms, spell(item)...)
				}
			case c.Kind() == types.List || c.Kind() == types.VarTuple || c.Type.Facade == types.Sequence:
				if c.Type.Facade != "" {
					ok = ok && l.isStr(c.Atom) == l.False
				}
				items, k := l.itemsOf(l.behind(c.Atom)), l.NewVariable("k", logic.Int)
				shape, holes := logic.Abstract(k, spell(items.At(k))...)
				name += shape
				terms = append(append(terms, items.Length), holes...)
			case !isPlainData(c.Type):
				ok = false
			case c.Term != nil:
				terms = append(terms, c.Term)
			}
		}
		name += ";"
		return terms
	}
	ok = true
	for _, param := range l.frame.params {
		source.Args = append(source.Args, spell(param.Value)...)
	}
	source.Name, source.Epoch = l.NameFor(name), l.Now
	return source, ok
}
