package pipeline

import "context"

// An Audit is the result of proving again what the cache had answered.
type Audit struct {
	// Checked counts the cached proofs; Wrong lists the functions for which the cache disagreed, and is now put right.
	Checked int
	Wrong   []string
}

// Audit builds from nothing, and compares with what the cache holds: each proof,
// and each verdict that the checkout's stored graph gives.
func (s *Session) Audit(ctx context.Context, request Request) (*Audit, error) {
	request.Everything = true
	cached, err := s.Build(ctx, request)
	if err != nil {
		return nil, err
	}
	fresh := open(s.root, s.store, nil, "")
	defer fresh.Close()
	fresh.table.Audit, fresh.table.Shared = true, s.table.Shared
	truth, err := fresh.Build(ctx, request)
	if err != nil {
		return nil, err
	}
	audit := fresh.call.audit
	audit.Wrong = sortedSet(append(audit.Wrong, disagreements(cached, truth)...))
	if len(audit.Wrong) > 0 {
		s.graph.Forget()
	}
	return &audit, nil
}

func disagreements(cached, truth *Report) (ids []string) {
	left := map[string]Function{}
	for _, f := range cached.Functions {
		left[f.ID] = f
	}
	for _, f := range truth.Functions {
		// A fault is never cached, so a verdict that had one shows nothing about the cache.
		if left[f.ID].Verdict != f.Verdict && len(cached.Faults)+len(truth.Faults) == 0 {
			ids = append(ids, f.ID)
		}
	}
	return ids
}
