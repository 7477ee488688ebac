package link

import (
	"maps"
	"slices"

	"axbuild/toolchains/python/program"
)

// taste decides a class's flavor and what goes with it.
func (c *relative) taste() {
	l := c.lineage
	var flavors []program.Flavor
	for _, root := range [...]struct {
		symbol string
		flavor program.Flavor
	}{
		{"builtins.BaseException", program.Exception}, {"typing.NamedTuple", program.NamedTuple},
		{"typing.TypedDict", program.TypedDict}, {"enum.Enum", program.Enum}, {"pydantic.BaseModel", program.Pydantic},
	} {
		if slices.Contains(l.MRO, root.symbol) {
			flavors = append(flavors, root.flavor)
		}
	}
	if slices.Contains(c.Bases, "typing.Protocol") {
		flavors = append(flavors, program.Protocol)
	}
	if c.Decorated {
		flavors = append(flavors, program.Dataclass)
	}
	if len(flavors) > 1 {
		c.refuse("it mixes two kinds of class, such as a dataclass and an exception")
	}
	if len(flavors) > 0 {
		l.Flavor = flavors[0]
	}
	_, constructs := c.Methods["__init__"]
	switch {
	case l.Flavor == program.Enum && constructs:
		c.refuse("`__init__` of an enum has no model")
	case slices.Contains(l.MRO, "enum.IntEnum"):
		l.Flavor = program.IntEnum
	case l.Flavor != program.Enum && (slices.Contains(l.MRO, "builtins.str") || slices.Contains(l.MRO, "builtins.int")):
		c.refuse("a subclass of str or int has no model")
	}
	l.Abstract = c.isAbstract()
	c.configure()
}

// isAbstract reports whether calling the class raises.
func (c *relative) isAbstract() bool {
	return c.isProtocol() || c.abstractMember(func(owner *relative, name string) bool { return owner.Members[name].Abstract }) != ""
}

func (c *relative) isProtocol() bool { return c.lineage.Flavor == program.Protocol }

// abstractMember names a member that passes a test and that nothing overrides, if the class can be abstract at all.
func (c *relative) abstractMember(test func(owner *relative, name string) bool) string {
	if !slices.Contains(c.lineage.MRO, "abc.ABC") && !slices.ContainsFunc(c.line(), (*relative).isProtocol) {
		return ""
	}
	for _, name := range append(c.memberNames(), "__init__", "__post_init__") {
		// Only the class bodies count: an attribute that is stored on instances implements nothing.
		at := slices.IndexFunc(c.line(), func(class *relative) bool {
			return class.Methods[name] != "" || class.fields[name] != nil && class.fields[name].Value != nil
		})
		if at >= 0 && test(c.line()[at], name) {
			return name
		}
	}
	return ""
}

// configure applies the settings of a class and its ancestors.
func (c *relative) configure() {
	l := c.lineage
	settings := map[string]bool{}
	for _, class := range slices.Backward(c.line()) {
		maps.Copy(settings, class.Settings)
		l.HasInvariant = l.HasInvariant || len(class.Invariants) > 0
		if l.Flavor == program.Pydantic && len(class.NotPydantic) > 0 {
			c.refuse("%s", class.NotPydantic[0].Message)
		}
	}
	l.Frozen = settings["frozen"] && (l.Flavor == program.Pydantic || c.Decorated)
	l.ValidatesAssignment = settings["validate_assignment"] && l.Flavor == program.Pydantic
	if settings["frozen"] && !l.Frozen && slices.ContainsFunc(c.ancestors, func(a *relative) bool { return a.Decorated }) {
		c.refuse("a subclass of a frozen dataclass must be a dataclass too")
	}
}
