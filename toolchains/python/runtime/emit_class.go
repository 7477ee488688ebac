package runtime

import (
	"maps"
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

func (e *emitter) defineClass(class *program.Class) {
	// Code may raise and catch a stub's exception without its module.
	if class.Stub && (class.Flavor != program.Exception || e.hunt || pure(e.dotted(class.ID))) {
		e.defineAs(class.ID, e.external(class.ID))
		return
	}
	if reason := e.classRefusal(class); reason != "" {
		e.defineAs(class.ID, e.refuse(reason))
		return
	}
	for _, subclass := range class.Subclasses {
		e.key(subclass)
	}
	s := e.scope(class.ID)
	s.params = []string{"self"}
	maker := e.Prefix + "_" + e.key(class.ID)
	statement := s.classStatement(class)
	e.output = append(e.output, def(maker, nil, block(statement, syntax.New(syntax.Return, "", name(statement.Text)))))
	if e.guards != nil {
		s.registerTwin(class, name(maker))
		return
	}
	fields := each(class.Fields, func(field program.Field) *node {
		return e.world("Field", text(field.Name), s.hint(field.Type), truth(field.Annotated), truth(e.varies(class, field)))
	})
	invariants := each(class.Invariants, func(invariant *node) *node { return s.clause(invariant, false) })
	e.register("add_class", class.ID, text(e.spelling(class.ID)), name(maker), tuple(fields...), tuple(invariants...), truth(class.Frozen))
}

// classRefusal says why instances might not behave as the unit describes them, or is "".
func (e *emitter) classRefusal(class *program.Class) string {
	problems := slices.Clone(class.Problems)
	if class.Flavor == program.Pydantic { // a decorated method may be a validator
		for _, member := range slices.Sorted(maps.Keys(class.Methods)) {
			if method := e.unit.Functions[class.Methods[member]]; method != nil {
				problems = append(problems, method.Problems...)
			}
		}
	}
	return cannotRun(class.ID, problems)
}

// varies reports whether a field is state of the instance, and not a constant of the class.
func (e *emitter) varies(class *program.Class, field program.Field) bool {
	record := class.Flavor == program.Dataclass || class.Flavor == program.Pydantic
	return field.Value == nil || e.onInstance[field.Name] || field.Annotated && (record || field.Name != strings.ToUpper(field.Name))
}

func (s scope) classStatement(class *program.Class) *node {
	body := []*node{assign(name("__qualname__"), text(shortName(class.ID)))}
	for _, member := range slices.Sorted(maps.Keys(class.Methods)) {
		if strings.HasSuffix(member, ".setter") {
			continue
		}
		keys := []*node{text(s.key(class.Methods[member]))}
		if setter, ok := class.Methods[member+".setter"]; ok {
			keys = append(keys, text(s.key(setter)))
		}
		body = append(body, assign(name(member), s.world("member", keys...)))
	}
	for _, field := range class.Fields {
		value := s.expression(field.Value)
		if field.Rebound && !s.onClass[field.Name] && s.guards == nil { // so a statement that replay skips may do it
			value = s.world("unknown", text(shortName(class.ID)+"."+field.Name))
		}
		if field.Annotated && field.Type != nil {
			body = append(body, syntax.New(syntax.AnnAssign, "", name(field.Name), s.fieldType(class, field), value))
		} else if value != nil {
			body = append(body, assign(name(field.Name), value))
		}
	}
	header := class.Header
	return syntax.New(syntax.ClassDef, header.Text, s.expression(header.Kids[0]), block(body...), s.expression(header.Kids[2]), nil)
}

func (s scope) fieldType(class *program.Class, field program.Field) *node {
	if class.Flavor != program.Pydantic {
		return s.world("hint", s.hint(field.Type))
	}
	// Pydantic validates by the type, so only a class that is still being made may be unknown.
	return s.typeExpression(field.Type, func(ref *node) bool {
		other := s.unit.Classes[ref.Text]
		return other != nil && other.Flavor == program.Pydantic && s.classRefusal(other) == ""
	})
}
