package link

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// memberProblem is a problem that keeps out only the uses of one member of a class.
func memberProblem(at *syntax.Node, member, format string, args ...any) program.Problem {
	problem := unsupported(at, format, args...)
	// Operators and statements call the other special methods without naming them.
	// No proof hashes an instance of an ordinary class, and finalizers are assumed to change nothing.
	if !isSpecial(member) || words(" __del__ __hash__ ").has(member) || isConstructor(member) {
		problem.Member = member
	}
	return problem
}

// refuseMember keeps out the uses of a member, or the whole class if they cannot be told apart.
func (c *relative) refuseMember(member, format string, args ...any) {
	problem := memberProblem(nil, member, format, args...)
	known := func(p program.Problem) bool { return p.Member == member }
	if problem.Member == "" {
		c.refuse("%s", problem.Message)
	} else if !slices.ContainsFunc(c.lineage.Problems, known) {
		c.lineage.Problems = append(c.lineage.Problems, problem)
	}
}

// refuseGenerated refuses a class whose generated code, or whose being constant, rests on a member in doubt.
func (c *relative) refuseGenerated() {
	l := c.lineage
	if !slices.ContainsFunc(c.line(), (*relative).isGenerated) {
		return
	}
	for _, class := range c.line() {
		for _, problem := range slices.Concat(class.Problems, class.lineage.Problems) {
			isField := func(owner *relative) bool { return owner.fields[problem.Member] != nil }
			spared := (l.Flavor == program.Dataclass || l.Flavor == program.Ordinary) && !slices.ContainsFunc(c.line(), isField)
			if problem.Member == program.AnyMethod {
				spared = (spared || l.Flavor == program.Pydantic && !l.ValidatesAssignment) && !c.hasFrozenAncestor()
			}
			if problem.Member != "" && !spared {
				c.refuse("%s", problem.Message)
			}
		}
	}
}

// doubtConcrete keeps out calls of a class that a member with no model may make abstract.
func (c *relative) doubtConcrete() {
	name := c.abstractMember(func(owner *relative, name string) bool {
		return owner.Members[name].Wrapped || owner.fields[name] != nil &&
			slices.ContainsFunc(slices.Concat(owner.Problems, owner.lineage.Problems), func(p program.Problem) bool { return p.Member == name })
	})
	if name != "" {
		c.refuseMember(program.Instantiation, "`%s` may be abstract", name)
	}
}

// doubtText tells the bases that do not list an exception class if it formats itself.
func (f *family) doubtText(c *relative) {
	defines := func(name string) bool { return c.provider(name) != nil }
	if c.lineage.Flavor != program.Exception || !slices.ContainsFunc([]string{"__str__", "__repr__", "__format__"}, defines) {
		return
	}
	for _, symbol := range c.lineage.MRO {
		if base := f.members[symbol]; base == nil {
			f.implemented = append(f.implemented, symbol)
		} else if !base.matters() {
			base.refuseMember(program.SubclassText, "its subclass `%s` formats itself", c.name())
		}
	}
}

func (c *relative) isGenerated() bool {
	return c.lineage.Flavor != program.Ordinary && c.lineage.Flavor != program.Exception && c.lineage.Flavor != program.Protocol
}

func (c *relative) hasFrozenAncestor() bool {
	return slices.ContainsFunc(c.line(), func(class *relative) bool { return class.lineage.Frozen })
}

// mayMakeDescriptor reports whether a call of the class, which may be nil, may give a descriptor.
func (c *relative) mayMakeDescriptor() bool {
	return c == nil || slices.ContainsFunc(c.line(), func(class *relative) bool { return class.flaw != "" })
}

// holdsForeignCode reports whether a member of the class may be a descriptor, or a function from outside
// its statement. That is handed the class or an instance by way of a parameter of unknown type.
func (c *relative) holdsForeignCode(f *family) bool {
	for _, held := range c.Holds {
		if f.members[held].mayMakeDescriptor() {
			return true
		}
	}
	return c.patched || slices.ContainsFunc(c.Problems, func(p program.Problem) bool { return c.fields[p.Member] != nil })
}

func keepsClassOut(p program.Problem) bool { return !p.Invalid && p.Member == "" }
