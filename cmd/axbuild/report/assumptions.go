package report

// An assumption is something that every proof takes on trust.
type assumption struct {
	Title string `json:"title"`
	Text  string `json:"text"`
	// Guards says how far `axbuild guard` discharges it: "mostly", "partly" or "not".
	Guards string `json:"guards"`
	// Checked is what a guarded module sees to, and Left what stays on trust even then.
	Checked string `json:"checked,omitempty"`
	Left    string `json:"left"`
}

func assumptions() []assumption {
	return []assumption{
		{
			Title: "Values have their types", Guards: "mostly",
			Text:    "At entry, arguments, fields and elements have their annotated types. A bool is an int; no other subclass of a built-in type is passed; a float is a float. A Pydantic model was built through its validation.",
			Checked: "Arguments, and the module variables that the call can reach, are checked deeply and exactly. So is the precondition. A Pydantic model that is frozen or validates assignment is validated again.",
			Left:    "Calls that do not go through the guarded package, and the insides of values whose type has no model, such as a type variable, a `Callable` or a library's class.",
		},
		{
			Title: "Nobody patches the code", Guards: "mostly",
			Text:    "Nobody rebinds or mutates verified functions, classes, constants or builtins from outside the verified sources.",
			Checked: "The guard runs a private copy of the proved code, which rebinding does not reach. The package cannot be imported once a source has changed.",
			Left:    "Code that reaches into the guard's own internals, and patches to the libraries behind stubs.",
		},
		{
			Title: "Nothing runs alongside", Guards: "partly",
			Text:    "No other thread, signal handler or finalizer changes the data during a call. Output streams and log handlers neither fail nor touch it.",
			Checked: "The call works on copies of its arguments, which other code does not hold.",
			Left:    "Changes made while the data is copied in or written back, and the behaviour of streams and log handlers.",
		},
		{
			Title: "Limits are not hit", Guards: "not",
			Text: "The interpreter's limits (memory, recursion depth, digits in str(int), 2**63 for a position or count in a list) are not hit.",
			Left: "Hitting a limit raises an exception that the contract does not mention.",
		},
		{
			Title: "Subclasses keep contracts", Guards: "mostly",
			Text:    "Subclasses outside the verified sources keep the contracts of the methods that they override, and the behaviour of those that have no postcondition.",
			Checked: "An instance of an outside subclass is refused, even where the annotation is `Any`.",
			Left:    "Calls that do not go through the guarded package.",
		},
		{
			Title: "Axioms and tools are right", Guards: "partly",
			Text:    "The listed axioms are true, and so are the prover and axbuild itself.",
			Checked: "With `--postconditions`, a call that breaks its contract raises an error that blames the callee.",
			Left:    "A false axiom or a wrong proof is noticed only on a call that it breaks, and only with that option.",
		},
	}
}

// Assumptions returns all that a proof takes on trust.
func Assumptions() []string {
	return each(assumptions(), func(a assumption) string { return a.Text })
}
