package lower

import (
	"slices"
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

var builtinClasses = map[string][]types.Kind{
	"builtins.int": {types.Int, types.Bool}, "builtins.bool": {types.Bool}, "builtins.float": {types.Float},
	"builtins.str": {types.Str}, "builtins.bytes": {types.Bytes}, "builtins.list": {types.List}, "builtins.dict": {types.Dict},
	"builtins.set": {types.Set}, "builtins.frozenset": {types.FrozenSet}, "builtins.tuple": {types.Tuple, types.VarTuple},
	"builtins.bytearray": {}, "builtins.complex": {}, "types.NoneType": {types.None},
}

func (l *lowerer) objectFunction(symbol string) builtin {
	switch symbol {
	case "builtins.isinstance":
		return l.builtinIsInstance
	case "builtins.object":
		return func(call *syntax.Node) symbolic.Value {
			l.plainArguments(call, 0, 0)
			return l.box(symbolic.Atom{Type: types.New(types.Object, symbol)})
		}
	case "builtins.callable":
		return l.builtinCallable
	case "dataclasses.replace":
		return l.replace
	case "typing.cast":
		return func(call *syntax.Node) symbolic.Value {
			args := l.plainArguments(call, 2, 2)
			if contains(args[0], syntax.Call) || contains(args[0], syntax.Named) || contains(args[0], syntax.Unresolved) {
				unsupported("`cast` to a type that is computed")
			}
			return l.eval(args[1])
		}
	case "typing.assert_never":
		return func(call *syntax.Node) symbolic.Value {
			l.positional(call, 1, 1)
			l.check(l.False, program.KindAssertion, "`assert_never` may be reached")
			return l.stop()
		}
	}
	return nil
}

func (l *lowerer) builtinIsInstance(call *syntax.Node) symbolic.Value {
	args := l.plainArguments(call, 2, 2)
	v := l.eval(args[0])
	classes := l.classOperands(args[1])
	l.noteTested(v, classes)
	v = l.reveal(v, classes)
	if args[0].Kind == syntax.Name && len(v) > 0 && !slices.Contains(l.shadowed, args[0].Text) {
		l.set(args[0].Text, v)
	}
	return l.BoolValue(l.Test(v, func(a symbolic.Atom) *logic.Term { return l.instanceOf(a, args[1]) }))
}

// builtinCallable looks only at the class of a value, and so runs none of its code.
func (l *lowerer) builtinCallable(call *syntax.Node) symbolic.Value {
	return l.BoolValue(l.eachTest(l.positional(call, 1, 1)[0], func(a symbolic.Atom) *logic.Term {
		if l.requireKnown(a); l.familyOf(a) == custom || l.familyOf(a) == tuples {
			return l.Maybe()
		}
		return l.False
	}))
}

// classOperands lists the classes in the second argument of isinstance.
func (l *lowerer) classOperands(n *syntax.Node) []string {
	switch variable := l.unit.Variables[n.Text]; {
	case n.Kind == syntax.None:
		return []string{"types.NoneType"}
	case n.Kind == syntax.Ref && variable == nil:
		return []string{types.Unalias(n.Text)}
	case n.Kind == syntax.Ref && variable.Value != nil:
		return l.classOperands(variable.Value)
	case n.Kind == syntax.Tuple && !slices.ContainsFunc(n.Kids, func(kid *syntax.Node) bool { return kid.Kind == syntax.None }),
		n.Kind == syntax.Binary && n.Text == "|":
		var classes []string
		for _, kid := range n.Kids {
			classes = append(classes, l.classOperands(kid)...)
		}
		return classes
	}
	unsupported("`isinstance` of `%s`", n)
	return nil
}

func (l *lowerer) instanceOf(a symbolic.Atom, classes *syntax.Node) *logic.Term {
	if classes.Kind == syntax.None {
		unsupported("`isinstance` of None")
	}
	is := l.False
	for _, class := range l.classOperands(classes) {
		is = l.Or(is, l.instanceOfClass(a, class))
	}
	return is
}

func (l *lowerer) instanceOfClass(a symbolic.Atom, class string) *logic.Term {
	kinds, builtin := builtinClasses[class]
	defined := l.unit.Classes[class]
	switch {
	case class == "builtins.object":
		return l.True
	case isLibraryClass(class) && a.Kind() == types.Opaque:
		return l.Function("is "+class, logic.Bool, a.Term)
	case isLibraryClass(class) && a.Kind() != types.Static:
		return l.Maybe()
	case !builtin && !l.Types.IsException(class) && (defined == nil || defined.Flavor == program.Protocol || defined.Flavor == program.TypedDict),
		a.Kind() == types.Static:
		unsupported("`isinstance` of a `%s` and `%s`", a.Type, types.ShortName(class))
	case a.Kind() == types.Opaque && class == "types.NoneType":
		return l.sameAsOpaque(a, l.NoneValue()[0].Atom)
	case a.Kind() == types.Opaque:
		return l.Function("is "+class, logic.Bool, a.Term)
	case a.Type.Keyed:
		return l.Bool(class == "builtins.dict")
	case builtin && class == "builtins.bool" && a.Kind() == types.Int:
		return a.IsBool
	case builtin:
		return l.Or(l.Bool(slices.Contains(kinds, l.plain(a).Kind())), l.mayBeAnything(a))
	}
	t := l.instanceType(class)
	switch {
	case a.Kind() == types.Exception && l.Types.Derives(a.Type.Name, class):
		return l.True
	case a.Kind() == types.Exception && !a.Exact && !slices.Contains(l.Types.Family(a.Type.Name), class),
		l.familyOf(a) == tuples && a.Type.Name == "" && t.Kind == types.Tuple:
		return l.Maybe()
	case l.unit.Classes[a.Type.Name] == nil || defined == nil:
		return l.False
	}
	return l.Or(l.isInstance(a, class), l.mayBeAnything(a))
}

// mayBeAnything may hold of a value that fits a protocol from outside the verified sources.
func (l *lowerer) mayBeAnything(a symbolic.Atom) *logic.Term {
	if a.Kind() != types.Object || l.unit.Classes[a.Type.Name].Flavor != program.Protocol {
		return l.False
	}
	return l.And(l.hasClass(a, func(class string) bool { return class == a.Type.Name }), l.Maybe())
}

// reveal splits a value of unknown type by the classes that it is tested against, so that it can be used as one of them.
func (l *lowerer) reveal(v symbolic.Value, classes []string) symbolic.Value {
	for _, class := range classes {
		t, err := l.Types.Read(syntax.New(syntax.Ref, class))
		if err != nil || !isPlainData(t) && t.Kind != types.Object || t.Kind == types.Tuple {
			continue
		}
		v = l.Convert(v, func(a symbolic.Atom) symbolic.Value {
			if a.Kind() != types.Opaque || a.Type.Name != "" {
				return l.Just(a)
			}
			source := symbolic.Source{Name: l.NameFor("as " + class), Args: []*logic.Term{a.Term}, Birth: logic.Always}
			return l.Merge(l.instanceOfClass(a, class), l.Arbitrary(t, source), l.Just(a))
		})
	}
	return v
}

// isLibraryClass reports whether a symbol is a class without a model that isinstance can safely be asked about.
func isLibraryClass(symbol string) bool {
	switch strings.TrimPrefix(strings.TrimPrefix(symbol, "collections.abc."), "typing.") {
	case "Sequence", "Mapping", "Collection", "Iterable", "Iterator", "Callable", "Hashable", "Sized",
		"MutableSequence", "MutableMapping", "collections.deque", "builtins.type", "builtins.range", "builtins.slice",
		"datetime.date", "datetime.datetime", "datetime.time", "datetime.timedelta",
		"decimal.Decimal", "fractions.Fraction", "pathlib.Path", "os.PathLike", "re.Pattern", "uuid.UUID":
		return true
	}
	return false
}

func (l *lowerer) noteTested(v symbolic.Value, classes []string) {
	for _, c := range v {
		if c.Kind() == types.Opaque && c.Type.Name == "" {
			if l.tested == nil {
				l.tested = map[*logic.Term][]string{}
			}
			l.tested[c.Term] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(l.tested[c.Term], classes))))
		}
	}
}

// asTested narrows an item or a field that is read again after isinstance has tested it.
func (l *lowerer) asTested(v symbolic.Value) symbolic.Value {
	if len(l.tested) == 0 || len(v) != 1 || v[0].Kind() != types.Opaque {
		return v
	}
	if known := l.Narrow(l.reveal(v, l.tested[v[0].Term]), l.state.known); len(known) == 1 {
		return known
	}
	return v
}

// className is `type(x).__name__` or `x.__class__.__name__`, of which only the type is known.
func (l *lowerer) className(n *syntax.Node) symbolic.Value {
	class := n.Kids[0]
	switch {
	case calls(class, "builtins.type"):
		l.eachDo(l.positional(class, 1, 1)[0], l.requireKnown)
	case class.Kind == syntax.Attribute && class.Text == "__class__":
		l.eachDo(l.eval(class.Kids[0]), func(a symbolic.Atom) {
			if a.Kind() == types.Opaque || a.Kind() == types.Static {
				lacks("`.__class__`", a)
			}
		})
	default:
		return l.attribute(l.eval(class), n.Text)
	}
	return l.Arbitrary(types.StrType, l.NewSource("name"))
}
