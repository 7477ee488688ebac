package link

import "axbuild/toolchains/python/program"

// A Flow is what the call graph decides about a function.
type Flow struct {
	Cycle   string
	Mutual  bool
	Frame   program.Frame
	Globals []string
}

// Flows has the flow of each function of a file for which there is something to say.
type Flows struct {
	Functions map[string]*Flow
}

// Conduct says what the functions of a file call and change.
type Conduct struct{}

// ConductStep takes a file's path.
var ConductStep = Step[Conduct]{"conduct", func(Workspace, string) *Conduct { return &Conduct{} }}

// FlowStep takes no key.
var FlowStep = Step[map[string]*Flows]{"flow", func(Workspace, string) *map[string]*Flows { return &map[string]*Flows{} }}

// FlowsStep takes a file's path.
var FlowsStep = Step[Flows]{"flows", func(w Workspace, path string) *Flows {
	if flows := (*FlowStep.Get(w, ""))[path]; flows != nil {
		return flows
	}
	return &Flows{}
}}
