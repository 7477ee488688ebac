package session

import (
	"context"

	"axbuild/actions/pipeline"
	"axbuild/actions/propose"
)

// Suggest proposes contracts for some functions of a prepared request. It leaves the record of the last build alone.
func (s *Session) Suggest(ctx context.Context, request pipeline.Request, ids []string) ([]propose.Contract, error) {
	if s.trial == nil {
		s.trial = s.Pipeline.Trial()
	}
	return propose.Contracts(ctx, s.trial, request, ids)
}

// Uncontracted lists the functions that are inside the fragment and have no contract.
func Uncontracted(functions []pipeline.Inspected) (ids []string) {
	for _, f := range functions {
		if !f.Checked && len(f.Failures) == 0 && !f.Unit.Functions[f.ID].Stub {
			ids = append(ids, f.ID)
		}
	}
	return ids
}
