package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/terminal"
)

// CodeLens takes a fresh look, so that not even a change whose event is still on its way leaves a verdict standing.
func (s *server) CodeLens(ctx context.Context, params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	lenses := []protocol.CodeLens{}
	d, _ := s.readable(params.TextDocument)
	if d == nil {
		return lenses, nil
	}
	yield(ctx)
	v, err := d.workspace.look(ctx, reread)
	if now := v.open[d.name]; now != nil && now.uri == d.uri {
		for _, f := range v.sheets[d.name].Functions {
			if f.Due || f.Result != nil {
				lenses = append(lenses, protocol.CodeLens{Range: now.span(f.Place), Command: verifying(title(f.Result), d, f.ID)})
			}
		}
	}
	return lenses, err
}

// readable returns an open document with the others of its moment, or nil if there is nothing to say about it.
func (s *server) readable(id protocol.TextDocumentIdentifier) (*document, snapshot) {
	d := s.document(id.URI)
	if d == nil || d.workspace == nil || len(d.syntaxErrors()) > 0 {
		return nil, nil
	}
	open := d.workspace.snapshot()
	open[d.name] = d
	return d, open
}

func verifying(title string, d *document, ids ...string) protocol.Command {
	command := protocol.Command{Title: title, Command: verifyCommand}
	for _, argument := range append([]string{string(d.uri)}, ids...) {
		data, _ := protocol.Marshal(protocol.String(argument)) // a string cannot fail
		command.Arguments = append(command.Arguments, data)
	}
	return command
}

// title sums up a verdict, or offers to get one.
func title(result *pipeline.Function) string {
	switch {
	case result == nil:
		return "verify"
	case result.Verdict == evidence.Conditional:
		return "conditional on " + strings.Join(result.BlockedBy, ", ")
	case result.Verdict == evidence.Proved && len(result.Axioms) > 0:
		return "proved, with " + terminal.Count(len(result.Axioms), "axiom")
	case len(result.Failures) > 0 && result.Failures[0].Counterexample != "":
		return string(result.Verdict) + " by " + terminal.Clip(result.Failures[0].Counterexample, maxTitle)
	}
	return string(result.Verdict)
}

const maxTitle = 80

// verdictTitles tells one state of a document's lenses from another, wherever those stand.
func (v view) verdictTitles(d *document) (titles []string) {
	for _, f := range v.sheets[d.name].Functions {
		if f.Due || f.Result != nil {
			titles = append(titles, title(f.Result))
		}
	}
	return titles
}
