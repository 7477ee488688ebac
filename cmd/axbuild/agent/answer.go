package agent

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/report"
)

// An agent reads all of a result, so each is kept small.
const (
	defaultLimit = 25
	maxLimit     = 200
	// maxItems bounds any list but that of the functions.
	maxItems = 30
	// maxText bounds a message, in characters.
	maxText = 2000
)

// A page is the part of a list of functions that a call asks for.
type page struct {
	Limit  int `json:"limit,omitempty" jsonschema:"the most functions to list"`
	Offset int `json:"offset,omitempty" jsonschema:"how many to skip; take it from next_offset"`
}

func (p page) end() int { return p.Offset + cmp.Or(p.Limit, defaultLimit) }

// cut gives a page of some functions, and notes in the answer what is left.
func cut[T any](functions []T, p page, a *answer) []T {
	start, end := min(p.Offset, len(functions)), min(p.end(), len(functions))
	if a.Total = new(len(functions)); end < len(functions) {
		a.NextOffset = end
	}
	return functions[start:end]
}

// An answer is a document of the command line's, with some more fields.
type answer struct {
	document any
	// causes has more fields for some of the functions, by id.
	causes map[string]cause
	// held lists the actions whose files are missing. Anything may be in those, so nothing passes.
	held   []*run.Action
	failed bool
	summary
}

type summary struct {
	Passes     *bool          `json:"passes,omitempty" jsonschema:"whether nothing that was checked fails, listed or not"`
	Total      *int           `json:"total,omitempty" jsonschema:"the functions on all pages"`
	NextOffset int            `json:"next_offset,omitempty" jsonschema:"absent on the last page"`
	Omitted    map[string]int `json:"omitted,omitempty" jsonschema:"how many items were cut from the other lists, by field"`
	Warnings   []string       `json:"warnings,omitempty"`
}

// A cause says why a function was verified again.
type cause struct {
	Effect  pipeline.Effect `json:"effect,omitempty"`
	Because []string        `json:"because,omitempty"`
}

type object = map[string]any

// merge adds the fields of a value's JSON to an object.
func merge(into object, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, &into)
}

func (a answer) result() (*mcp.CallToolResult, error) {
	fields, omitted := object{}, map[string]int{}
	if err := errors.Join(merge(fields, a.document), merge(fields, a.summary)); err != nil {
		return nil, err
	}
	for _, item := range fields["functions"].([]any) {
		function := item.(object)
		if err := merge(function, a.causes[function["id"].(string)]); err != nil {
			return nil, err
		}
	}
	for _, action := range a.held {
		fields["passes"], fields["errors"] = false, append(fields["errors"].([]any), object{
			"kind": report.ActionError, "file": action.Outputs[0], "line": 0, "column": 0,
			"message": action.Owner + " was not run, so the files that it makes are missing",
			"hint":    "the user can build it with axbuild, or start this server with --run-actions",
		})
	}
	for _, name := range leftOut() {
		delete(fields, name)
	}
	if shorten("", fields, omitted); len(omitted) > 0 {
		fields["omitted"] = omitted
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // Clauses are full of < and >.
	if err := encoder.Encode(fields); err != nil {
		return nil, err
	}
	return &mcp.CallToolResult{
		Content: []mcp.Content{&mcp.TextContent{Text: text.String()}}, StructuredContent: json.RawMessage(text.String()), IsError: a.failed,
	}, nil
}

// leftOut names the fields of a build's document that say nothing to an agent.
func leftOut() []string { return []string{"outputs", "actions", "tools", "baseline"} }

// shorten cuts the long lists and messages in the value of a field, and counts the items that it drops.
func shorten(field string, value any, omitted map[string]int) any {
	switch v := value.(type) {
	case object:
		for name, part := range v {
			v[name] = shorten(name, part, omitted)
		}
	case []any:
		if field != "functions" && len(v) > maxItems {
			omitted[field] += len(v) - maxItems
			v = v[:maxItems]
		}
		for i, item := range v {
			v[i] = shorten(field, item, omitted)
		}
		return v
	case string:
		if field != "text" && utf8.RuneCountInString(v) > maxText { // The text of a suggestion must stay whole.
			return string([]rune(v)[:maxText]) + "…"
		}
	}
	return value
}
