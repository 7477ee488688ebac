package lower

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

func dataclassOption(class *program.Class, name string, otherwise bool) bool {
	for _, decorator := range class.Header.Kids[2].Kids {
		if types.Head(decorator) == "dataclasses.dataclass" {
			return types.Option(decorator, name, otherwise)
		}
	}
	return otherwise
}

// A slot is a field that a generated constructor sets.
type slot struct {
	types.Field
	// initial and factory are the default, or what makes it; both are nil in a required field.
	initial, factory *syntax.Node
	isParameter      bool
	keywordOnly      bool
}

func (s slot) optional() bool { return s.initial != nil || s.factory != nil }

// slots lists the declared fields of a dataclass, a named tuple or a Pydantic model.
func (l *lowerer) slots(class string) []slot {
	var all []slot
	for _, f := range l.Types.Fields(class) {
		if !f.Declared() {
			continue
		}
		s := slot{Field: f, initial: f.Value, isParameter: true, keywordOnly: dataclassOption(f.Typed, "kw_only", false)}
		if f.Value != nil && f.Valued != f.Typed && (f.Typed.Flavor != program.Dataclass || l.Types.Derives(f.Valued.ID, f.Typed.ID) || f.Value.Kind == syntax.Call) {
			unsupported("the field `%s`, whose default and annotation are in different classes", f.Name)
		}
		switch types.Head(f.Value) {
		case "dataclasses.field":
			l.readFieldCall(&s)
		case pydanticField:
			s.initial, s.factory = modelDefault(f.Value)
		}
		all = append(all, s)
	}
	order := l.declarations(class)
	slices.SortStableFunc(all, func(x, y slot) int { return slices.Index(order, x.Name) - slices.Index(order, y.Name) })
	return all
}

// declarations lists the names that the dataclasses among a class's ancestors annotate, in the order of its constructor.
func (l *lowerer) declarations(class string) (names []string) {
	ancestry, forks := l.Types.Ancestry(class), false
	for i := 1; i < len(ancestry); i++ {
		forks = forks || !l.Types.Derives(ancestry[i-1].ID, ancestry[i].ID)
	}
	for _, owner := range slices.Backward(ancestry) {
		for _, f := range owner.Fields {
			switch again, declares := slices.Contains(names, f.Name), owner.Flavor == program.Dataclass; {
			case !f.Annotated:
			case again && (forks || !declares) && ancestry[0].Flavor == program.Dataclass && owner != ancestry[0]:
				unsupported("the field `%s`, which several bases of `%s` annotate", f.Name, types.ShortName(class))
			case declares && !again:
				names = append(names, f.Name)
			}
		}
	}
	return names
}

func (l *lowerer) readFieldCall(s *slot) {
	call := s.Value
	for _, arg := range call.Kids[1:] {
		isSwitch := arg.Kind == syntax.Keyword && (arg.Kids[0].Kind == syntax.True || arg.Kids[0].Kind == syntax.False)
		if !isSwitch && (arg.Kind != syntax.Keyword || !slices.Contains(strings.Fields("default default_factory metadata"), arg.Text)) {
			unsupported("`field` with these arguments")
		}
	}
	s.initial, s.factory = types.Keyword(call, "default"), types.Keyword(call, "default_factory")
	s.isParameter, s.keywordOnly = types.Option(call, "init", true), types.Option(call, "kw_only", s.keywordOnly)
}

// slotDefault is the value of a field that a constructor was not given.
func (l *lowerer) slotDefault(s slot) symbolic.Value {
	if s.factory == nil {
		f := s.Field
		f.Value, f.Rebound = s.initial, false
		return l.classAttribute(f)
	}
	made := syntax.New(syntax.Call, "", s.factory)
	if s.factory.Kind == syntax.Lambda && len(s.factory.Kids[0].Kids) == 0 {
		made = s.factory.Kids[1]
	}
	return l.inFrame(frame{symbol: s.Valued.ID}, func() (v symbolic.Value) {
		l.pointAt(s.factory, func() { v = l.eval(made) })
		return v
	})
}

// bindSlots matches arguments to a generated constructor, and returns a value for each slot; nil for one that stays unset.
func (l *lowerer) bindSlots(slots []slot, args arguments) []symbolic.Value {
	var params, keywordOnly []*syntax.Node
	for _, s := range slots {
		param := syntax.New(syntax.PlainParam, s.Name, nil, nil)
		if s.optional() {
			param.Kids[1] = s.Value
		}
		switch {
		case !s.isParameter:
		case s.keywordOnly:
			param.Kind, keywordOnly = syntax.KeywordParam, append(keywordOnly, param)
		default:
			params = append(params, param)
		}
	}
	params = append(params, keywordOnly...)
	given, misfit := l.bind(params, args, func(*syntax.Node) symbolic.Value { return nil })
	if misfit != "" {
		l.raise("TypeError", misfit)
	}
	values := make([]symbolic.Value, len(slots))
	for i, s := range slots {
		if l.dead() {
			break
		}
		if at := slices.IndexFunc(params, func(p *syntax.Node) bool { return p.Text == s.Name }); at >= 0 {
			values[i] = given[at]
		}
		if values[i] == nil && s.optional() {
			values[i] = l.slotDefault(s)
		}
	}
	return values
}

// initializeDataclass is the __init__ that @dataclass generates for a class.
func (l *lowerer) initializeDataclass(self symbolic.Atom, class *program.Class, args arguments) {
	slots := l.slots(class.ID)
	for i, v := range l.bindSlots(slots, args) {
		if v != nil {
			l.initializeField(self, slots[i].Name, v)
		}
	}
	if l.hasMethod(class.ID, "__post_init__") {
		l.special(self, "__post_init__", arguments{}, l.stop)
	}
}

// initializeField stores to a field as object.__setattr__ does, past any freezing.
func (l *lowerer) initializeField(self symbolic.Atom, name string, v symbolic.Value) {
	l.byMember(self, name, func(class string, found member) symbolic.Value {
		if found.field == nil {
			unsupported("a store to `%s`, which is no field of `%s`", name, types.ShortName(class))
		}
		l.refuseWithoutSlot(class, *found.field)
		l.writeField(self, *found.field, v)
		return nil
	})
}

// refuseWithoutSlot refuses a store for which a dataclass with slots may have no room.
func (l *lowerer) refuseWithoutSlot(class string, f types.Field) {
	if !f.Declared() && dataclassOption(l.unit.Classes[class], "slots", false) {
		unsupported("a store to `%s`, which is not among the slots of `%s`", f.Name, types.ShortName(class))
	}
}

// unsetLaterFields makes an object what __post_init__ gets: one that has only what the generated __init__ sets.
func (l *lowerer) unsetLaterFields(self symbolic.Atom) {
	for _, class := range l.classesOf(self) {
		slots := l.slots(class)
		for _, f := range l.Types.Fields(class) {
			set := f.Value != nil && !f.Declared() || slices.ContainsFunc(slots, func(s slot) bool { return s.Name == f.Name && (s.isParameter || s.optional()) })
			if place, err := l.FieldPlace(f); err == nil && !set {
				v := l.Merge(l.Maybe(), l.UnboundValue(), l.Read(l.state.heap, place, self.Term).Value)
				l.state.heap = l.Store(l.state.heap, place, self.Term, symbolic.Contents{Value: v})
			}
		}
	}
	l.building = append(slices.Clip(l.building), &construction{Atom: self})
}

// replace is dataclasses.replace.
func (l *lowerer) replace(call *syntax.Node) symbolic.Value {
	args := l.arguments(call)
	if len(args.positional) != 1 || args.rest != nil {
		unsupported("`replace` with these arguments")
	}
	return l.each(args.positional[0], func(a symbolic.Atom) symbolic.Value {
		return dispatch(l, a, func(class string) string { return class }, func(class string) symbolic.Value {
			if a.Kind() != types.Object || l.unit.Classes[class].Flavor != program.Dataclass {
				return lacks("`replace`", a)
			}
			changes := arguments{keywords: slices.Clone(args.keywords)}
			for _, s := range l.slots(class) {
				switch changed := slices.ContainsFunc(args.keywords, func(b Binding) bool { return b.Name == s.Name }); {
				case changed && !s.isParameter:
					unsupported("`replace` of a field that is not a parameter")
				case !changed && s.isParameter:
					changes.keywords = append(changes.keywords, Binding{s.Name, l.attribute(l.Just(a), s.Name)})
				}
			}
			return l.construct(class, changes)
		})
	})
}
