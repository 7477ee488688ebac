package link

import (
	"cmp"
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
)

// The limits on a unit. What lies past one is left out, and a Problem says so.
const (
	// MaxCallDepth bounds a chain of calls to functions whose bodies a proof reads.
	MaxCallDepth = 32
	// MaxDefinitions bounds the functions, classes and variables in the unit of a proof.
	MaxDefinitions = 1000
	// MaxReplayDefinitions is the same bound for replay.
	MaxReplayDefinitions = 10_000
)

// A closure gathers the definitions of one unit, nearest first.
type closure struct {
	*library
	target string
	replay bool
	held   map[string]*holding
	queue  []request
	// classes is in the order of arrival.
	classes []*holding
	// attributes has the best view in which an attribute of each name is wanted, and named their order of arrival.
	named       []string
	attributes  map[string]view
	overflow    bool
	implemented []string
}

// A view says how much of a definition a unit needs.
type view uint8

const (
	// distant is for a class that is only an ancestor or an owner: its other subclasses do not matter.
	distant view = iota + 1
	ordinary
	// open is for what a clause reaches: no body is left out.
	open
)

type request struct {
	symbol string
	view   view
	depth  int
}

type holding struct {
	*Sealed
	view  view
	depth int
	// built is the best view in which a class is constructed, or 0.
	built view
}

// A library reads the definitions of other files for the closures of one file.
type library struct {
	workspace Workspace
	home      string
	summaries map[string]*Summary
	bodies    map[string]*Summary
}

func newLibrary(w Workspace, home string) *library {
	return &library{workspace: w, home: home, summaries: map[string]*Summary{}, bodies: map[string]*Summary{}}
}

func (l *library) read(step Step[Summary], cache map[string]*Summary, file string) *Summary {
	if cache[file] == nil {
		cache[file] = step.Get(l.workspace, file)
	}
	return cache[file]
}

// find gives a definition, with its body even if it is opaque when whole is set.
func (l *library) find(symbol string, whole bool) *Sealed {
	file := fileOf(symbol)
	var summary *Summary
	if file == l.home {
		summary = l.read(BodiesStep, l.bodies, file)
	} else {
		summary = l.read(SummaryStep, l.summaries, file)
	}
	f := summary.Functions[symbol]
	switch {
	case f != nil && !whole:
		return f.outside()
	case f != nil && f.Opaque:
		return l.read(BodiesStep, l.bodies, file).Functions[symbol]
	case f != nil:
		return f
	case summary.Classes[symbol] != nil:
		return summary.Classes[symbol]
	}
	return &VariableStep.Get(l.workspace, symbol).Sealed
}

func (l *library) close(target string, replay bool) *closure {
	c := &closure{library: l, target: target, replay: replay, held: map[string]*holding{}, attributes: map[string]view{}}
	c.want(target, ordinary, 0)
	if owner := c.find(target, true).Function.Owner; owner != "" {
		c.want(owner, ordinary, 0)
	}
	for ; len(c.queue) > 0; c.queue = c.queue[1:] {
		c.take(c.queue[0])
	}
	return c
}

func (c *closure) want(symbol string, v view, depth int) {
	if c.replay && v == ordinary {
		v = open
	}
	if held := c.held[symbol]; (held == nil || held.view < v) && !isSuperseded(symbol[len(fileOf(symbol)):]) {
		c.queue = append(c.queue, request{symbol, v, depth})
	}
}

func (c *closure) take(r request) {
	if class, built := strings.CutPrefix(r.symbol, markBuilt); built {
		c.construct(class, r)
		return
	}
	held := c.held[r.symbol]
	if held != nil && held.view >= r.view {
		return
	}
	limit := MaxDefinitions
	if c.replay {
		limit = MaxReplayDefinitions
	}
	if held == nil && len(c.held) >= limit {
		c.overflow = true
		return
	}
	definition := c.find(r.symbol, r.view == open || r.symbol == c.target)
	if held == nil {
		held = &holding{depth: r.depth}
		c.held[r.symbol] = held
		if definition.Class != nil {
			c.classes = append(c.classes, held)
		}
	}
	held.Sealed, held.view = definition, r.view
	switch {
	case definition.Function != nil:
		c.takeFunction(held)
	case definition.Class != nil:
		c.takeClass(held)
	default:
		c.mention(definition.Body, held.view, held.depth)
	}
}

func (c *closure) takeFunction(held *holding) {
	f := held.Function
	if f.Body != nil && held.depth > MaxCallDepth && !c.replay {
		cut := *f
		cut.Body, cut.BodyProblems = nil, nil
		cut.Problems = append(slices.Clip(f.Problems),
			unsupported(nil, "it lies more than %d calls deep: give a function on the way a postcondition", MaxCallDepth))
		held.Sealed = sealed(&cut, false)
	}
	if f.Owner != "" {
		c.want(f.Owner, distant, held.depth)
	}
	for _, overridden := range f.Overrides {
		c.want(overridden, ordinary, held.depth)
	}
	if held.depth <= MaxCallDepth+1 || c.replay {
		c.mention(held.Head, held.view, held.depth+1)
	} else {
		c.overflow = true
	}
	c.mention(held.Body, held.view, held.depth+1)
}

func (c *closure) takeClass(held *holding) {
	for _, ancestor := range held.Class.MRO[1:] {
		if fileOf(ancestor) != "" {
			c.want(ancestor, distant, held.depth)
		}
	}
	c.mention(held.Body, ordinary, held.depth)
	if c.isRefused(held.Class) {
		return
	}
	if held.view > distant {
		for _, subclass := range held.Class.Subclasses {
			c.want(subclass, ordinary, held.depth)
		}
	}
	for _, name := range c.named {
		c.wantMethods(held.Class, c.attributes[name], held.depth+1, name, name+".setter")
	}
	c.mention(held.Head, ordinary, held.depth+1)
	if c.replay {
		c.wantMethods(held.Class, open, held.depth+1, sortedKeys(held.Class.Methods)...)
	}
}

// isRefused reports whether no proof can use a class, so that its methods and subclasses do not matter.
func (c *closure) isRefused(class *program.Class) bool {
	return !c.replay && hasNoModel(class)
}

func (c *closure) mention(m Mentions, v view, depth int) {
	for _, entry := range m.Code {
		c.mentionOne(entry, max(v, ordinary), depth)
	}
	for _, entry := range m.Clauses {
		c.mentionOne(entry, open, depth)
	}
}

func (c *closure) mentionOne(entry string, v view, depth int) {
	name, isAttribute := strings.CutPrefix(entry, markAttribute)
	switch {
	case entry == markHandler:
		for _, class := range *MixedStep.Get(c.workspace, "") {
			c.want(class, distant, depth)
		}
	case strings.HasPrefix(entry, markFacade):
		if facade := entry[len(markFacade):]; inSorted(*ImplementedStep.Get(c.workspace, ""), facade) {
			c.implemented = sortedSet(append(c.implemented, facade))
		}
	case !isAttribute:
		c.want(entry, v, depth)
	case c.attributes[name] < v:
		if c.attributes[name] == 0 {
			c.named = append(c.named, name)
		}
		c.attributes[name] = v
		for _, class := range c.classes {
			c.wantMethods(class.Class, v, depth, name, name+".setter")
		}
	}
}

func (c *closure) wantMethods(class *program.Class, v view, depth int, names ...string) {
	for _, name := range names {
		if symbol, found := class.Methods[name]; found && !c.isRefused(class) {
			c.want(symbol, v, depth)
		}
	}
}

// construct brings in the constructors of something that is called, if it is a class.
func (c *closure) construct(symbol string, r request) {
	c.take(request{symbol, r.view, r.depth})
	held := c.held[symbol]
	if held == nil || held.Class == nil || held.built >= r.view {
		return
	}
	held.built = r.view
	for _, name := range []string{"__init__", "__post_init__"} {
		for _, ancestor := range held.Class.MRO {
			if fileOf(ancestor) == "" {
				continue
			}
			if class := c.find(ancestor, false).Class; class != nil && class.Methods[name] != "" {
				c.wantMethods(class, r.view, r.depth, name)
				break
			}
		}
	}
}

// entry seals the closure.
func (c *closure) entry() Entry {
	definitions := make([]*Sealed, 0, len(c.held))
	for _, held := range c.held {
		definitions = append(definitions, c.final(held))
	}
	slices.SortFunc(definitions, func(a, b *Sealed) int { return cmp.Compare(a.symbol(), b.symbol()) })
	return Entry{
		ID: c.target, Stub: c.held[c.target].Function.Stub, Callees: c.callees(),
		Digest: sealUnit(c.target, definitions), definitions: definitions,
	}
}

// final gives a definition as this unit holds it.
func (c *closure) final(held *holding) *Sealed {
	switch {
	case held.Function != nil && held.Function.ID == c.target && c.overflow:
		f := *held.Function
		f.Problems = append(slices.Clip(f.Problems), unsupported(nil,
			"it depends on more than %d definitions, or on calls more than %d deep: give some callees a postcondition", len(c.held), MaxCallDepth))
		return sealed(&f, false)
	case held.Function != nil && held.Function.ID == c.target && len(c.implemented) > 0:
		f := *held.Function
		f.Implemented = c.implemented
		return sealed(&f, false)
	case held.Class != nil && (held.view == distant || c.isRefused(held.Class)) && len(held.Class.Subclasses) > 0:
		class := *held.Class
		class.Subclasses = nil
		for _, other := range c.classes {
			if inSorted(held.Class.Subclasses, other.Class.ID) {
				class.Subclasses = append(class.Subclasses, other.Class.ID)
			}
		}
		slices.Sort(class.Subclasses)
		return &Sealed{Class: &class, Seal: sealClass(&class)}
	}
	return held.Sealed
}

func (c *closure) callees() (callees []string) {
	own := c.held[c.target]
	for _, entry := range slices.Concat(own.Head.Code, own.Head.Clauses, own.Body.Code, own.Body.Clauses) {
		name, isAttribute := strings.CutPrefix(entry, markAttribute)
		held := c.held[strings.TrimPrefix(entry, markBuilt)]
		switch {
		case isAttribute:
			for _, class := range c.classes {
				callees = append(callees, class.Class.Methods[name], class.Class.Methods[name+".setter"])
			}
		case held != nil && held.Function != nil:
			callees = append(callees, held.Function.ID)
		case held != nil && held.Class != nil && strings.HasPrefix(entry, markBuilt):
			for _, ancestor := range held.Class.MRO {
				callees = append(callees, ancestor+".__init__", ancestor+".__post_init__")
			}
		}
	}
	return sortedSet(slices.DeleteFunc(callees, func(symbol string) bool { return symbol == c.target || c.held[symbol] == nil }))
}
