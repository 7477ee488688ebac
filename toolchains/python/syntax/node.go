// Package syntax reads Python source into a tree that is free of layout.
//
// Every construct is a Node. One shape for all of them lets a single walker,
// encoder and printer serve the hash, the prover and the run-time emitter.
package syntax

// A Node is an expression, a statement or a part of one. Nodes are never
// changed once their definition is built, so they may be shared.
type Node struct {
	Kind Kind
	// ID numbers the node within its definition, from 1, and indexes the
	// source map. It is 0 in a node that stands for no source text.
	ID   int32
	Text string
	// Kids has the layout given at the node's Kind. An absent optional kid is nil.
	Kids []*Node
}

// Kind says which construct a Node is.
type Kind uint8

// In the layouts below, `x?` may be nil and `x...` is any number of kids.
const (
	Invalid Kind = iota

	// Atoms.

	Name     // Text is the identifier: NFKC-normalised, and mangled inside a class
	Int      // Text is decimal digits
	Float    // Text is strconv.FormatFloat(v, 'g', -1, 64)
	Complex  // Text is the imaginary part, spelt as for Float
	Str      // Text is the value in UTF-8, with each surrogate as three bytes; see Runes
	Bytes    // Text is the value
	True     // no kids
	False    // no kids
	None     // no kids
	Ellipsis // no kids

	// Expressions.

	FString       // (Str | Format)...
	Format        // value, FString?; Text is the conversion: "", "r", "s" or "a"
	Unary         // operand; Text is "-", "+", "~" or "not"
	Binary        // left, right; Text is the operator
	BoolOp        // left, right; Text is "and" or "or"
	Compare       // first, Comparand...
	Comparand     // operand; Text is the operator, such as "<=", "not in" or "is not"
	IfExp         // test, then, else
	Named         // Name, value
	Lambda        // Params, body
	Call          // function, (expression | Starred | Keyword | DoubleStarred)...
	Keyword       // value; Text is the name
	Starred       // value
	DoubleStarred // value
	Attribute     // object; Text is the attribute, mangled inside a class
	Subscript     // object, index
	Slice         // lower?, upper?, step?
	Tuple         // element...
	List          // element...
	Set           // element...
	Dict          // (Pair | DoubleStarred)...
	Pair          // key, value
	ListComp      // element, CompFor...
	SetComp       // element, CompFor...
	DictComp      // Pair, CompFor...
	Generator     // element, CompFor...
	CompFor       // target, iterable, condition...; Text is "" or "async"
	Await         // value
	Yield         // value?
	YieldFrom     // value

	// Forms of the clause language. Those spelt like a call or a name are made
	// by linking, which knows whether the name means something else.

	Implies   // premise, conclusion
	Iff       // left, right
	Forall    // body, CompFor...
	Exists    // body, CompFor...
	Result    // no kids
	Old       // value; Text is "", OldShared or OldCopied
	Where     // value, taken at entry with only the parameters in scope; Text is its name
	Fresh     // value
	LoopIndex // no kids
	ReMatch   // string, pattern
	IsShape   // value, class?
	IsValid   // value, class?

	// Names after linking. A Name that remains is local to the function.

	Ref        // Text is a symbol; see package program
	Unresolved // Text says why the name has no meaning that can be relied on

	// Statements.

	Block      // statement...
	ExprStmt   // value
	Assign     // value, target...
	AugAssign  // target, value; Text is the operator without its "="
	AnnAssign  // target, annotation, value?
	Return     // value?
	Delete     // target...
	Pass       // no kids
	Break      // no kids
	Continue   // no kids
	Raise      // exception?, cause?
	Assert     // test, message?
	Global     // Name...
	Nonlocal   // Name...
	If         // test, Block, Block
	While      // test, Block, else Block, Block of Invariant and Decreases
	For        // target, iterable, Block, else Block, Block of Invariant and Decreases; Text is "" or "async"
	Try        // Block, else Block, finally Block, Handler...; Text is "" or "*"
	Handler    // class?, target?, Block
	With       // Block, WithItem...; Text is "" or "async"
	WithItem   // manager, target?
	Match      // subject, Case...
	Case       // pattern, guard?, Block
	Import     // Alias...
	FromImport // Alias...; Text is the module, with its leading dots
	Alias      // Name?, and after linking its value; Text is what is imported, or "*"
	TypeAlias  // Name, TypeParams?, value
	Def        // Params, returns?, Block, Decorators, TypeParams?; Text is the name
	AsyncDef   // as Def
	ClassDef   // Arguments, Block, Decorators, TypeParams?; Text is the name
	Defined    // stands for a def or class that a module keeps apart; Text is its key there

	// Statements written as `#@` comments.

	Invariant   // condition
	Decreases   // measure...; no kids for `decreases *`
	GhostAssert // condition
	Proof       // Call

	// Parts of definitions.

	Params          // one of the five kinds below for each parameter
	PositionalParam // annotation?, default?; Text is the name
	PlainParam      // as PositionalParam
	StarParam       // as PositionalParam
	KeywordParam    // as PositionalParam
	DoubleStarParam // as PositionalParam
	Decorators      // expression...
	Arguments       // as the arguments of a Call
	TypeParams      // TypeParam...
	TypeParam       // bound?, default?; Text is the name, with its leading stars

	// Patterns. A literal or a dotted name stands for itself.

	MatchAs       // pattern?, target?; both nil for `_`
	MatchOr       // pattern...
	MatchSequence // (pattern | MatchStar)...
	MatchStar     // target?
	MatchMapping  // rest target?, Pair of key and pattern...
	MatchClass    // class, (pattern | Keyword of pattern)...
)

// The Text of an Old node that saves less than a whole snapshot, as icontract
// does. For a value with no mutable container in it there is no difference.
const (
	// OldShared saves a reference: a container is seen in its state at exit.
	OldShared = "shared"
	// OldCopied saves a container, but sees those inside it in their state at exit.
	OldCopied = "copied"
)

// New makes a node that stands for no source text.
func New(kind Kind, text string, kids ...*Node) *Node {
	return &Node{Kind: kind, Text: text, Kids: kids}
}

// Walk visits n and its descendants, parents first. It skips the kids of a
// node for which visit returns false.
func Walk(n *Node, visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	for _, kid := range n.Kids {
		Walk(kid, visit)
	}
}
