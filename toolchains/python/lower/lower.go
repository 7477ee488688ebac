// Package lower turns a unit into assumptions and obligations.
//
// It runs the function once on symbolic values. Branches are merged as soon as
// they meet and loops are cut at their heads, so the result is linear in the
// size of the code. Clauses go through the same evaluator as bodies.
//
// A construct with no model ends the run by a panic that Lower turns into a
// refusal. Each kind of value has its operations in one model_*.go file.
package lower

import (
	"fmt"
	"maps"
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// Limits on one function, with all that is expanded into it.
const (
	maxEvaluations = 400_000
	maxTerms       = 250_000
	maxCallDepth   = 40
	maxRetypings   = 200
	// maxLiteral is in bytes, and maxDisplay in items.
	maxLiteral = 100_000
	maxDisplay = 10_000
)

// Options say how hard to try.
type Options struct {
	// Eager adds evident bounds as guesses at each loop's invariant, unfolds recursion further, and says more about sums.
	Eager bool
	// Inventive, with Eager, adds guesses from the contract, and relations between the loop's variables.
	Inventive bool
	// Dropped names the guesses that are known to fail.
	Dropped map[string]bool
	// Unroll, if positive, follows each loop for that many passes and leaves out
	// longer runs. That can find a counterexample, but proves nothing.
	Unroll int
	// Small spells quantifiers out for a few items, and leaves out longer ranges. That too proves nothing.
	Small bool
	// Expand reads the body of each callee that has one in the unit and is not recursive, postcondition or not.
	Expand bool
	// Given, if set, is shown the inputs and the Endings, and returns what is assumed before all else.
	// A run that is longer than Unroll then fails an obligation.
	Given func(*Lowered) *logic.Term
}

// A Lowered function holds if all its steps do.
type Lowered struct {
	World       *symbolic.World
	Options     Options
	Steps       []logic.Step
	Obligations []Obligation
	// Admitted is the number of steps that state the precondition, or a stub's whole contract.
	Admitted int
	// Bounds is what Options.Small takes for granted.
	Bounds *logic.Term
	// Params and Globals are the inputs, which a counterexample must give.
	Params, Globals []Binding
	Relies, Axioms  []string
	Inferred        []program.Inferred
	// HasLoops and Unfolds say that Options can make a difference.
	HasLoops, Unfolds bool
	// Endings, the module variables that can be Rebound, and the number of steps
	// up to the end of the body are set only for Options.Given.
	Endings []Ending
	Rebound []symbolic.Place
	BodyEnd int
	// Refusal is set, and nothing else, if the function is unsupported or its contract invalid.
	Refusal *program.Failure
}

// A Binding names a value.
type Binding struct {
	Name  string
	Value symbolic.Value
}

// Lower lowers the unit's target.
func Lower(unit *program.Unit, options Options) *Lowered {
	universe := types.NewUniverse(unit)
	displays := map[string]display{}
	for range maxRetypings {
		l := newLowerer(universe, options, displays)
		if refusal, again := l.run(); refusal != nil {
			return &Lowered{Refusal: refusal}
		} else if !again {
			return l.finish()
		}
	}
	return &Lowered{Refusal: &program.Failure{
		Kind: program.KindUnsupported, Site: program.Site{Symbol: unit.Target},
		Message: "no model for a container whose element type keeps changing", Hint: "annotate the variable that holds it",
	}}
}

func (l *lowerer) finish() *Lowered {
	l.assumeGiven()
	if l.sizesMatter {
		l.BoundLengths()
	}
	out := &l.out
	l.Series.Relate(out.Steps)
	out.Options, out.Bounds = l.options, l.And(out.Bounds, l.Series.Bounds)
	out.Unfolds = out.Unfolds || l.Series.Used()
	out.Relies, out.Axioms = slices.Sorted(maps.Keys(l.relies)), slices.Sorted(maps.Keys(l.axioms))
	out.Steps = append(l.imported, out.Steps...)
	l.Text.Relate(out.Steps)
	out.Admitted += len(l.imported)
	for i := range out.Obligations {
		out.Obligations[i].Step += len(l.imported)
	}
	return out
}

type lowerer struct {
	*symbolic.World
	context
	unit    *program.Unit
	target  *program.Function
	options Options
	out     Lowered

	state state
	jumps []jump
	// writes lists every region written so far, for loops to learn from.
	writes []symbolic.Region
	// allowed lists, for each contract that the target must keep, what it may change.
	allowed []licence
	// recursion is the target's measure at entry, once a call needs it.
	recursion *measure

	// displays outlives the run: it holds the types learnt for `[]` and the like.
	displays   map[string]display
	constants  map[*syntax.Node]symbolic.Value
	enumValues map[string][]symbolic.Value
	closures   map[string]closure
	// earlier holds the heaps that `old` has looked into. Constants have snapshots too, but keep their identity.
	earlier map[*symbolic.Heap]bool
	// imported holds what is known of constants. It goes before all other steps.
	imported []logic.Step
	// made lists the objects of the constants that are being worked out.
	made []symbolic.Atom
	// overwritten lists the container places written in objects from before entry.
	overwritten    []symbolic.Place
	depthVariables []*logic.Term
	relies, axioms map[string]bool
	evaluations    int
	// plainlyBehind holds the references behind facades that are known to be of a built-in class.
	plainlyBehind map[*logic.Term]bool
	// mayBeView is the type of some facade that was read, and that may show the contents of a dict or set.
	mayBeView *types.Type
	// maxlens has the limit of each deque made so far.
	maxlens map[*logic.Term]*logic.Term
	// tested has the classes that each value of unknown type has been tested against.
	tested map[*logic.Term][]string
	// sizesMatter says that some number may be too large for a float.
	sizesMatter bool
}

func newLowerer(universe *types.Universe, options Options, displays map[string]display) *lowerer {
	w := symbolic.NewWorld(universe)
	l := &lowerer{
		World: w, unit: universe.Unit, target: universe.Unit.Functions[universe.Unit.Target], options: options,
		displays: displays, constants: map[*syntax.Node]symbolic.Value{}, relies: map[string]bool{}, axioms: map[string]bool{},
		enumValues: map[string][]symbolic.Value{}, closures: map[string]closure{}, earlier: map[*symbolic.Heap]bool{},
		state: state{guard: w.True, known: w.True, heap: w.Entry},
	}
	l.out.Bounds = w.True
	l.context = context{ambient: w.True, frame: &frame{symbol: l.target.ID, function: l.target, entry: w.Entry}}
	l.out.World, w.Series.Thorough = w, options.Eager
	if options.Small {
		w.Series.Few = few
	}
	return l
}

// invalid is the panic value for a faulty contract.
type invalid string

// diagnosed is the panic value for a construct that the front end found to have no model. It is the whole message.
type diagnosed string

// retyped is the panic value that asks for a new run, because displays has changed.
type retyped struct{}

func (l *lowerer) run() (refusal *program.Failure, again bool) {
	defer func() {
		failure := program.Failure{Site: l.site(), Via: l.frame.via}
		switch cause := recover().(type) {
		case nil:
			return
		case retyped:
			again = true
			return
		case symbolic.Unsupported:
			failure.Kind, failure.Message = program.KindUnsupported, "no model for "+string(cause)
		case diagnosed:
			failure.Kind, failure.Message = program.KindUnsupported, string(cause)
		case invalid:
			failure.Kind, failure.Message = program.KindInvalid, string(cause)
		default:
			panic(cause)
		}
		refusal = &failure
	}()
	// One step, such as a sum or a concatenation, can make any number of terms.
	defer l.Limit(maxTerms, tooLarge)()
	l.verify()
	return nil, false
}

// attempt runs f, and undoes it if it meets something that cannot be lowered.
func (l *lowerer) attempt(f func()) (done bool) {
	before := l.checkpoint()
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case symbolic.Unsupported, invalid:
			l.rollback(before)
		default:
			panic(cause)
		}
	}()
	f()
	return true
}

// unsupported ends the run. The text names the construct, and follows "no model for".
func unsupported(format string, args ...any) symbolic.Value {
	panic(symbolic.Unsupported(sprintf(format, args)))
}

// sprintf is fmt.Sprintf, with syntax nodes spelt as code.
func sprintf(format string, args []any) string {
	args = slices.Clone(args)
	for i, arg := range args {
		if n, ok := arg.(*syntax.Node); ok {
			args[i] = syntax.Print(n)
		}
	}
	return fmt.Sprintf(format, args...)
}

func tooLarge() {
	unsupported("a function this large, counting the bodies of its callees that have no postcondition")
}

// visit moves to a node, and returns the one to go back to.
func (l *lowerer) visit(n *syntax.Node) *syntax.Node {
	if l.evaluations++; l.evaluations > maxEvaluations || l.Size() >= maxTerms {
		tooLarge()
	}
	outer := l.at
	if n.ID != 0 {
		l.at = n
	}
	return outer
}

// pointAt runs f with failures placed at a node.
func (l *lowerer) pointAt(n *syntax.Node, f func()) {
	outer := l.visit(n)
	f()
	l.at = outer
}

func (l *lowerer) site() program.Site {
	site := program.Site{Symbol: l.frame.symbol}
	if l.at != nil {
		site.Node = l.at.ID
	}
	return site
}
