package link

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Summary holds the finished definitions of a file, by symbol.
type Summary struct {
	Functions map[string]*Sealed
	Classes   map[string]*Sealed
	// Listed has the functions in source order, and Checked those with a contract. Callers see neither.
	Listed, Checked []string `cbor:",omitempty"`
}

// Sealed is a function, a class or a variable in the form in which units hold it.
type Sealed struct {
	_        struct{} `cbor:",toarray"`
	Function *program.Function
	Class    *program.Class
	Variable *program.Variable
	Seal     Seal
	// Head is what a function mentions outside its body, or a class's special methods. Body is all else.
	Head, Body Mentions
	// Opaque marks a function whose body is left out.
	Opaque bool
	// Outside is the opaque form of a function that has one. Only BodiesStep gives it.
	Outside *Sealed
}

func (s *Sealed) symbol() string {
	switch {
	case s.Function != nil:
		return s.Function.ID
	case s.Class != nil:
		return s.Class.ID
	}
	return s.Variable.ID
}

// BodiesStep takes a file's path, and gives each function with its body.
var BodiesStep = Step[Summary]{"bodies", func(w Workspace, path string) *Summary {
	definitions, flow := DefinitionsStep.Get(w, path), FlowsStep.Get(w, path)
	summary := &Summary{Functions: make(map[string]*Sealed, len(definitions.Functions)), Classes: map[string]*Sealed{}}
	ints := intFields(definitions)
	for _, f := range definitions.Functions {
		inherited := inheritanceOf(w, f)
		finished := finishFunction(f, inherited, flow.Functions[f.ID], ints)
		summary.Functions[f.ID] = sealed(finished, isOpaque(f, inherited))
		summary.Listed = append(summary.Listed, f.ID)
		if f.Contract.Checked || inherited.checked || inherited.guarded {
			summary.Checked = append(summary.Checked, f.ID)
		}
	}
	slices.Sort(summary.Checked)
	for _, outline := range definitions.Classes {
		class := finishClass(outline, lineageOf(w, outline.ID))
		summary.Classes[class.ID] = &Sealed{Class: class, Seal: sealClass(class), Head: specialMethods(class), Body: classMentions(class)}
	}
	return summary
}}

// SummaryStep takes a file's path, and gives each function as its callers see it.
var SummaryStep = Step[Summary]{"summary", func(w Workspace, path string) *Summary {
	bodies := BodiesStep.Get(w, path)
	summary := &Summary{Functions: make(map[string]*Sealed, len(bodies.Functions)), Classes: bodies.Classes}
	for symbol, f := range bodies.Functions {
		summary.Functions[symbol] = f.outside()
	}
	return summary
}}

func (s *Sealed) outside() *Sealed {
	if s.Outside != nil {
		return s.Outside
	}
	return s
}

// finishFunction fills in what takes the whole workspace. Flow is nil if there is nothing to say.
func finishFunction(own *program.Function, inherited inheritance, flow *Flow, intFields []string) *program.Function {
	f := *own
	// Whether a function is checked by default has no bearing on a proof.
	f.Contract.Checked = false
	f.Overrides = inherited.overrides
	f.Abstract = f.Abstract || inherited.protocol && hasNoCode(f.Body)
	if flow != nil {
		f.Cycle, f.Mutual, f.Globals = flow.Cycle, flow.Mutual, flow.Globals
	}
	if flow != nil && flow.Crowded {
		f.Problems = append(slices.Clip(f.Problems), unsupported(nil, "it reaches more than %d mutable module variables", MaxGlobals))
	}
	switch {
	case f.Contract.Frame.Declared:
	case f.Stub:
		f.Contract.Frame = stubFrame(f.Params)
	case flow != nil:
		f.Contract.Frame = flow.Frame
	}
	f.Habits = habitsOf(&f, flow, intFields)
	f.Overloads = nil
	for _, overload := range own.Overloads {
		f.Overloads = append(f.Overloads, finishFunction(overload, inherited, flow, intFields))
	}
	return &f
}

func hasNoCode(body *syntax.Node) bool {
	return body == nil || !slices.ContainsFunc(body.Kids, func(n *syntax.Node) bool {
		return n.Kind != syntax.Pass && (n.Kind != syntax.ExprStmt || n.Kids[0].Kind != syntax.Ellipsis)
	})
}

func stubFrame(params *syntax.Node) (frame program.Frame) {
	for _, param := range params.Kids {
		frame.Paths = append(frame.Paths, syntax.New(syntax.Name, param.Text))
	}
	return frame
}

func sealed(f *program.Function, opaque bool) *Sealed {
	head, whole := sealFunction(f)
	result := &Sealed{Function: f, Seal: whole, Head: headMentions(f), Body: codeMentions(f.Body)}
	if opaque && !f.Stub {
		outside := *f
		outside.Body, outside.BodyProblems = nil, nil
		result.Outside = &Sealed{Function: &outside, Seal: head, Head: result.Head, Opaque: true}
	}
	return result
}

// VariableStep takes a variable's symbol.
var VariableStep = Step[Global]{"variable", func(w Workspace, symbol string) *Global {
	v := newResolver(w).variable(symbol)
	return &Global{
		Sealed:  Sealed{Variable: &v.Variable, Seal: sealVariable(&v.Variable), Body: codeMentions(v.Type, v.Value)},
		Mutable: !v.known(),
	}
}}

// A Global is a module variable.
type Global struct {
	Sealed Sealed
	// Mutable says that its value, or something inside that, may change.
	Mutable bool
}
