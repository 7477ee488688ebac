package syntax

import "maps"

const misplacedStar = "a starred expression cannot be used here"

// A context says what may appear at some point of a file.
type context struct {
	// scope is the innermost Def, AsyncDef, Lambda or ClassDef, or nil.
	scope *Node
	// comprehension is the innermost one in that scope, or nil.
	comprehension *Node
	// around is the next one out, in which the innermost's first iterable is evaluated.
	around *Node
	inLoop bool
	depth  int
}

func (c context) in(kind Kind) bool { return c.scope != nil && c.scope.Kind == kind }

func (c context) inFunction() bool { return c.scope != nil && c.scope.Kind != ClassDef }

// validate refuses what the grammar allows but CPython's compiler does not.
func (f *File) validate(root *Node) {
	f.check(root, context{})
	f.checkDeclarations(root, nil, nil)
}

func (f *File) validateClause(n *Node) { f.check(n, context{}) }

func (f *File) refuse(n *Node, format string, args ...any) { fail(f.Range(n), format, args...) }

func (f *File) check(n *Node, c context) {
	if c.depth++; c.depth > MaxDepth {
		failTooDeep(f.Range(n))
	}
	f.checkPlace(n, c)
	f.checkShape(n)
	for _, target := range Targets(n) {
		f.checkTarget(target, n.Kind)
	}
	for i, kid := range n.Kids {
		if kid == nil || kid.Kind <= Ellipsis {
			continue
		}
		if kid.Kind == Starred && !unpacks(n.Kind) {
			f.refuse(kid, misplacedStar)
		}
		f.check(kid, c.of(n, i))
	}
}

// of gives the context of a kid.
func (c context) of(n *Node, i int) context {
	switch {
	case i == bodyIndex(n):
		return context{scope: n, depth: c.depth}
	case n.Kind == While && i == 1, n.Kind == For && i == 2:
		c.inLoop = true
	case n.Kind >= ListComp && n.Kind <= Generator:
		c.comprehension, c.around = n, c.comprehension
	case i == 1 && c.comprehension != nil && n == c.comprehension.Kids[1]:
		c.comprehension = c.around
	}
	return c
}

func unpacks(kind Kind) bool {
	switch kind {
	case Tuple, List, Set, Call, Arguments, StarParam, TypeParam:
		return true
	}
	return false
}

func (f *File) checkPlace(n *Node, c context) {
	switch n.Kind {
	case Return:
		if !c.inFunction() {
			f.refuse(n, "`return` is outside any function")
		}
	case Yield, YieldFrom:
		if !c.inFunction() || c.comprehension != nil || n.Kind == YieldFrom && c.in(AsyncDef) {
			f.refuse(n, "`yield` cannot be used here")
		}
	case Await:
		if !c.in(AsyncDef) && c.comprehension == nil {
			f.refuse(n, "`await` is outside any async function")
		}
	case For, With:
		if n.Text == "async" && !c.in(AsyncDef) {
			f.refuse(n, "`async` is outside any async function")
		}
	case ListComp, SetComp, DictComp:
		if n.Kids[1].Text == "async" && !c.in(AsyncDef) && c.comprehension == nil {
			f.refuse(n, "`async` is outside any async function")
		}
	case Break, Continue:
		if !c.inLoop {
			f.refuse(n, "`%s` is outside any loop", Print(n))
		}
	case Alias:
		if n.Text == "*" && c.scope != nil {
			f.refuse(n, "`import *` is allowed only at the top of a module")
		}
	case Named:
		f.checkNamed(n, c)
	}
}

func (f *File) checkNamed(n *Node, c context) {
	if c.comprehension == nil {
		return
	}
	if c.in(ClassDef) {
		f.refuse(n, "`:=` cannot be used in a comprehension in a class body")
	}
	variables, _ := innerScope(c.comprehension, nil)
	for _, variable := range variables {
		if variable == n.Kids[0].Text {
			f.refuse(n, "`:=` cannot rebind the comprehension's variable %s", variable)
		}
	}
}

func (f *File) checkShape(n *Node) {
	switch n.Kind {
	case Params:
		f.checkParams(n)
	case Call, MatchClass:
		f.checkArguments(n.Kids[1:])
	case Arguments:
		f.checkArguments(n.Kids)
	case CompFor:
		f.checkTarget(n.Kids[0], CompFor)
	case MatchSequence:
		f.checkOneStar(n, MatchStar)
	case Try:
		for _, handler := range n.Kids[3:max(3, len(n.Kids)-1)] {
			if handler.Kids[0] == nil {
				f.refuse(handler, "a bare `except:` must come last")
			}
		}
	case Match:
		f.checkCases(n.Kids[1:])
	}
}

func (f *File) checkTarget(n *Node, statement Kind) {
	if n == nil {
		return
	}
	switch single := statement == AugAssign || statement == AnnAssign; {
	case n.Kind == Name && n.Text != "__debug__", n.Kind == Attribute, n.Kind == Subscript:
	case (n.Kind == Tuple || n.Kind == List) && !single, n.Kind == Starred && statement != Delete && !single:
		f.checkOneStar(n, Starred)
		for _, kid := range n.Kids {
			f.checkTarget(kid, statement)
		}
	case statement == Delete:
		f.refuse(n, "this cannot be deleted")
	default:
		f.refuse(n, "this cannot be assigned to")
	}
}

func (f *File) checkOneStar(n *Node, star Kind) {
	seen := false
	for _, kid := range n.Kids {
		if kid.Kind == star && seen {
			f.refuse(kid, "only one starred name is allowed here")
		}
		seen = seen || kid.Kind == star
	}
}

func (f *File) checkParams(params *Node) {
	names, defaults := map[string]bool{}, false
	for _, param := range params.Kids {
		if names[param.Text] {
			f.refuse(param, "there is already a parameter called %s", param.Text)
		}
		if defaults && param.Kind < StarParam && param.Kids[1] == nil {
			f.refuse(param, "a parameter with no default cannot follow one that has one")
		}
		names[param.Text], defaults = true, param.Kids[1] != nil
	}
}

func (f *File) checkArguments(arguments []*Node) {
	keywords, unpacked := map[string]bool{}, false
	for _, argument := range arguments {
		switch {
		case argument.Kind == Keyword && keywords[argument.Text]:
			f.refuse(argument, "the keyword %s is repeated", argument.Text)
		case argument.Kind == Keyword:
			keywords[argument.Text] = true
		case argument.Kind == DoubleStarred:
			unpacked = true
		case unpacked || len(keywords) > 0 && argument.Kind != Starred:
			f.refuse(argument, "a positional argument cannot follow a keyword argument")
		}
	}
}

func (f *File) checkCases(cases []*Node) {
	for i, clause := range cases {
		pattern := clause.Kids[0]
		f.captures(pattern, map[string]bool{})
		if i+1 < len(cases) && clause.Kids[1] == nil && matchesAll(pattern) {
			f.refuse(pattern, "this pattern always matches, so the cases after it are never tried")
		}
	}
}

func matchesAll(pattern *Node) bool {
	if pattern.Kind == MatchOr {
		return matchesAll(pattern.Kids[len(pattern.Kids)-1])
	}
	return pattern.Kind == MatchAs && (pattern.Kids[0] == nil || matchesAll(pattern.Kids[0]))
}

// captures adds the names that a pattern binds to those bound so far.
func (f *File) captures(pattern *Node, names map[string]bool) {
	Walk(pattern, func(n *Node) bool {
		if n.Kind == MatchOr {
			f.checkChoices(n.Kids)
			f.captures(n.Kids[0], names)
			return false
		}
		for _, name := range Targets(n) {
			if name != nil && names[name.Text] {
				f.refuse(name, "the pattern binds %s twice", name.Text)
			} else if name != nil {
				names[name.Text] = true
			}
		}
		return true
	})
}

func (f *File) checkChoices(choices []*Node) {
	var first map[string]bool
	for i, choice := range choices {
		names := map[string]bool{}
		Bindings(choice, func(name string, _ *Node) { names[name] = true })
		if i == 0 {
			first = names
		}
		if !maps.Equal(names, first) {
			f.refuse(choice, "the alternatives of a pattern must bind the same names")
		}
		if i+1 < len(choices) && matchesAll(choice) {
			f.refuse(choice, "this pattern always matches, so the alternatives after it are never tried")
		}
	}
}
