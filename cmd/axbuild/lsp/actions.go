package lsp

import (
	"context"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"axbuild/actions/pipeline"
	"axbuild/actions/propose"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/toolchains/python/program"
)

// CodeAction offers what can be done for the function at the start of the range.
func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	d, v, spot, err := s.point(ctx, params.TextDocument, params.Range.Start)
	f := spot.Within
	if f == nil {
		return actions, err
	}
	// Some clients ask at each move of the cursor.
	invoked := params.Context.TriggerKind != protocol.CodeActionTriggerKindAutomatic
	if only := params.Context.Only; len(only) == 0 || slices.Contains(only, protocol.CodeActionKindQuickFix) {
		if mayRaise(f) || invoked && len(f.Failures) == 0 && (f.Result == nil || !f.Checked) {
			actions = s.suggest(ctx, d, v.open, f.ID)
		}
		if len(spot.Inferred) > 1 {
			actions = append(actions, s.inserting("Insert all the inferred clauses", d, spot.Inferred...))
		}
		for _, inferred := range spot.Inferred {
			actions = append(actions, s.inserting("Insert the inferred `"+inferred.Clause+"`", d, inferred))
		}
	}
	// Clients with no code lenses have no other way to ask for a proof.
	if f.Result == nil && len(params.Context.Only) == 0 && invoked {
		_, name, _ := strings.Cut(f.ID, "::")
		actions = append(actions, &protocol.CodeAction{Title: "Verify " + name, Command: verifying("verify", d, f.ID)})
	}
	return actions, ctx.Err()
}

func mayRaise(f *pipeline.Glanced) bool {
	return f.Result != nil && slices.ContainsFunc(f.Result.Failures, func(f pipeline.Failure) bool {
		return f.Kind == program.KindException || f.Kind == program.KindPrecondition
	})
}

// suggest offers a precondition that rules out a function's exceptions, and a whole contract if it has none.
func (s *server) suggest(ctx context.Context, d *document, open snapshot, id string) []protocol.CommandOrCodeAction {
	actions, adviser := []protocol.CommandOrCodeAction{}, d.workspace.adviser
	var contracts []propose.Contract
	s.complain(ctx, adviser.use(ctx, func() error {
		prepared, err := adviser.prepare(ctx, open)
		if err == nil {
			contracts, err = adviser.Suggest(ctx, prepared.Request, []string{id})
		}
		return err
	}))
	offer := func(what string, c propose.Contract) {
		var insertions []pipeline.Insertion
		for _, clause := range c.Clauses() {
			insertions = append(insertions, pipeline.Insertion{Above: c.Place.Line, Clause: clause})
		}
		title := "Insert the suggested " + what + " `" + terminal.Clip(strings.Join(c.Clauses(), "; "), maxTitle) + "`"
		actions = append(actions, s.inserting(title, d, insertions...))
	}
	for _, c := range contracts {
		if len(c.Requires) > 0 {
			offer("precondition", propose.Contract{Place: c.Place, Requires: c.Requires})
		}
		if len(c.Clauses()) > len(c.Requires) {
			offer("contract", c)
		}
	}
	return actions
}

func (s *server) inserting(title string, d *document, insertions ...pipeline.Insertion) *protocol.CodeAction {
	byLine := map[int][]string{}
	for _, insertion := range insertions {
		byLine[insertion.Above] = append(byLine[insertion.Above], insertion.Clause)
	}
	plain, versioned := []protocol.TextEdit{}, &protocol.TextDocumentEdit{}
	versioned.TextDocument.URI, versioned.TextDocument.Version = d.uri, &d.version
	for _, line := range slices.Sorted(maps.Keys(byLine)) {
		edit := d.insertClauses(line, byLine[line])
		plain, versioned.Edits = append(plain, edit), append(versioned.Edits, &edit)
	}
	edit := &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{d.uri: plain}}
	if s.can.versionedEdits {
		edit = &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{versioned}}
	}
	return &protocol.CodeAction{Title: title, Kind: new(protocol.CodeActionKindQuickFix), Edit: edit}
}
