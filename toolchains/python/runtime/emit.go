package runtime

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// checks is a unit as Python source that registers lazy definitions with
// axreplay.world.World. No module is run: each symbol becomes an attribute of
// one namespace, whose value is made when it is first read.
type checks struct {
	Source string `json:"source"`
	// Prefix starts every name that the source adds to the user's.
	Prefix string `json:"prefix"`
	// Target is the key of the unit's target.
	Target string `json:"target"`
	// Lines gives the site of each line of Source, from line 0.
	Lines []int `json:"lines"`
	// Imports lists the pure modules that the source may use.
	Imports []string `json:"imports"`
	// Literals are the constants in the code, which make good inputs.
	Literals []wireValue `json:"literals"`

	unit *program.Unit
	// sites is indexed by the numbers in Lines and in replies. Site 0 is nowhere.
	sites []site
	keys  map[string]string
}

type site struct {
	program.Site
	node *node
	// raises marks the condition of an assert statement, which CPython checks by itself.
	raises bool
}

// siteMark brackets a site's number in printed source. Print escapes it in strings.
const siteMark = "\x00"

type emitter struct {
	checks
	hunt bool
	// guards is set if the source is for axguard.world.World. Bodies then have no checks inside them.
	guards *guards
	// onInstance and onClass hold the attribute names that some code of the unit assigns.
	onInstance, onClass map[string]bool
	// pending lists the symbols that have a key but no definition yet.
	pending []string
	output  []*node
}

// emit defines the target, any other symbols that are listed, and all that they reach.
func emit(unit *program.Unit, hunt bool, others ...string) *checks {
	e := newEmitter(unit, hunt)
	e.survey()
	e.Target = e.key(unit.Target)
	for _, symbol := range others {
		e.key(symbol)
	}
	e.definePending()
	e.Source, e.Lines = layOut(syntax.Print(block(e.output...)))
	return &e.checks
}

func newEmitter(unit *program.Unit, hunt bool) *emitter {
	e := &emitter{checks: checks{unit: unit}, hunt: hunt, onInstance: map[string]bool{}, onClass: map[string]bool{}}
	e.sites, e.keys = []site{{}}, map[string]string{}
	return e
}

func (e *emitter) definePending() {
	for len(e.pending) > 0 {
		symbol := e.pending[0]
		e.pending = e.pending[1:]
		e.define(symbol)
	}
}

// layOut starts a line at each site mark, so that a traceback's line numbers name nodes.
func layOut(marked string) (source string, lines []int) {
	var out strings.Builder
	lines, current := []int{0, 0}, 0
	for i, part := range strings.Split(marked, siteMark) {
		if i%2 == 1 {
			current, _ = strconv.Atoi(part)
			part = "\n"
		}
		out.WriteString(part)
		lines = append(lines, slices.Repeat([]int{current}, strings.Count(part, "\n"))...)
	}
	return out.String(), lines
}

func mark(site int) string { return siteMark + strconv.Itoa(site) + siteMark }

// survey reads the whole unit for a free prefix, stored attributes and literals.
func (e *emitter) survey() {
	e.Prefix = "_ax"
	seen := map[[2]string]bool{}
	for _, root := range roots(e.unit) {
		syntax.Walk(root, func(n *node) bool {
			// A name that misses a prefix also misses every longer one.
			for n.Kind != syntax.Str && strings.HasPrefix(n.Text, e.Prefix) {
				e.Prefix += "x"
			}
			e.noteStores(n)
			if value, ok := literal(n); ok && !seen[[2]string{value.Kind, string(value.Text)}] {
				seen[[2]string{value.Kind, string(value.Text)}] = true
				e.Literals = append(e.Literals, value)
			}
			return true
		})
	}
}

func (e *emitter) noteStores(n *node) {
	for _, target := range syntax.Targets(n) {
		if target == nil || target.Kind != syntax.Attribute {
			continue
		}
		if holder := target.Kids[0]; e.unit.Classes[holder.Text] != nil || holder.Text == "cls" {
			e.onClass[target.Text] = true
		} else {
			e.onInstance[target.Text] = true
		}
	}
}

// roots lists the code of a unit in a fixed order.
func roots(unit *program.Unit) []*node {
	var all []*node
	for _, symbol := range slices.Sorted(maps.Keys(unit.Functions)) {
		function := unit.Functions[symbol]
		for _, variant := range append([]*program.Function{function}, function.Overloads...) {
			all = append(append(all, variant.Params, variant.Body), conditions(variant.Contract)...)
		}
	}
	for _, symbol := range slices.Sorted(maps.Keys(unit.Classes)) {
		class := unit.Classes[symbol]
		all = append(append(all, class.Header), class.Invariants...)
		for _, field := range class.Fields {
			all = append(all, name(field.Name), field.Value)
		}
	}
	for _, symbol := range slices.Sorted(maps.Keys(unit.Variables)) {
		all = append(all, unit.Variables[symbol].Value)
	}
	return all
}

func conditions(contract program.Contract) []*node {
	all := each(slices.Concat(contract.Requires, contract.Ensures), func(clause program.Clause) *node { return clause.Condition })
	return append(all, each(contract.Raises, func(raises program.Raises) *node { return raises.When })...)
}

// key names a symbol in the namespace, and sees to it that it gets defined.
func (e *emitter) key(symbol string) string {
	key, known := e.keys[symbol]
	if !known {
		key = e.stem(symbol) + strconv.Itoa(len(e.keys))
		e.keys[symbol], e.pending = key, append(e.pending, symbol)
	}
	return key
}

// stem starts a key. Users see those of guards in tracebacks.
func (e *emitter) stem(symbol string) string {
	if e.guards == nil || strings.HasPrefix(symbol, unresolved) {
		return "s"
	}
	return "of_" + strings.ReplaceAll(strings.TrimPrefix(shortName(symbol), "builtins."), ".", "_") + "_"
}

func (e *emitter) namespace() *node        { return name(e.Prefix + "_names") }
func (e *emitter) ref(symbol string) *node { return dot(e.namespace(), e.key(symbol)) }
func (e *emitter) callName() string        { return e.Prefix + "_call" }
func (e *emitter) resultName() string      { return e.Prefix + "_result" }

// world calls a method of axreplay.world.World.
func (e *emitter) world(method string, arguments ...*node) *node {
	return call(dot(name(e.Prefix), method), arguments...)
}

// running calls a method of the current axreplay.calls.Call.
func (e *emitter) running(method string, arguments ...*node) *node {
	return call(dot(name(e.callName()), method), arguments...)
}

// refuse is an expression that makes the run inconclusive if it is reached.
func (e *emitter) refuse(reason string) *node { return e.world("refuse", text(reason)) }

func (e *emitter) register(method, symbol string, arguments ...*node) {
	e.output = append(e.output, do(e.world(method, append([]*node{text(e.key(symbol))}, arguments...)...)))
}

// unresolved starts a pseudo-symbol that stands for a name with no meaning. The reason follows.
const unresolved = "?"

func (e *emitter) define(symbol string) {
	if reason, ok := strings.CutPrefix(symbol, unresolved); ok {
		e.defineAs(symbol, e.refuse(reason))
	} else if function := e.unit.Functions[symbol]; function != nil && e.guards != nil {
		e.defineBare(function)
	} else if function != nil {
		e.register("add_function", symbol, e.function(function))
	} else if class := e.unit.Classes[symbol]; class != nil {
		e.defineClass(class)
	} else if variable := e.unit.Variables[symbol]; variable != nil {
		e.defineVariable(variable)
	} else {
		e.defineAs(symbol, e.external(symbol))
	}
}

func (e *emitter) defineAs(symbol string, value *node) {
	e.register("add_value", symbol, text(shortName(symbol)), lambda(value))
}

func (e *emitter) defineVariable(variable *program.Variable) {
	s := e.scope(variable.ID)
	if _, stub := e.unit.StubModules[pathOf(variable.ID)]; stub && (variable.Value == nil || variable.Value.Kind == syntax.Ellipsis) {
		e.defineAs(variable.ID, e.external(variable.ID))
		return
	}
	if e.guards != nil {
		e.defineShared(variable)
		return
	}
	value := none()
	if variable.Value != nil {
		value = lambda(s.expression(variable.Value))
	}
	e.register("add_variable", variable.ID, text(e.spelling(variable.ID)), s.hint(variable.Type), value, truth(variable.Private))
}

func pathOf(symbol string) string {
	path, _ := link.Split(symbol)
	return path
}

func shortName(symbol string) string {
	_, short := link.Split(symbol)
	return short
}

// spelling is how a counterexample, read in the target's module, names a symbol.
func (e *emitter) spelling(symbol string) string {
	path, short := pathOf(symbol), shortName(symbol)
	home := pathOf(e.unit.Target)
	if path == home || e.unit.Classes[symbol] != nil && e.unit.Classes[home+"::"+short] == nil {
		return short
	}
	module := strings.TrimSuffix(strings.TrimSuffix(path, ".py"), "/__init__")
	return module[strings.LastIndex(module, "/")+1:] + "." + short
}
