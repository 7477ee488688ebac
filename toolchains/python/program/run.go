package program

// A Run is one call of a unit's target, as CPython made it. Each list, dict, set
// and object in it is a ValueSame, whose contents are in a State.
type Run struct {
	// Call is the line that was run, and Ending says how it went, such as "returns 3".
	Call, Ending  string
	Before, After State
	// Result is what it returned; for __init__, the new object.
	Result Value
	// Raised lists the exception's class and its ancestors, each as a symbol or else as a bare name.
	Raised []string
	// Breach is the promise that the call broke, or empty. If it is set, only Before and Raised are.
	Breach Kind
}

// A State is all that a call can reach at one moment.
type State struct {
	// Args has the parameters by name, and Globals the module variables by symbol.
	Args, Globals []Binding
	// Objects gives the contents for each Identity.
	Objects map[int]Value
}
