package link

import (
	"fmt"
	"slices"
	"strings"

	"axbuild/toolchains/python/syntax"
)

// maxHops bounds a chain of imports, aliases or constants that define each other.
const maxHops = 100

// A resolver finds what names mean, across modules.
type resolver struct {
	workspace Workspace
	// surveying is set while uses are collected. Changes are not known then, and
	// a name that may mean something is taken to mean it.
	surveying bool
	changed   func(owner string) *Changed
	scopes    map[string]*Scope
	globals   map[site]meaning
	variables map[string]*variable
	loaders   map[string]*loader
	hops      int
}

func newSurveyor(w Workspace) *resolver {
	return &resolver{
		workspace: w, surveying: true, changed: func(string) *Changed { return &Changed{} },
		scopes: map[string]*Scope{}, globals: map[site]meaning{}, variables: map[string]*variable{}, loaders: map[string]*loader{},
	}
}

func newResolver(w Workspace) *resolver {
	r := newSurveyor(w)
	changes := map[string]*Changed{}
	r.surveying, r.changed = false, func(owner string) *Changed {
		if changes[owner] == nil {
			changes[owner] = ChangedStep.Get(w, owner)
		}
		return changes[owner]
	}
	return r
}

// A site is a name in a module.
type site struct{ owner, name string }

// A meaning is what a name stands for.
type meaning struct {
	kind meaningKind
	// text is a symbol, or the reason why there is none.
	text   string
	module moduleRef
	// at is when the name gets its meaning in the module that was asked.
	at          int
	typeOnly    bool
	implication bool
	// submodule marks a module that is an attribute of its package only once something has imported it.
	submodule bool
	// origin is the variable of which this one is an imported copy.
	origin string
}

type meaningKind uint8

const (
	meansNothing meaningKind = iota
	meansUnsure
	meansModule
	meansExternal
	meansFunction
	meansClass
	meansConstant
	meansVariable
)

func unsure(format string, args ...any) meaning {
	return meaning{kind: meansUnsure, text: fmt.Sprintf(format, args...)}
}

func (m meaning) isVariable() bool { return m.kind == meansConstant || m.kind == meansVariable }

func (r *resolver) scope(file string) *Scope {
	scope := r.scopes[file]
	if scope == nil {
		scope = ScopeStep.Get(r.workspace, file)
		r.scopes[file] = scope
	}
	return scope
}

// lookup resolves a global name for code in a file. Clauses also see lemmas.
func (r *resolver) lookup(file, name string, inClause bool) meaning {
	found := r.global(file, name)
	if subject := r.subjectOf(file); found.kind == meansNothing && subject != "" {
		found = r.global(subject, name)
		found.at = 0
	}
	if found.kind == meansNothing {
		found = r.builtin(file, name)
	}
	if found.kind == meansNothing && inClause {
		found = r.lemma(file, name)
	}
	if found.kind == meansNothing {
		found.text = fmt.Sprintf("`%s` is not defined", name)
	}
	return found
}

func (r *resolver) lemma(file, name string) meaning {
	if lemmas := r.lemmasOf(file); lemmas != "" {
		return r.global(lemmas, name)
	}
	return meaning{}
}

func (r *resolver) builtin(file, name string) meaning {
	if canonical := canonicalBuiltin(name); canonical != "" {
		key := site{"builtins", canonical}
		found, known := r.globals[key]
		if !known {
			found = r.member(r.find("builtins", file), canonical, file, nil)
			found.at = 0
			r.globals[key] = found
		}
		return found
	}
	if name == "__builtins__" {
		return meaning{kind: meansModule, module: r.find("builtins", file)}
	}
	if isSpecial(name) || words(" ExceptionGroup BaseExceptionGroup ").has(name) || r.changed("builtins").rebinds(name) {
		return unsure("`%s` has no model", name)
	}
	return meaning{}
}

// global gives what a file binds a name to.
func (r *resolver) global(file, name string) meaning {
	key := site{file, name}
	found, known := r.globals[key]
	if !known {
		found = r.follow(file, name, map[site]bool{})
		r.globals[key] = found
	}
	return found
}

// follow is global, on a trail of imports. Coming back to a name finds nothing.
func (r *resolver) follow(file, name string, trail map[site]bool) meaning {
	if trail[site{file, name}] {
		return meaning{}
	}
	if r.hops >= maxHops {
		return unsure("`%s` is defined through more than %d other names", name, maxHops)
	}
	r.hops++
	defer func() { r.hops-- }()
	trail[site{file, name}] = true
	scope := r.scope(file)
	if scope.Unreadable {
		return unsure("`%s` comes from %s, which cannot be parsed", name, file)
	}
	binding := scope.Names[name]
	found := r.starred(file, name, binding, trail)
	if found.kind == meansNothing && binding != nil {
		found = r.bound(file, name, binding, trail)
	}
	return r.afterChanges(file, name, found)
}

// afterChanges accounts for what other code does to a name.
func (r *resolver) afterChanges(file, name string, found meaning) meaning {
	changed := r.changed(moduleAt(file).owner())
	symbol := join(file, name)
	switch {
	case found.isVariable() && (changed.Exposed || changed.rebinds(name)), found.kind == meansVariable:
		if found.text != symbol && found.origin == "" {
			found.origin = found.text
		}
		found.kind, found.text = meansVariable, symbol
	case changed.rebinds(name):
		return unsure("`%s` may be rebound by `%s`", name, changed.rebinder(name))
	}
	return found
}

// starred finds a name among the star imports that run after its own binding.
func (r *resolver) starred(file, name string, own *Binding, trail map[site]bool) meaning {
	for _, star := range slices.Backward(r.scope(file).Stars) {
		if own != nil && (star.At < own.At || r.surveying) {
			break
		}
		found := r.exported(r.importModule(file, star.Module), name, file, trail)
		if found.kind == meansNothing || found.kind == meansUnsure && r.surveying {
			continue
		}
		if own != nil && !own.isImport() || star.Conditional && !r.surveying {
			return unsure("`%s` may be rebound by `from %s import *`", name, star.Module)
		}
		found.at, found.typeOnly = star.At, found.typeOnly || star.TypeOnly
		return found
	}
	return meaning{}
}

// exported gives what a star import of a module binds a name to.
func (r *resolver) exported(m moduleRef, name, importer string, trail map[site]bool) meaning {
	doubt := unsure("`%s` may come from a star import of %s", name, m.owner())
	if !m.isSource() {
		binds, known := starExports(m.name, name)
		if binds || m.file != "" && r.scope(m.file).Names[name] != nil {
			return r.member(m, name, importer, trail)
		}
		if known {
			return meaning{}
		}
		return doubt
	}
	switch scope := r.scope(m.file); {
	case scope.Exports == exportsListed && inSorted(scope.All, name):
		return r.member(m, name, importer, trail)
	case scope.Exports == exportsListed, scope.Exports == exportsPublic && strings.HasPrefix(name, "_"):
		return meaning{}
	}
	found := r.follow(m.file, name, trail)
	if found.kind != meansNothing && r.scope(m.file).Exports == exportsUnknown && !r.surveying {
		return doubt
	}
	return found
}

func (r *resolver) bound(file, name string, b *Binding, trail map[site]bool) meaning {
	found := meaning{text: join(file, name), implication: b.Implication}
	switch b.Kind {
	case bindsFunction:
		found.kind = meansFunction
	case bindsClass:
		found.kind = meansClass
	case bindsAlias:
		found.kind = meansConstant
	case bindsVariable:
		found = r.assigned(file, name, b)
	case bindsModule, bindsMember:
		found = r.imported(file, b, trail)
	case bindsUnsettled:
		found = unsure("`%s` is rebound, or defined conditionally", name)
	}
	if b.Conditional && !r.surveying {
		found = unsure("`%s` is imported conditionally", name)
	}
	found.at, found.typeOnly = b.At, found.typeOnly || b.TypeOnly
	return found
}

// assigned resolves a variable, which may be another name for a function, class or module.
func (r *resolver) assigned(file, name string, b *Binding) meaning {
	if b.Value == nil {
		return meaning{kind: meansVariable, text: join(file, name)}
	}
	if rootOf(b.Value).Kind == syntax.Name && !isSpecial(rootOf(b.Value).Text) {
		// The name is unsure while its own value is looked up, in case that leads back here.
		r.globals[site{file, name}] = unsure("`%s` is defined in terms of itself", name)
		code := r.codeIn(file, b.At)
		aliased, whole := code.chain(b.Value)
		delete(r.globals, site{file, name})
		if whole && !aliased.isVariable() && aliased.kind != meansNothing {
			return aliased
		}
	}
	return meaning{kind: meansConstant, text: join(file, name)}
}

func (r *resolver) imported(file string, b *Binding, trail map[site]bool) meaning {
	from := r.importModule(file, b.Module)
	if b.Kind == bindsModule {
		return meaning{kind: meansModule, module: from}
	}
	found := r.member(from, b.Name, file, trail)
	if found.kind == meansNothing {
		found.kind = meansUnsure // the name must not fall through to a builtin
	}
	found.submodule = false
	return found
}

// member gives an attribute of a module. The trail is nil where none has begun.
func (r *resolver) member(m moduleRef, name, importer string, trail map[site]bool) meaning {
	if m.hiddenBy != "" {
		return unsure("`%s` comes from %s, which is left out of the workspace", name, m.hiddenBy)
	}
	var found meaning
	if m.file != "" && trail == nil {
		found = r.global(m.file, name)
	} else if m.file != "" {
		found = r.follow(m.file, name, trail)
	}
	if found.kind != meansNothing && !isPackage(m.file) {
		return found
	}
	child := r.submodule(m, name, importer)
	switch {
	case found.kind != meansNothing:
		return r.besideSubmodule(m, name, found, child)
	case m.file == "" && r.changed(m.name).rebinds(name):
		return unsure("`%s` may be rebound by `%s`", name, r.changed(m.name).rebinder(name))
	case child.file != "" || child.hiddenBy != "":
		return meaning{kind: meansModule, module: child, submodule: child.isSource()}
	case !m.isSource() && m.isDotted():
		return meaning{kind: meansExternal, text: child.name, module: child}
	case m.file == "" || isPackage(m.file):
		// It may be a folder without an __init__.py.
		return meaning{kind: meansModule, text: fmt.Sprintf("%s has no `%s`", m.owner(), name), module: child}
	}
	return meaning{text: fmt.Sprintf("%s has no `%s`", m.file, name)}
}

// besideSubmodule doubts a package's name that a later import of a submodule would rebind.
func (r *resolver) besideSubmodule(m moduleRef, name string, found meaning, child moduleRef) meaning {
	if child.file == "" || child.file == found.module.file || r.surveying {
		return found
	}
	if b := r.scope(m.file).Names[name]; fileOf(found.text) == child.file ||
		b != nil && b.isImport() && r.importModule(m.file, b.Module).file == child.file {
		return found
	}
	return unsure("`%s` is both a name in %s and a submodule", name, m.file)
}

// attribute resolves an attribute that is itself a global name, if it is one.
func (r *resolver) attribute(of meaning, name, importer string, inClause bool) (meaning, bool) {
	var found meaning
	switch {
	case name == "__dict__" || name == "__name__":
		return of, false
	case of.kind == meansModule, of.kind == meansExternal && !strings.HasPrefix(of.text, "builtins."):
		found = r.member(of.module, name, importer, nil)
		if found.kind == meansNothing && inClause {
			if lemma := r.lemma(of.module.file, name); lemma.kind != meansNothing {
				found = lemma
			}
		}
	case of.kind == meansClass:
		file, key := Split(of.text)
		if r.scope(file).Names[key+"."+name] == nil {
			return of, false
		}
		found = r.global(file, key+"."+name)
	default:
		return of, false
	}
	found.typeOnly = found.typeOnly || of.typeOnly
	return found, true
}
