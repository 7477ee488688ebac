package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

func (l *lowerer) modelOfCustom(a symbolic.Atom) model {
	if m := l.libraryObject(a); m != nil {
		return m
	}
	return lacking{l}
}

// plain is the int that a member of an IntEnum is. Any other atom is unchanged.
func (l *lowerer) plain(a symbolic.Atom) symbolic.Atom { return a }

// formatCustom is what str, repr or format give for an atom of the custom family: "s", "r" or "" with a spec.
func (l *lowerer) formatCustom(a symbolic.Atom, _ string, _ symbolic.Value) symbolic.Value {
	return lacks("formatting", a)
}
func (l *lowerer) isShape(*syntax.Node) symbolic.Value { return unsupported("is_valid") }
func (l *lowerer) with(*syntax.Node)                   { unsupported("with") }
func (l *lowerer) match(*syntax.Node)                  { unsupported("match") }
func (l *lowerer) checkBuilt([]symbolic.Value)         {}
func (l *lowerer) checkBuiltAtExit()                   {}
func (l *lowerer) checkPassable(fn *program.Function, values []symbolic.Value) {
	l.checkIntact(values, fn.Globals)
}
func (l *lowerer) checkCacheable(*program.Function, []symbolic.Value)    { unsupported("cache") }
func (l *lowerer) ownFields(*program.Function) []symbolic.Region         { return nil }
func (l *lowerer) allFields() []symbolic.Place                           { return nil }
func (l *lowerer) fieldsOf(*types.Type) []symbolic.Place                 { return nil }
func (l *lowerer) fieldRegions(symbolic.Value, string) []symbolic.Region { return nil }
func (l *lowerer) coerceInstance(symbolic.Atom, *types.Type) (symbolic.Value, *logic.Term) {
	return nil, l.False
}
func (l *lowerer) instanceType(class string) *types.Type {
	t, err := l.Types.Instance(class)
	if err != nil {
		unsupported("%v", err)
	}
	return t
}
func isValueClass(*program.Class) bool                                { return false }
func isInitializer(*program.Function) bool                            { return false }
func (l *lowerer) contracts(fn *program.Function) []*program.Function { return []*program.Function{fn} }
func (l *lowerer) isInterface(*program.Function) bool                 { return false }
func (l *lowerer) newException(class string, _ arguments) symbolic.Value {
	return l.Just(symbolic.Atom{Type: l.instanceType(class), Exact: true})
}
func (l *lowerer) receiverType(fn *program.Function, _ *syntax.Node) *types.Type {
	if fn.Owner != "" {
		unsupported("a method")
	}
	return nil
}
func (l *lowerer) receiver(*program.Function, *syntax.Node) (symbolic.Value, bool) { return nil, false }
func (l *lowerer) callSuper(_, _ *syntax.Node) symbolic.Value                      { return unsupported("super") }
func (l *lowerer) construct(symbolic.Atom, *syntax.Node) symbolic.Value {
	return unsupported("a class")
}
func (l *lowerer) checkClassInvariants(string)                       {}
func (l *lowerer) checkInheritedPreconditions()                      {}
func (l *lowerer) classInvariants() *logic.Term                      { return l.True }
func (l *lowerer) classInvariantsAtExit() *logic.Term                { return l.True }
func (l *lowerer) returnAnnotation(fn *program.Function) *types.Type { return l.annotation(fn.Returns) }
func (l *lowerer) objectFunction(string) builtin                     { return nil }
