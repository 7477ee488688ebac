package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A construction is an object whose constructor is running, so that its fields may be unset.
type construction struct {
	symbolic.Atom
	// shared says that it has been stored or handed on.
	shared bool
}

func isInitializer(fn *program.Function) bool { return fn.Owner != "" && methodName(fn) == "__init__" }

func isConstructor(fn *program.Function) bool {
	return isInitializer(fn) || fn.Owner != "" && methodName(fn) == "__post_init__"
}

// isValueClass reports whether the instances of a class are plain values.
func isValueClass(class *program.Class) bool {
	return isFrozenRecord(class) || class.Flavor == program.Enum || class.Flavor == program.IntEnum || class.Flavor == program.NamedTuple && len(class.Methods) == 0 ||
		class.Flavor == program.Exception && len(class.Methods) == 0
}

// isFrozenRecord reports whether a class is a frozen dataclass whose construction runs no code of the user's.
func isFrozenRecord(class *program.Class) bool {
	return class.Flavor == program.Dataclass && class.Frozen && len(class.MRO) == 1 &&
		class.Methods["__init__"] == "" && class.Methods["__post_init__"] == "" &&
		!slices.ContainsFunc(class.Fields, func(f program.Field) bool { return contains(f.Value, syntax.Call) || !f.Annotated })
}

// construct calls a class of the unit.
func (l *lowerer) construct(symbol string, args arguments) symbolic.Value {
	class, t := l.unit.Classes[symbol], l.instanceType(symbol)
	switch class.Flavor {
	case program.Enum, program.IntEnum:
		return l.memberByValue(t, args)
	case program.NamedTuple:
		return l.newNamedTuple(t, args)
	case program.TypedDict:
		return l.newTypedDict(t, args)
	case program.Protocol:
		return unsupported("a call of the protocol `%s`", t)
	}
	if l.initializerIn(l.Types.Ancestry(symbol)) == "" && class.Flavor != program.Exception {
		l.refuseStub(symbolic.Atom{Type: t, Exact: true}, "__init__")
	}
	if class.Abstract {
		return unsupported("a call of the abstract class `%s`", t)
	}
	l.refuseDoubted([]*program.Class{class}, program.Instantiation)
	self := l.beginConstruction(symbolic.Atom{Type: t, Exact: true})
	if class.Flavor == program.Pydantic {
		l.initializeModel(self, args)
	} else {
		l.initialize(self, l.initializerIn(l.Types.Ancestry(symbol)), args)
	}
	l.checkBuilt(self)
	l.building = l.building[:len(l.building)-1]
	if !l.inClause {
		l.checkInvariantsOf(l.Just(self), l.Types.Ancestry(symbol), "after construction")
	}
	return l.Just(self)
}

// beginConstruction allocates an instance, which has only what its class gives it.
func (l *lowerer) beginConstruction(self symbolic.Atom) symbolic.Atom {
	self.Term = l.newReference()
	if l.importing {
		l.made = append(l.made, self)
	}
	classes := l.classesOf(self)
	if !self.Type.Keyed {
		l.Attach(self.Term, l.ClassAmong(self.Term, classes))
	}
	for _, place := range l.fieldsOf(self.Type) {
		v := l.UnboundValue()
		f, ok := l.Types.Field(self.Type.Name, place.Field)
		switch {
		case len(classes) > 1:
			// The constructor of a subclass may have run in part.
			v = l.Arbitrary(place.Type, symbolic.Source{Name: l.NewName(place.Field), Birth: symbolic.Until(0)})
			if !ok || f.Value == nil {
				v = l.Merge(l.Maybe(), l.UnboundValue(), v)
			}
		case l.doubt(l.Types.Ancestry(self.Type.Name), place.Field) != "":
			v = l.Arbitrary(place.Type, l.NewSource(place.Field))
		case ok && f.Value != nil && !f.Declared() && l.placeOf(f).Key() == place.Key():
			v = l.as(l.classAttribute(f), place.Type, "the value of `"+f.Name+"`")
		case ok && f.Value != nil && types.Head(f.Value) != "dataclasses.field" && f.Typed.Flavor == program.Dataclass && !l.generatedFor(self):
			v = l.as(l.classAttribute(f), l.placeOf(f).Type, "the value of `"+f.Name+"`")
		}
		l.state.heap = l.Store(l.state.heap, place, self.Term, symbolic.Contents{Value: v})
	}
	l.building = append(slices.Clip(l.building), &construction{Atom: self})
	return self
}

// generatedFor reports whether an object gets a dataclass's own __init__, which sets each field that has a default.
func (l *lowerer) generatedFor(self symbolic.Atom) bool {
	return self.Exact && l.initializerIn(l.Types.Ancestry(self.Type.Name)) == self.Type.Name
}

// initializerIn is the first __init__ along a resolution order: a method, a dataclass that has one generated, or nothing.
func (l *lowerer) initializerIn(ancestry []*program.Class) string {
	for _, class := range ancestry {
		if symbol, ok := class.Methods["__init__"]; ok {
			return symbol
		}
		if class.Flavor == program.Dataclass && dataclassOption(class, "init", true) {
			return class.ID
		}
	}
	return ""
}

func (l *lowerer) initialize(self symbolic.Atom, initializer string, args arguments) {
	l.refuseDoubtedOn(self, "__init__", "__post_init__")
	switch {
	case l.unit.Classes[initializer] != nil:
		l.initializeDataclass(self, l.unit.Classes[initializer], args)
	case initializer != "":
		l.eachDo(l.callMethod(self, l.ownBody(l.function(initializer)), args), func(result symbolic.Atom) {
			if result.Kind() != types.None {
				l.raise("TypeError", "`__init__` returns a value")
			}
		})
	case self.Kind() == types.Exception:
		l.initializeException(self, args)
	case len(args.positional)+len(args.keywords) > 0 || args.rest != nil:
		l.within(l.Bool(args.rest == nil), "a starred argument for `object`")
		l.raise("TypeError", "`"+self.Type.String()+"` takes no arguments")
	}
}

// isSet says of an instance of a class that the fields which an ancestor has are set.
func (l *lowerer) isSet(a symbolic.Atom, class, ancestor string) *logic.Term {
	set := l.True
	for _, f := range l.Types.Fields(class) {
		_, inherited := l.Types.Field(ancestor, f.Name)
		place, err := l.FieldPlace(f)
		if err != nil || !inherited || f.Shared || l.hasMethod(class, f.Name) || slices.Contains(place.Type.Members(), types.UnboundType) {
			continue
		}
		set = l.And(set, l.Not(l.IsUnbound(l.Read(l.state.heap, place, a.Term).Value)))
	}
	return set
}

// checkBuilt checks that an object under construction has all its fields, as any other code takes for granted.
func (l *lowerer) checkBuilt(a symbolic.Atom) {
	for _, c := range l.building {
		same := l.Eq(a.Term, c.Term)
		if same == l.False {
			continue
		}
		c.shared = true
		for _, class := range l.classesOf(c.Atom) {
			is := l.hasClass(c.Atom, func(own string) bool { return own == class })
			l.check(l.Implies(l.And(same, is), l.isSet(c.Atom, class, class)), program.KindType, "a field of `%s` may not have been set yet", types.ShortName(class))
		}
	}
}

// checkUnshared checks the receiver of a constructor that is known by its summary, which takes the object to be new.
func (l *lowerer) checkUnshared(fn *program.Function, self symbolic.Value) {
	if !slices.ContainsFunc(l.building, func(c *construction) bool {
		return len(self) == 1 && c.Term == self[0].Term && (!c.shared || !isInitializer(fn))
	}) {
		unsupported("a call of `%s` on an object that is already in use", types.ShortName(fn.ID))
	}
}

// receiver is the self of a target that is a constructor. A counterexample gives none for __init__.
func (l *lowerer) receiver(fn *program.Function, param *syntax.Node, arbitrary symbolic.Value) (v symbolic.Value, input bool) {
	switch {
	case l.receiverType(fn, param) == nil:
		return arbitrary, true
	case isInitializer(fn):
		return l.Just(l.beginConstruction(symbolic.Atom{Type: l.instanceType(fn.Owner)})), false
	case isConstructor(fn):
		l.unsetLaterFields(arbitrary[0].Atom)
	}
	return arbitrary, fn.Role != program.ClassMethod
}

// newException calls an exception class.
func (l *lowerer) newException(class string, args arguments) symbolic.Value {
	if l.unit.Classes[class] != nil {
		if initializer := l.initializerIn(l.Types.Ancestry(class)); initializer != "" {
			// BaseException keeps the arguments whatever __init__ does with them.
			l.refuseCustomArguments(args)
		}
		return l.construct(class, args)
	}
	a := symbolic.Atom{Type: l.instanceType(class), Term: l.newReference(), Exact: true}
	l.initializeException(a, args)
	// OSError(errno, text) makes the subclass for that number.
	a.Exact = a.Type.Name != "builtins.OSError" || len(args.positional) < 2
	return l.Just(a)
}

// initializeException is the __init__ of a built-in exception class.
func (l *lowerer) initializeException(self symbolic.Atom, args arguments) {
	derives := func(classes ...string) bool {
		return slices.ContainsFunc(classes, func(class string) bool { return l.Types.Derives(self.Type.Name, class) })
	}
	if len(args.keywords) > 0 || args.rest != nil || derives("builtins.SyntaxError", "builtins.OSError") && len(args.positional) > 2 ||
		derives("builtins.SyntaxError") && len(args.positional) > 1 ||
		derives("builtins.UnicodeDecodeError", "builtins.UnicodeEncodeError", "builtins.UnicodeTranslateError", types.ValidationError) {
		unsupported("`%s` with these arguments", self.Type)
	}
	l.refuseCustomArguments(args)
}

// refuseCustomArguments keeps objects that format themselves out of exceptions, which are taken to be safe to format.
func (l *lowerer) refuseCustomArguments(args arguments) {
	for _, arg := range args.positional {
		if t := symbolic.TypeOf(arg); t.Kind != types.Str {
			l.refuseCustomText(types.New(types.Tuple, "", t))
		}
	}
}

// exceptionModel is the model of an exception as a value.
type exceptionModel struct{ instanceModel }

func (m exceptionModel) setAttribute(a symbolic.Atom, name string, v symbolic.Value) {
	m.l.storeAttribute(a, name, v)
}

func (m exceptionModel) truth(a symbolic.Atom) *logic.Term {
	if m.l.defines(a, "__bool__") || m.l.defines(a, "__len__") {
		return m.lacking.truth(a)
	}
	if !a.Exact && len(m.l.classesOf(a)) == 1 {
		return m.l.Maybe() // a subclass that is not listed may have a length
	}
	return m.l.True
}
