package runtime

import (
	"cmp"
	"fmt"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A wireRequest is one line of JSON for axreplay.server. Candidates travel as data, never as source.
type wireRequest struct {
	*checks
	Candidates []wireCandidate `json:"candidates"`
	Hunt       bool            `json:"hunt"`
	// Addresses spells each key for a test.
	Addresses map[string]string `json:"addresses"`
}

type wireCandidate struct {
	Args    []wireBinding `json:"args"`
	Globals []wireBinding `json:"globals"`
}

type wireBinding struct {
	Name  string    `json:"name"`
	Value wireValue `json:"value"`
}

type wireValue struct {
	Kind string `json:"kind"`
	// Text is bytes, because JSON's strings cannot hold surrogates or raw bytes.
	Text     []byte        `json:"text,omitempty"`
	Items    []wireValue   `json:"items,omitempty"`
	Fields   []wireBinding `json:"fields,omitempty"`
	Identity int           `json:"identity,omitempty"`
}

// A wireReply is axreplay.run.Ending, with what the search adds.
type wireReply struct {
	Reason         string
	Detail         string
	Kind           program.Kind
	Site, Via      int
	Callee         string
	Counterexample string
	Hint           string
	Volatile       bool
	Direct         bool
	Test           wireTest
}

const confirmed = "confirmed"

// maxLiteral is the length of the longest literal that is offered as an input.
const maxLiteral = 60

func literal(n *node) (wireValue, bool) {
	kind, ok := map[syntax.Kind]string{syntax.Int: "int", syntax.Float: "float", syntax.Str: "str", syntax.Bytes: "bytes"}[n.Kind]
	if !ok || len(n.Text) > maxLiteral {
		return wireValue{}, false
	}
	return wireValue{Kind: kind, Text: []byte(n.Text)}, true
}

func (c *checks) request(request Request) wireRequest {
	return wireRequest{c, each(request.Candidates, c.candidate), request.Hunt, c.addresses()}
}

func (c *checks) candidate(candidate program.Candidate) wireCandidate {
	globals := each(candidate.Globals, c.binding)
	for i := range globals {
		globals[i].Name = c.keys[globals[i].Name]
	}
	return wireCandidate{Args: each(candidate.Args, c.binding), Globals: globals}
}

func (c *checks) binding(binding program.Binding) wireBinding {
	return wireBinding{Name: binding.Name, Value: c.value(binding.Value)}
}

func (c *checks) value(value program.Value) wireValue {
	if value.Kind == program.ValueObject || value.Kind == program.ValueMember {
		value.Text = c.keys[value.Text]
	}
	return wireValue{kindNames()[value.Kind], []byte(value.Text), each(value.Items, c.value), each(value.Fields, c.binding), value.Identity}
}

func kindNames() []string {
	return []string{
		program.ValueNone: "none", program.ValueBool: "bool", program.ValueInt: "int", program.ValueFloat: "float",
		program.ValueStr: "str", program.ValueBytes: "bytes", program.ValueTuple: "tuple", program.ValueList: "list",
		program.ValueSet: "set", program.ValueFrozenSet: "frozenset", program.ValueDict: "dict",
		program.ValueObject: "object", program.ValueMember: "member", program.ValueSame: "same", program.ValueOther: "other",
	}
}

func (c *checks) result(reply wireReply, target string) (Result, error) {
	if min(reply.Site, reply.Via) < 0 || max(reply.Site, reply.Via) >= len(c.sites) {
		return Result{}, fmt.Errorf("replied with the unknown sites %d and %d", reply.Site, reply.Via)
	}
	at, via := c.sites[reply.Site], c.sites[reply.Via]
	message := c.describe(reply)
	if reply.Reason != confirmed {
		return Result{Reason: Reason(reply.Reason), Detail: explain(reply, message), Callee: reply.Callee, Volatile: reply.Volatile}, nil
	}
	failure := &program.Failure{
		Kind: reply.Kind, Site: cmp.Or(at.Site, program.Site{Symbol: target}), Message: message,
		Hint: reply.Hint, Counterexample: reply.Counterexample, Test: c.regression(reply),
	}
	if via.Site != at.Site {
		failure.Via = via.Site
	}
	return Result{Failure: failure, Volatile: reply.Volatile}, nil
}

// clauseMark starts a Detail that goes on from the text of the clause at Site.
const clauseMark = ' '

func (c *checks) describe(reply wireReply) string {
	if reply.Detail != "" && reply.Detail[0] == clauseMark {
		return syntax.Print(c.sites[reply.Site].node) + reply.Detail
	}
	return reply.Detail
}

func explain(reply wireReply, message string) string {
	call := cmp.Or(reply.Counterexample, "the call")
	switch Reason(reply.Reason) {
	case RanFine:
		return call + " keeps the contract on CPython, so an invariant or a callee's contract may be too weak"
	case CalleeFault:
		return fmt.Sprintf("in %s, %s breaks its own contract: %s", call, shortName(reply.Callee), message)
	case Rejected:
		return call + " is not an allowed call: " + message
	default:
		return "replay was inconclusive: " + message
	}
}
