package link

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/types"
)

// patches is what the workspace does to classes through values that linking does not follow.
type patches struct {
	passed  map[string]bool
	stores  []Use
	derives bool
	// implements holds the uses of the kind useImplement.
	implements []Use
	// charged says that some helper stores by a computed name, and unseen that it may be called by way of a computed module.
	charged, unseen bool
	// localMembers holds the names that classes inside functions define.
	localMembers map[string]bool
}

// applyUses accounts for what code does to classes after their statements have run.
func (f *family) applyUses(uses []*Uses) {
	p := &patches{passed: map[string]bool{}, localMembers: map[string]bool{}}
	seen := map[Use]bool{}
	for _, file := range uses {
		for _, use := range file.List {
			if !seen[use] {
				seen[use] = true
				f.applyUse(use, p)
			}
		}
	}
	for _, use := range p.implements {
		if use.Depth != ifDerived || p.derives {
			f.implemented = append(f.implemented, use.Name)
		}
	}
	if isCollection(func(name string) bool { return p.localMembers[name] }) || slices.ContainsFunc(f.order, func(c *relative) bool {
		return isCollection(func(name string) bool { return c.provider(name) != nil })
	}) {
		f.implemented = append(f.implemented, string(types.Collection))
	}
	if p.charged && p.unseen {
		p.stores = append(p.stores, Use{Kind: useStore, Name: anything})
	}
	attributes := map[string][]*relative{}
	for _, class := range f.order {
		for name := range class.fields {
			attributes[name], attributes[anything] = append(attributes[name], class), append(attributes[anything], class)
		}
	}
	attributes[anything] = slices.Compact(attributes[anything])
	stored := map[string]Use{}
	for _, use := range p.stores {
		for _, class := range attributes[use.Name] {
			class.receiveOwn(use)
		}
		if earlier, again := stored[use.Name]; again {
			use.Code, use.Depth = use.Code || earlier.Code, min(use.Depth, earlier.Depth)
		}
		stored[use.Name] = use
	}
	for _, class := range f.order {
		class.applyUnknown(f, p, stored, attributes)
	}
}

func (f *family) applyUse(use Use, p *patches) {
	classes := f.order
	if class := f.members[use.Owner]; class != nil {
		classes = append([]*relative{class}, class.descendants...)
	} else if use.Owner != anything {
		classes = nil
	}
	switch use.Kind {
	case useExpose:
		p.unseen = p.unseen || use.Owner == anything
	case useStore:
		if use.Depth == charged {
			p.charged = true
		} else {
			p.stores = append(p.stores, use)
		}
	case usePassClass:
		p.passed[use.Owner] = true
	case useImplement:
		p.implements = append(p.implements, use)
	case useLocalMethod:
		p.localMembers[use.Name] = true
	case useSubclass, useRegister:
		if use.Owner == anything {
			p.derives = true
		} else if len(classes) > 0 && (use.Kind == useSubclass || slices.Contains(classes[0].lineage.MRO, "abc.ABC")) {
			classes[0].hasUnreadableSubclass()
		}
	case useStoreOnClass:
		use.Code = use.Code || use.Instance != "" && f.members[use.Instance].mayMakeDescriptor()
		for _, class := range classes {
			if inner := f.members[class.ID+"."+use.Name]; inner != nil {
				inner.refuse("it is replaced on the class that holds it")
			}
			if use.Owner != anything || use.Name == anything || isSpecial(use.Name) || class.provider(use.Name) != nil {
				class.storeOnClass(use)
				class.receive(use)
			}
		}
	case useStoreOnInstance:
		for _, class := range classes {
			class.receive(use)
			class.storeOnInstance(use.Name)
		}
		if use.Depth == constructed && (len(classes) == 0 || classes[0].mayMakeDescriptor()) {
			// The call may have given something other than an instance.
			use.Kind, use.Owner, use.Depth = useStore, "", 0
			p.stores = append(p.stores, use)
		}
	default:
	}
}

// receive notes a store to an attribute of the class, which it or any ancestor may declare.
func (c *relative) receive(use Use) {
	for _, class := range c.line() {
		class.receiveOwn(use)
	}
}

func (c *relative) receiveOwn(use Use) {
	names, l := []string{use.Name}, c.lineage
	if use.Name == anything {
		// A deletion of any name from anything would leave no field in the workspace that can be read.
		if names = sortedKeys(c.fields); use.Type != deletes || use.Kind == useStore {
			use.Type = notEvident
		}
	}
	for _, name := range names {
		field := c.fields[name]
		if field == nil {
			continue
		}
		if field.Value != nil && use.Kind != useStoreOnClass {
			l.Stored = append(l.Stored, name)
		}
		if use.Type == deletes {
			l.Deleted = append(l.Deleted, name)
		}
		if field.Type == nil && use.Type != keepsType {
			l.Types[name] = withType(l.Types[name], use.Type)
		}
	}
}

func (c *relative) hasUnreadableSubclass() {
	for _, class := range slices.Concat(c.line(), c.protocols) {
		if class.matters() && class.lineage.Flavor != program.Enum && class.lineage.Flavor != program.IntEnum {
			class.doubt("it may have a subclass that is made inside a function, or that cannot be read")
		}
	}
}

func (c *relative) isPlainMethod(name string) bool {
	provider := c.provider(name)
	return provider != nil && provider.Methods[name] != "" && provider.Members[name].Role != program.Getter
}

func (c *relative) storeOnInstance(name string) {
	switch {
	case name == "__class__", name == "__dict__":
		c.refuse("`%s` of its instances may be replaced", name)
	case name == anything:
		c.refuseMember(program.AnyMethod, "a store by a computed name may replace a method of its instances")
	case c.isPlainMethod(name):
		c.refuseMember(name, "`%s` may be replaced on an instance", name)
	}
}

func (c *relative) storeOnClass(use Use) {
	provider := c.provider(use.Name)
	switch {
	case use.Name == anything:
		c.refuse("its attributes are assigned by a computed name")
	case use.Name == "__doc__" || use.Name == "__module__":
	case use.Code, isSpecial(use.Name), provider != nil && provider.Methods[use.Name] != "":
		c.patched = true
		c.refuseMember(use.Name, "`%s` is replaced on the class", use.Name)
	case provider != nil:
		provider.lineage.Rebound = append(provider.lineage.Rebound, use.Name)
	default:
		c.lineage.Rebound = append(c.lineage.Rebound, use.Name)
	}
}

// applyUnknown accounts for stores to things of unknown type, which may be the class or its instances.
func (c *relative) applyUnknown(f *family, p *patches, stored map[string]Use, attributes map[string][]*relative) {
	lent := slices.ContainsFunc(c.line(), func(class *relative) bool { return class.holdsForeignCode(f) })
	passed := lent || slices.ContainsFunc(c.line(), func(class *relative) bool { return p.passed[class.ID] })
	for _, name := range append(c.memberNames(), "__init__", "__post_init__", "__eq__", "__bool__", "__getattribute__", "__setattr__") {
		use, isStored := stored[name]
		// A store to a name that some class has as an attribute is taken to be one to that attribute.
		likely := use.Code || len(attributes[name]) == 0
		provider := c.provider(name)
		switch {
		case !isStored:
		case likely && c.isPlainMethod(name) && !isSpecial(name):
			c.storeOnInstance(name)
		case use.Depth == notOnClass, !passed && !p.passed[anything]:
		case likely, provider != nil && provider.fields[name] != nil && provider.fields[name].Value != nil:
			c.storeOnClass(use)
		}
	}
	if use, dynamic := stored[anything]; dynamic && passed && use.Depth != notOnClass {
		c.storeOnClass(use)
	} else if dynamic && lent {
		c.storeOnInstance(anything)
	}
	undefined := func(name string) bool { return !p.localMembers[name] }
	if p.derives && passed || c.lineage.Flavor == program.Protocol && len(p.localMembers) > 0 && !slices.ContainsFunc(sortedKeys(c.Methods), undefined) {
		c.hasUnreadableSubclass()
	}
}
