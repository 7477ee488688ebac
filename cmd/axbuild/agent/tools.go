package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/report"
	"axbuild/rules"
)

type suggesting struct {
	Suggest *bool `json:"suggest,omitempty" jsonschema:"false leaves out the suggested contracts, and then no solver runs"`
}

type aFunction struct {
	ID string `json:"id" jsonschema:"a function's id, such as billing/tax.py::Invoice.total"`
}

type checkFile struct {
	Path string `json:"path" jsonschema:"a .py or .pyi file, such as billing/tax.py"`
	suggesting
	page
}

type checkFunction struct {
	aFunction
	suggesting
}

type changes struct {
	Path  string `json:"path,omitempty" jsonschema:"a folder or file to keep to; the default is the whole workspace"`
	Since string `json:"since,omitempty" jsonschema:"a git revision to compare with instead of the last build; REV... is its merge base with HEAD"`
	page
}

type impacts struct {
	IDs []string `json:"ids,omitempty" jsonschema:"functions to take as changed, instead of comparing"`
	changes
}

type frames struct {
	ID   string `json:"id,omitempty" jsonschema:"a function's id, such as billing/tax.py::Invoice.total"`
	Path string `json:"path,omitempty" jsonschema:"a file, instead of an id"`
	page
}

const aboutSuggestions = ` A function that has no contract may get a suggestion: preconditions that rule out its exceptions, and postconditions ` +
	`that were proved under them. To take it, insert all of its text above its line, from the bottom of the file upwards; then call verify-changed, ` +
	`since callers must now meet it.`

func (s *server) addTools(protocol *mcp.Server, readOnly bool) {
	add := func(tool *mcp.Tool, handler mcp.ToolHandler) {
		tool.Annotations = &mcp.ToolAnnotations{ReadOnlyHint: readOnly, DestructiveHint: new(false), OpenWorldHint: new(!readOnly)}
		protocol.AddTool(tool, handler)
	}
	build := report.Build{Report: &pipeline.Report{}, Made: &run.Result{}}.Document()
	check := outputSchema(report.Check{}.Document(), false)

	add(tool(s, "check-file", "Check a file", check, s.checkFile,
		`Say which functions of a file can be verified ("supported"), and what keeps each of the others out. It gives no verdict on contracts that exist.`+aboutSuggestions))
	add(tool(s, "check-function", "Check a function", check, s.checkFunction,
		`Say whether a function can be verified ("supported"), or what keeps it out. It gives no verdict on a contract that exists.`+aboutSuggestions))
	add(tool(s, "verify-function", "Verify a function", outputSchema(build, false), s.verifyFunction,
		`Prove one function, or find a call that breaks it. One with no contract is checked against its type hints and for exceptions. `+
			`It comes first in the result, followed by the functions that it relies on and that fail.`))
	add(tool(s, "verify-changed", "Verify what changed", outputSchema(build, true), s.verifyChanged,
		`Bring all verdicts up to date, proving only what edits have made stale. Lists the functions that fail, whenever they broke, `+
			`and then those that were proved again, with the reason. With since, it verifies only the proofs that differ from that revision.`))
	add(tool(s, "verify-impacted", "Verify what a change reaches", outputSchema(build, true), s.verifyImpacted,
		`Like verify-changed, but also lists each function whose verdict rests on a changed one, with the chain of calls. `+
			`With ids, it verifies only those functions and all that rest on them, which shows what a change to their contracts reaches.`))
	add(tool(s, "explain-cache", "Explain a proof and its cache key", outputSchema(report.Explanation{Explanation: &pipeline.Explanation{}}.Document(), false), s.explainCache,
		`Show whether a function's proof ran or came from a cache (origin), why it last ran, and the parts of its cache key; `+
			`also its obligations, inferred invariants and the contracts that it relies on. It is proved first if need be.`))
	add(tool(s, "frame-report", "Show contracts and frames", outputSchema(report.Frames{}.Document(), false), s.frameReport,
		`Show the contract of a function, or of each in a file, and what it reads and writes, declared or inferred. No solver runs.`))
}

// tool checks arguments itself, because the SDK would report a mistake in them with no kind.
func tool[Arguments any](s *server, name, title string, output any, run func(context.Context, Arguments) (answer, error), description string) (*mcp.Tool, mcp.ToolHandler) {
	input := inputSchema(*new(Arguments))
	read := func(data json.RawMessage) (arguments Arguments, err error) {
		resolved, err := input.Resolve(nil)
		if err != nil {
			return arguments, err
		}
		given := object{}
		if len(data) > 0 {
			err = json.Unmarshal(data, &given)
		}
		// Models often send null for what they mean to leave out.
		maps.DeleteFunc(given, func(_ string, value any) bool { return value == nil })
		if err = cmp.Or(err, resolved.Validate(given)); err == nil {
			data, _ = json.Marshal(given) // It was JSON a moment ago.
			err = json.Unmarshal(data, &arguments)
		}
		if err != nil {
			return arguments, &rules.Error{Message: err.Error(), Hint: name + " takes " + strings.Join(input.PropertyOrder, ", ")}
		}
		return arguments, nil
	}
	return &mcp.Tool{Name: name, Title: title, Description: description, InputSchema: input, OutputSchema: output},
		func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return s.call(ctx, request, func() (answer, error) {
				arguments, err := read(request.Params.Arguments)
				if err != nil {
					return answer{}, err
				}
				return run(ctx, arguments)
			})
		}
}
