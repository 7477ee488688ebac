// Package program holds Python definitions in the form that is hashed, proved
// and replayed, and the outcome of proving them.
//
// A symbol names a definition. For one in the workspace it is the id that users
// see, "path/from/root.py::Qualified.name". For one that axbuild models itself
// it is the dotted name, such as "builtins.len", "math.floor" or "typing.Final".
package program

import "axbuild/toolchains/python/syntax"

// A Unit is one function with all that its proof may read. Proving is a pure
// function of the unit, so nothing in it may depend on layout, on the machine,
// or on the body of a callee that the proof treats as opaque.
type Unit struct {
	// Target is the symbol of the function to prove. It is in Functions, with its body.
	Target    string
	Functions map[string]*Function
	Classes   map[string]*Class
	Variables map[string]*Variable
	// StubModules maps the path of each .pyi file in the symbols to the dotted name
	// of the module that it describes. Only a replay unit has it.
	StubModules map[string]string
}

// A Function is a def, a method or a stub.
type Function struct {
	_    struct{} `cbor:",toarray"`
	ID   string
	Role Role
	// Owner is the symbol of the class that defines a method.
	Owner string
	// Params is a syntax.Params node. Defaults are resolved in the module's scope.
	Params  *syntax.Node
	Returns *syntax.Node
	// Contract holds the function's own clauses; see Overrides for inherited ones.
	Contract Contract
	// Body is a syntax.Block without the docstring and the asserts that became
	// preconditions. It is nil in a stub, and where a unit treats the function as opaque.
	Body *syntax.Node
	// Stub marks an axiom: a declaration in a .pyi file.
	Stub bool
	// Abstract marks an abstract method, or a member of a Protocol with no code.
	Abstract bool
	// Cached marks a function under functools.cache or functools.lru_cache.
	Cached bool
	// Async marks an `async def`, and Wrapper is the symbol of a library's decorator that
	// replay can apply. Each comes with a Problem.
	Async   bool
	Wrapper string
	// Overloads lists a stub's @overload variants in order, each with the same ID.
	Overloads []*Function
	// Overrides lists the symbols of all the methods that this one overrides.
	Overrides []string
	// Globals lists, sorted, the module variables that are not constant and that the
	// function or its callees may read or write, leaving out those of a scalar type.
	// The unit has them, so that a caller knows all the objects that a call can reach.
	Globals []string
	Habits  Habits
	// Implemented lists, in a unit's target, the facades that the unit names and of which the verified sources define a class.
	// It also has the built-in exceptions that it names and of which they define one that formats itself.
	Implemented []string
	// Cycle names the call cycle that the function may be in, or is empty.
	Cycle string
	// Mutual says that the cycle has other members.
	Mutual bool
	// Problems holds what is wrong with the signature, decorators or contract.
	Problems []Problem
	// BodyProblems holds what is wrong in the body. It is left out with the body.
	BodyProblems []Problem
}

// Habits is what callers know of a body besides its contract. It is inferred, and
// then proved with the body. It means nothing for a stub or an abstract method.
type Habits struct {
	_ struct{} `cbor:",toarray"`
	// Rebinds lists, sorted, the fields that hold objects or containers and that may be made to hold others.
	Rebinds []string
	// Adopts lists, sorted, those that may be given one that the call did not make.
	Adopts []string
	// NewResult says that the call makes the object or container that it returns.
	NewResult bool
	// IntResult says that it may return an int where its annotation has float.
	IntResult bool
}

// Role says how a function is bound when it is reached through its name.
type Role uint8

// The roles of a function.
const (
	Plain Role = iota
	Method
	StaticMethod
	ClassMethod
	Getter
	Setter
)

// A Problem keeps a definition from being verified.
type Problem struct {
	// Invalid is true for a faulty contract, and false for a construct with no model.
	Invalid bool
	// Runnable says that replay can run the definition all the same.
	Runnable bool
	Node     int32
	Message  string
	// Member, in a class's problem, names the only member whose uses it keeps out.
	Member string
}

// AnyMethod is the Member for all the methods that an attribute of an instance could hide.
const AnyMethod = "*"

// Instantiation is the Member for calls of the class itself, and not of its subclasses.
const Instantiation = "()"

// SubclassText is the Member for formatting an exception that may be of a subclass which the class does not list.
const SubclassText = "!s"

// A Class is the shape of a class definition.
type Class struct {
	ID     string
	Flavor Flavor
	// Header is a syntax.ClassDef with an empty body: bases, keywords and decorators.
	Header *syntax.Node
	// MRO lists the class and its ancestors in resolution order, "builtins.object" left out.
	MRO []string
	// Subclasses lists every descendant in the verified sources, sorted. For an
	// exception class with no members to override it is empty. The descendants
	// of a Protocol include the classes that have all of its members.
	Subclasses []string
	// Fields lists the class's own attributes in order: those that its body
	// annotates or assigns, then those that its methods first store through self.
	Fields []Field
	// Methods maps the name of each of its own methods to the symbol; a setter
	// is "name.setter". A unit has the Function of those that its code names,
	// and of the special methods.
	Methods    map[string]string
	Invariants []*syntax.Node
	// Abstract says that some method is still abstract, so that the class cannot be called.
	Abstract bool
	// Frozen is set for a frozen dataclass or Pydantic model.
	Frozen bool
	// ValidatesAssignment is set for a Pydantic model with validate_assignment=True.
	ValidatesAssignment bool
	// Stub marks a class declared in a .pyi file.
	Stub     bool
	Problems []Problem
}

// Flavor says which library, if any, gives a class behaviour beyond its body.
// A subclass has its ancestor's flavor, but only a decorated class is a Dataclass.
type Flavor uint8

// The flavors of a class.
const (
	Ordinary Flavor = iota
	Exception
	Dataclass
	NamedTuple
	TypedDict
	Enum
	IntEnum
	Pydantic
	Protocol
)

// A Field is an attribute of a class or of its instances, or a member of an enum.
type Field struct {
	Name string
	// Type is the annotation. Where there is none it is the union of the evident
	// types of the values stored, which every store is checked against, or nil.
	Type *syntax.Node
	// Value is what the class body assigns, such as `3`, `field(...)` or `auto()`.
	Value *syntax.Node
	// Annotated says that the class body annotates it.
	Annotated bool
	// Stored says of a field with a Value that some verified source may assign to
	// an attribute of that name on an instance.
	Stored bool
	// Late says that it is neither in the class body nor stored by a constructor, so an instance may lack it.
	Late bool
	// Guessed says that Type is no annotation, and that the type of some store to the field is not evident.
	Guessed bool
	// Rebound says that some verified source may assign to it on the class itself.
	Rebound bool
}

// A Variable is a module-level name that is not a function, class or module.
// Type aliases and TypeVars are constants too.
type Variable struct {
	ID string
	// Type is the annotation, without Final; or, for a variable that is not
	// constant, the evident type of its literal value; or nil.
	Type *syntax.Node
	// Value is the expression that a constant is bound to, and nil for any other variable.
	Value *syntax.Node
	// Private is set for a constant whose value, if it is a container, the
	// verified sources only read and never pass on. Without it, the name is
	// fixed but only a deeply immutable value is known.
	Private bool
}
