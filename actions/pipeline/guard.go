package pipeline

import (
	"context"
	"maps"
	"slices"

	"axbuild/actions/evidence"
	"axbuild/actions/guard"
	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/memo"
	"axbuild/toolchains/python/runtime"
)

// Guards is a package of guards, with the build that it rests on.
type Guards struct {
	*runtime.Guards
	Report *Report
	Origin Origin
}

// Guard proves the wanted functions, and writes guards for those that are proved.
func (s *Session) Guard(ctx context.Context, request Request, options guard.Options) (result Guards, err error) {
	err = s.run(ctx, request, proving, func(c *graph.Context) error {
		if result.Report, err = s.build(c); err != nil {
			return err
		}
		result.Origin = Local
		s.call.guarding = &guarding{options, &result.Origin}
		result.Guards, err = s.guards.Get(c, digest.OfParts(append(keysOf(s.call.wanted), string(codec.Encode(options)))...).String())
		return err
	})
	return result, err
}

// guarding is the part of a call that asks for guards.
type guarding struct {
	options guard.Options
	origin  *Origin
}

// computeGuards takes the selections and the options from the call, of which its key is the digest.
func (s *Session) computeGuards(c *graph.Context, _ string) (*runtime.Guards, error) {
	sum, err := s.summarize(c, s.call.wanted, true)
	if err != nil {
		return nil, err
	}
	wanted := groupByFile(s.call.wanted)
	maps.DeleteFunc(wanted, func(file string, _ []selection) bool { return !guard.IsProgram(file) })
	job := guard.Job{Options: s.call.guarding.options, Files: slices.Sorted(maps.Keys(wanted)), Verdicts: map[string]evidence.Verdict{}}
	for _, f := range sum.Functions {
		if id := f.Finding.Claim.ID; anySelects(wanted[fileOf(id)], id, true) {
			job.Verdicts[id] = f.Conclusion.Verdict
		}
	}
	guards, origin, err := guard.Action{Files: s.graph.Files, Link: s.link, Table: s.table}.Guard(c, job)
	*s.call.guarding.origin = map[memo.Origin]Origin{memo.Ran: Ran, memo.Local: Local, memo.Remote: Remote}[origin]
	return guards, err
}
