package lower

import (
	"slices"
	"strconv"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A context is what depends on where the evaluator is, and not on the path that led there.
// Whoever changes it puts it back.
type context struct {
	frame *frame
	at    *syntax.Node
	// ambient is the condition for getting to the clause or quantifier being evaluated.
	ambient *logic.Term
	// catching says that an exception here is not simply a failure.
	catching bool
	// inClause says that a clause is being evaluated, which the program never runs.
	inClause bool
	// readOnly, if set, is the last epoch whose objects may not be changed.
	readOnly *int
	// unfolding counts the recursive definitions being unfolded. Their own
	// proofs cover their obligations.
	unfolding int
	// importing says that the value of a constant is being worked out.
	importing bool
	// guess names the guess that obligations belong to.
	guess string
	// building lists the objects whose constructors are running.
	building []*construction
	// comparing lists the classes whose fields are being compared.
	comparing []string
	// forbidden is a container that is changing, so that reading it has no model.
	forbidden *symbolic.Atom
	// assuming lists the functions whose postconditions are being assumed.
	assuming []string

	// The rest belongs to the current frame.

	// handling is the exception that a bare raise raises again.
	handling *thrown
	// shadowed lists the variables of the enclosing comprehensions and quantifiers.
	shadowed []string
	// enclosing lists the invariants of the enclosing loop.
	enclosing []*syntax.Node
	// passes is loop_index.
	passes *logic.Term
}

// A frame is one activation of a function's body or contract.
type frame struct {
	symbol   string
	function *program.Function
	// via is the place in the target that led here.
	via program.Site
	// path tells apart the expansions of one function.
	path  string
	depth int

	params     locals
	entry      *symbolic.Heap
	entryEpoch int
	result     symbolic.Value
	typeArgs   map[string]*types.Type
	// declared holds the annotations of local variables.
	declared map[string]*types.Type
	// running says that the body is being run, and closure that it is a nested function's.
	running, closure bool
}

// inFrame runs f with the parameters of another definition as the only locals.
func (l *lowerer) inFrame(callee frame, f func() symbolic.Value) symbolic.Value {
	outer, caller, mark := l.context, l.state.locals, len(l.jumps)
	if callee.depth = outer.frame.depth + 1; callee.depth > maxCallDepth {
		unsupported("calls nested more than %d deep with no postcondition on the way", maxCallDepth)
	}
	if callee.via = outer.frame.via; callee.via.Symbol == "" && l.at != nil {
		callee.via = l.site()
	}
	callee.path = l.place()
	if callee.entry == nil {
		callee.entry, callee.entryEpoch = l.state.heap, l.Now
	}
	l.frame, l.at, l.handling, l.shadowed, l.passes, l.enclosing = &callee, nil, nil, nil, nil, nil
	l.state.locals = callee.params
	v := f()
	l.context, l.state.locals = outer, caller
	for i := mark; i < len(l.jumps); i++ {
		l.jumps[i].locals = caller
	}
	return v
}

// place names the current node in the current expansion, alike in every run.
func (l *lowerer) place() string {
	return l.frame.path + "/" + l.frame.symbol + "#" + strconv.Itoa(int(l.site().Node))
}

// annotation is the type that an annotation of the current frame means.
func (l *lowerer) annotation(n *syntax.Node) *types.Type {
	t, err := l.Types.Read(n)
	if err != nil {
		l.visit(n)
		unsupported("%v", err)
	}
	return t.Substitute(l.frame.typeArgs)
}

// A checkpoint lets a trial run be undone.
type checkpoint struct {
	context
	state                                        state
	bound                                        []*logic.Term
	bounds                                       *logic.Term
	steps, obligations, inferred, jumps, written int
}

func (l *lowerer) checkpoint() checkpoint {
	return checkpoint{
		l.context, l.state, slices.Clone(l.Bound), l.out.Bounds,
		len(l.out.Steps), len(l.out.Obligations), len(l.out.Inferred), len(l.jumps), len(l.writes),
	}
}

func (l *lowerer) rollback(c checkpoint) {
	l.context, l.state, l.Bound, l.out.Bounds = c.context, c.state, c.bound, c.bounds
	l.out.Steps, l.out.Obligations, l.out.Inferred = l.out.Steps[:c.steps], l.out.Obligations[:c.obligations], l.out.Inferred[:c.inferred]
	l.jumps, l.writes = l.jumps[:c.jumps], l.writes[:c.written]
}
