package link

import (
	"maps"
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
)

// A Lineage is what the rest of the workspace decides about a class.
type Lineage struct {
	Flavor                                program.Flavor
	MRO, Subclasses                       []string
	Abstract, Frozen, ValidatesAssignment bool
	// HasInvariant says that the class or an ancestor has an invariant.
	HasInvariant bool
	// Inherited lists the attributes that its methods store and that an ancestor declares.
	Inherited []string
	// Rebound lists the attributes that may be assigned on the class itself.
	Rebound []string
	// Stored lists the attributes with a value in the class body that may be assigned on
	// an instance, and Deleted those that may be deleted from one.
	Stored, Deleted []string
	// Types has the types that may be stored in each attribute with no annotation.
	Types map[string][]storedType
	// Overrides and Overriders list related methods, by the name of its own method.
	Overrides, Overriders map[string][]string
	// Checked and Promising list its methods that inherit a contract, and a postcondition.
	Checked, Promising []string
	Problems           []program.Problem
}

// Lineages has the lineage of classes, by symbol.
type Lineages struct {
	Classes map[string]*Lineage
}

// Hierarchy has the lineages of the classes in each file.
type Hierarchy struct {
	Files map[string]*Lineages
	// Mixed lists the exception classes that have several bases.
	Mixed []string
	// Implemented is what ImplementedStep gives.
	Implemented []string
}

// LineagesStep takes a file's path.
var LineagesStep = Step[Lineages]{"lineages", func(w Workspace, path string) *Lineages {
	if lineages := HierarchyStep.Get(w, "").Files[path]; lineages != nil {
		return lineages
	}
	return &Lineages{}
}}

// MixedStep takes no key, and gives the exception classes that have several bases.
var MixedStep = Step[[]string]{"mixed", func(w Workspace, _ string) *[]string {
	return &HierarchyStep.Get(w, "").Mixed
}}

// maxAncestors bounds the resolution order of a class.
const maxAncestors = 100

// A family is every class of the workspace, while their lineages are worked out.
type family struct {
	members map[string]*relative
	// order has each class after its bases.
	order       []*relative
	implemented []string
}

type relative struct {
	*Outline
	lineage   *Lineage
	ancestors []*relative
	// descendants includes those of an exception, and the classes that fit a protocol.
	descendants []*relative
	protocols   []*relative
	fields      map[string]*program.Field
	// flaw is the first reason why the class itself has no model.
	flaw string
	// patched says that some code stores a method or descriptor to it.
	patched bool
}

// HierarchyStep takes no key.
var HierarchyStep = Step[Hierarchy]{"hierarchy", func(w Workspace, _ string) *Hierarchy {
	f := &family{members: map[string]*relative{}}
	var all []*relative
	for _, outlines := range OutlinesStep.each(w, *InUseStep.Get(w, "")) {
		for _, outline := range outlines.Classes {
			all = append(all, f.add(outline))
		}
	}
	for _, class := range all {
		f.place(class)
	}
	f.matchProtocols()
	for _, class := range f.order {
		class.relateMembers()
		for name, initial := range class.Initial {
			class.receive(Use{Kind: useStoreOnClass, Name: name, Type: initial})
		}
	}
	f.applyUses(UsesStep.each(w, w.Layout().Files))
	f.spreadFlaws()
	return f.hierarchy()
}}

func (f *family) add(outline *Outline) *relative {
	class := &relative{Outline: outline, fields: map[string]*program.Field{}}
	for i, field := range outline.Fields {
		class.fields[field.Name] = &outline.Fields[i]
	}
	if i := slices.IndexFunc(outline.Problems, keepsClassOut); i >= 0 {
		class.flaw = outline.Problems[i].Message
	}
	f.members[outline.ID] = class
	return class
}

func (c *relative) refuse(format string, args ...any) {
	problem := unsupported(nil, format, args...)
	if c.flaw == "" {
		c.flaw = problem.Message
		c.lineage.Problems = append(c.lineage.Problems, problem)
	}
}

// place works out a class's resolution order and flavor, after those of its bases.
func (f *family) place(class *relative) {
	if class.lineage != nil {
		return
	}
	class.lineage = &Lineage{MRO: []string{class.ID}, Types: map[string][]storedType{}, Overrides: map[string][]string{}, Overriders: map[string][]string{}}
	var orders [][]string
	var bases []string
	for _, symbol := range class.Bases {
		order := libraryOrder(symbol)
		if base := f.members[symbol]; base != nil {
			f.place(base)
			order = base.lineage.MRO
		} else if order == nil && !words(" builtins.object typing.Generic typing.Protocol ").has(symbol) {
			class.refuse("the base class `%s` has no model", symbol)
		}
		if len(order) > 0 {
			orders, bases = append(orders, order), append(bases, order[0])
		}
	}
	merged, consistent := linearize(append(orders, bases))
	if !consistent || slices.Contains(merged, class.ID) || len(merged) > maxAncestors {
		class.refuse("its bases have no consistent order, or it has more than %d ancestors", maxAncestors)
		merged = slices.DeleteFunc(bases, func(base string) bool { return base == class.ID })
	}
	class.lineage.MRO = append(class.lineage.MRO, merged...)
	for _, symbol := range merged {
		if ancestor := f.members[symbol]; ancestor != nil {
			class.ancestors = append(class.ancestors, ancestor)
			ancestor.descendants = append(ancestor.descendants, class)
		}
	}
	class.taste()
	f.order = append(f.order, class)
}

// libraryOrder gives the resolution order of a base class that has a model, or nil.
func libraryOrder(symbol string) (order []string) {
	if symbol == "enum.IntEnum" {
		return []string{symbol, "enum.Enum"}
	}
	if symbol == "enum.StrEnum" {
		return []string{symbol, "builtins.str", "enum.Enum"}
	}
	if words(" builtins.str builtins.int abc.ABC typing.NamedTuple typing.TypedDict enum.Enum pydantic.BaseModel ").has(symbol) {
		return []string{symbol}
	}
	name, builtin := strings.CutPrefix(symbol, "builtins.")
	for ; builtin && exceptionParent(name) != ""; name = exceptionParent(name) {
		order = append(order, "builtins."+name)
	}
	return order
}

// linearize is the merge of the C3 algorithm.
func linearize(orders [][]string) (merged []string, consistent bool) {
	for {
		orders = slices.DeleteFunc(orders, func(order []string) bool { return len(order) == 0 })
		if len(orders) == 0 {
			return merged, true
		}
		next := slices.IndexFunc(orders, func(candidate []string) bool {
			return !slices.ContainsFunc(orders, func(order []string) bool { return slices.Contains(order[1:], candidate[0]) })
		})
		if next < 0 {
			return nil, false
		}
		head := orders[next][0]
		merged = append(merged, head)
		for i, order := range orders {
			if order[0] == head {
				orders[i] = order[1:]
			}
		}
	}
}

// line gives a class and then its ancestors in the workspace.
func (c *relative) line() []*relative { return append([]*relative{c}, c.ancestors...) }

// provider gives the class whose member of that name an instance has, or nil.
func (c *relative) provider(name string) *relative {
	for _, class := range c.line() {
		if _, isMethod := class.Methods[name]; isMethod || class.fields[name] != nil {
			return class
		}
	}
	return nil
}

// memberNames lists the methods and attributes of a class and its ancestors.
func (c *relative) memberNames() (names []string) {
	for _, class := range c.line() {
		names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(class.Methods)), maps.Keys(class.fields))
	}
	return slices.DeleteFunc(sortedSet(names), isConstructor)
}

// matchProtocols makes each class that has all the members of a protocol its descendant.
func (f *family) matchProtocols() {
	for _, protocol := range f.order {
		if protocol.lineage.Flavor != program.Protocol {
			continue
		}
		members := protocol.memberNames()
		for _, class := range f.order {
			lacks := func(name string) bool { return class.provider(strings.TrimSuffix(name, ".setter")) == nil }
			if class != protocol && class.lineage.Flavor != program.Protocol && !class.Stub &&
				!slices.ContainsFunc(members, lacks) && !slices.Contains(class.ancestors, protocol) {
				protocol.descendants = append(protocol.descendants, class)
				class.protocols = append(class.protocols, protocol)
			}
		}
	}
}

// relateMembers finds which method stands in for which on a class's instances.
func (c *relative) relateMembers() {
	names := slices.Concat(sortedKeys(c.Methods), sortedKeys(c.fields))
	if len(c.Bases) > 1 || len(c.protocols) > 0 {
		names = c.memberNames() // a method of one base may stand in for that of another
	}
	for _, name := range names {
		first := c.provider(name)
		for _, other := range slices.Concat(c.ancestors, c.protocols) {
			if other != first && !isConstructor(name) {
				c.relate(name, first, other)
			}
		}
	}
}

func (c *relative) relate(name string, first, other *relative) {
	mine, isMethod := first.Members[name]
	theirs, overrides := other.Members[name]
	field := first.fields[name]
	switch {
	case isMethod && overrides:
		if mine.Role != theirs.Role {
			c.refuseMember(strings.TrimSuffix(name, ".setter"), "`%s` overrides a different kind of method", name)
		}
		first.lineage.Overrides[name] = append(first.lineage.Overrides[name], other.Methods[name])
		other.lineage.Overriders[name] = append(other.lineage.Overriders[name], first.Methods[name])
		if theirs.Checked {
			first.lineage.Checked = append(first.lineage.Checked, name)
		}
		if theirs.Promises {
			first.lineage.Promising = append(first.lineage.Promising, name)
		}
	case isMethod && other.fields[name] != nil:
		c.refuseAs(other, "the method `%s` stands in for an attribute", name)
	case !isMethod && !field.Annotated && field.Value == nil && (other.fields[name] != nil || other.Methods[name+".setter"] != ""):
		if !slices.Contains(c.protocols, other) && first == c {
			c.lineage.Inherited = append(c.lineage.Inherited, name)
		}
	case overrides && (theirs.Role != program.Getter || theirs.Checked || other.lineage.Flavor != program.Protocol):
		c.refuseAs(other, "the attribute `%s` stands in for a method", name)
	}
}

// refuseAs refuses a member of a class for what it does to an ancestor, or only the protocol that it happens to fit.
func (c *relative) refuseAs(other *relative, format string, name string) {
	if slices.Contains(c.protocols, other) {
		other.doubt("in `%s`, "+format, c.name(), name)
	} else {
		c.refuseMember(name, format, name)
	}
}

// doubt gives a class a problem that does not spread to its descendants.
func (c *relative) doubt(format string, args ...any) {
	if c.flaw == "" && !slices.ContainsFunc(c.lineage.Problems, keepsClassOut) {
		c.lineage.Problems = append(c.lineage.Problems, unsupported(nil, format, args...))
	}
}

func (c *relative) name() string {
	_, key := Split(c.ID)
	return key
}

// spreadFlaws passes each flaw down to descendants, and up to the classes through which instances may be used.
func (f *family) spreadFlaws() {
	for _, class := range f.order {
		for _, name := range sortedKeys(class.Holds) {
			if symbol := class.Holds[name]; f.members[symbol].mayMakeDescriptor() {
				class.refuseMember(name, "`%s` is an instance of `%s`, which may be a descriptor", name, symbol)
			}
		}
		class.refuseGenerated()
		class.doubtConcrete()
		f.doubtText(class)
		for _, ancestor := range class.ancestors {
			if ancestor.flaw != "" {
				class.refuse("its base `%s` has no model: %s", ancestor.name(), ancestor.flaw)
			}
		}
	}
	for _, class := range f.order {
		for _, above := range slices.Concat(class.ancestors, class.protocols) {
			if class.flaw != "" && above.matters() {
				above.doubt("its subclass `%s` has no model: %s", class.name(), class.flaw)
			}
		}
	}
}

// matters reports whether a subclass could change what a proof knows of the class. An
// exception class with no members has nothing to override.
func (c *relative) matters() bool {
	return c.lineage.Flavor != program.Exception || len(c.memberNames()) > 0
}

func (f *family) hierarchy() *Hierarchy {
	h := &Hierarchy{Files: map[string]*Lineages{}, Implemented: sortedSet(f.implemented)}
	for _, class := range f.order {
		l := class.lineage
		for _, descendant := range class.descendants {
			if class.matters() && !isSuperseded(descendant.name()) {
				l.Subclasses = append(l.Subclasses, descendant.ID)
			}
		}
		if l.Flavor == program.Exception && len(class.Bases) > 1 {
			h.Mixed = append(h.Mixed, class.ID)
		}
		for _, list := range []*[]string{&l.Subclasses, &l.Inherited, &l.Rebound, &l.Stored, &l.Deleted, &l.Checked, &l.Promising} {
			*list = sortedSet(*list)
		}
		for _, related := range []map[string][]string{l.Overrides, l.Overriders} {
			for name, symbols := range related {
				related[name] = sortedSet(symbols)
			}
		}
		file := fileOf(class.ID)
		if h.Files[file] == nil {
			h.Files[file] = &Lineages{Classes: map[string]*Lineage{}}
		}
		h.Files[file].Classes[class.ID] = l
	}
	slices.Sort(h.Mixed)
	return h
}
