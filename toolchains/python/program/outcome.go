package program

// An Outcome is what the prover found for one unit. It is not yet a verdict:
// that also takes replay, and the outcomes of the functions in Relies.
type Outcome struct {
	_      struct{} `cbor:",toarray"`
	Status Status
	// Failures is empty exactly when Status is Holds or Assumed.
	Failures []Failure
	// Candidates are calls that may break the contract, the most promising first.
	Candidates []Candidate
	// Obligations lists all that had to be shown.
	Obligations []Obligation
	// Relies lists the functions and stubs whose contracts the proof assumed, sorted.
	Relies []string
	// Axioms lists the admitted claims, such as `decreases *`, sorted.
	Axioms []string
	// Inferred lists the loop clauses that the prover supplied.
	Inferred []Inferred
	// Overran says that the solver had to be stopped on some query. That depends
	// on the machine, so the outcome must not be cached.
	Overran bool
	// Cost is the solver's resource count.
	Cost int64
	// Lowering lets another prover take up the same Obligations.
	Lowering Lowering
}

// A Lowering records the lower.Options with which a proof ended.
type Lowering struct {
	_                struct{} `cbor:",toarray"`
	Eager, Inventive bool
	Dropped          []string
	// Checksum is of the steps that those options gave.
	Checksum uint32
}

// Status sums up an Outcome.
type Status uint8

// The statuses. The zero value claims nothing.
const (
	Open Status = iota
	Holds
	Assumed
	Unsupported
	Invalid
)

// A Site is a node of a definition; the source map gives its place.
type Site struct {
	_      struct{} `cbor:",toarray"`
	Symbol string
	// Node is a syntax.Node ID, or 0 for the definition's name.
	Node int32
}

// Kind says which promise an obligation or a failure is about.
type Kind string

// The kinds, as reports spell them.
const (
	KindPostcondition  Kind = "postcondition"
	KindPrecondition   Kind = "precondition"
	KindAssertion      Kind = "assertion"
	KindException      Kind = "exception"
	KindInvariant      Kind = "invariant"
	KindClassInvariant Kind = "class-invariant"
	KindTermination    Kind = "termination"
	KindFrame          Kind = "frame"
	KindType           Kind = "type"
	KindUnits          Kind = "units"
	KindUnsupported    Kind = "unsupported"
	KindInvalid        Kind = "invalid"
)

// An Obligation is one thing that must hold.
type Obligation struct {
	_    struct{} `cbor:",toarray"`
	Kind Kind
	// Site is the clause, or else the code that may fail.
	Site  Site
	Holds bool
	// Guessed says that it is about an inferred clause, and Countered that a solver has a model in which it fails.
	Guessed, Countered bool
}

// A Failure is an obligation that was not proved, a problem, or a broken run.
type Failure struct {
	Kind Kind
	// Site is the clause, or else the code that fails.
	Site Site
	// Via is the call or return in the target that leads to Site, if that is another place.
	Via     Site
	Message string
	// Hint says what to do about it.
	Hint string
	// State shows the values that the solver found, each as "name = value".
	State []string
	// Counterexample is a call that CPython ran. Only replay sets it.
	Counterexample string
	// Test is that call as the body of a test in plain Python, if such a test can show the failure.
	Test string
}

// Inferred is a clause that the prover supplied for a loop or a recursion.
type Inferred struct {
	Site Site
	// Clause is the text after `#@`.
	Clause string
}

// A Candidate is a call of the target that a solver suggests.
type Candidate struct {
	// Args has a value for each parameter in order: a tuple for *args, a dict
	// for **kwargs, and none for the self of __init__ or the cls of a class method.
	Args []Binding
	// Globals gives the module variables that matter, by symbol.
	Globals []Binding
}

// A Binding names a Value.
type Binding struct {
	Name  string
	Value Value
}

// A Value is a concrete Python value.
type Value struct {
	Kind ValueKind
	Text string
	// Items holds the elements; for a dict, keys and values in turn.
	Items  []Value
	Fields []Binding
	// Identity numbers a mutable object from 1, so that a later ValueSame can share it.
	Identity int
}

// ValueKind is the type of a Value.
type ValueKind uint8

// The kinds of Value.
const (
	ValueNone      ValueKind = iota
	ValueBool                // Text is "True" or "False"
	ValueInt                 // Text is decimal, with its sign
	ValueFloat               // Text is as Python's float() reads it, "nan" and "-inf" included
	ValueStr                 // Text is as in syntax.Str
	ValueBytes               // Text is the value
	ValueTuple               // Items
	ValueList                // Items
	ValueSet                 // Items
	ValueFrozenSet           // Items
	ValueDict                // Items
	ValueObject              // Text is the class's symbol; Fields, also for a NamedTuple
	ValueMember              // Text is an enum's symbol; Fields has one entry, which names the member
	ValueSame                // the object that first appeared with this Identity
	ValueOther               // in a Run, a value of any other type
)
