// Package repair asks a language model for the hints that a proof lacks. The
// model only suggests: a hint is kept if it is no more than a hint, and the prover accepts it.
package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
	"axbuild/actions/prove"
	"axbuild/engine/source"
	"axbuild/toolchains/llm"
	"axbuild/toolchains/python/link"
)

// maxQuestion bounds the first question about a function, in bytes.
const maxQuestion = 256 << 10

// A Repairer works on one function after another, each on top of the repairs before it. It writes no file.
type Repairer struct {
	Pipeline *pipeline.Session
	// Request must have a Source.
	Request pipeline.Request
	Model   llm.Model
	// Rounds is how many answers are asked for, for each function.
	Rounds int
	// Asking is told of each question before it is sent.
	Asking func(id string, round int)

	changes map[string]Change
}

// An Attempt is what came of one function.
type Attempt struct {
	ID string
	// Verdict is the function's, with the repair if there is one.
	Verdict  evidence.Verdict
	Repaired bool
	Rounds   int
	// Objection says why the last answer was not kept.
	Objection string
}

// Open lists the functions that a request selects and that hints could prove.
func Open(request pipeline.Request, report *pipeline.Report) (ids []string) {
	for _, function := range report.Functions {
		path, _ := link.Split(function.ID)
		selects := func(t pipeline.Target) bool {
			return t.Wanted && slices.Contains(t.Files, path) && (len(t.Functions) == 0 || slices.Contains(t.Functions, function.ID))
		}
		if function.Verdict == evidence.Unknown && slices.ContainsFunc(request.Targets, selects) {
			ids = append(ids, function.ID)
		}
	}
	return ids
}

// An objection is a fault of an answer, which the model is told of.
type objection struct{ error }

// RepairAll stops at a fault of the model's endpoint, of a tool or of the machine.
func (r *Repairer) RepairAll(ctx context.Context, ids []string) (attempts []Attempt, err error) {
	for _, id := range ids {
		attempt, err := r.repair(ctx, id)
		if err != nil {
			return attempts, err
		}
		attempts = append(attempts, attempt)
	}
	return attempts, nil
}

func (r *Repairer) repair(ctx context.Context, id string) (Attempt, error) {
	original, err := r.read(id)
	if err != nil {
		return Attempt{}, err
	}
	before, err := r.examine(ctx, original, id)
	if err != nil {
		return Attempt{}, err
	}
	attempt := Attempt{ID: id, Verdict: before.target.Verdict}
	conversation, err := r.opening(ctx, before)
	if err != nil {
		return attempt, err
	}
	if len(conversation.Turns[0]) > maxQuestion {
		attempt.Objection = fmt.Sprintf("the question is larger than %d KiB, and was not sent", maxQuestion>>10)
		return attempt, nil
	}
	for attempt.Verdict == evidence.Unknown && attempt.Rounds < r.Rounds {
		attempt.Rounds++
		r.Asking(id, attempt.Rounds)
		reply, err := r.Model.Ask(ctx, conversation)
		if err != nil {
			return attempt, err
		}
		after, err := r.try(ctx, before, reply)
		if fault, ok := errors.AsType[objection](err); ok {
			attempt.Objection = fault.Error()
			// An endpoint refuses a turn that is empty.
			conversation.Turns = append(conversation.Turns, cmp.Or(strings.TrimSpace(reply), "(nothing)"), "That was not accepted: "+attempt.Objection)
			continue
		} else if err != nil {
			return attempt, err
		}
		r.keep(original, after.subject)
		attempt.Verdict, attempt.Repaired, attempt.Objection = after.target.Verdict, true, ""
	}
	return attempt, nil
}

func (r *Repairer) read(id string) (s subject, err error) {
	s.module.path, _ = link.Split(id)
	s.proofs.path = link.ProofsFile(s.module.path)
	usesCoq := func(t pipeline.Target) bool { return t.Provers.Coq && slices.Contains(t.Files, s.module.path) }
	if r.Request.Trusted && slices.ContainsFunc(r.Request.Targets, usesCoq) {
		s.scripts.path = prove.ProofsOf(s.module.path)
	}
	files := r.request(nil).Source
	for _, f := range []*file{&s.module, &s.proofs, &s.scripts} {
		if f.path == "" {
			continue
		}
		if f.data, err = files.ReadFile(f.path); err != nil && !source.IsAbsent(err) {
			return s, err
		}
	}
	return s, nil
}

// opening starts the conversation about a function.
func (r *Repairer) opening(ctx context.Context, before state) (_ llm.Conversation, err error) {
	var statements string
	if before.scripts.path != "" {
		statements, err = r.Pipeline.CoqScript(ctx, r.request(before.files()), before.target.ID)
	}
	return llm.Conversation{Instructions: instructions, Turns: []string{question(before, statements)}}, err
}

// request lays the repairs so far and some files over the source, and wants the whole of those files.
func (r *Repairer) request(files []file) pipeline.Request {
	request, overlay := r.Request, map[string][]byte{}
	request.Hunt, request.Targets = false, slices.Clone(request.Targets) // replay may run a model's definitions
	for path, change := range r.changes {
		overlay[path] = change.After
	}
	for _, f := range files {
		if f.data != nil {
			overlay[f.path] = f.data
		}
	}
	for i, target := range request.Targets {
		request.Targets[i].Wanted = slices.ContainsFunc(files, func(f file) bool { return slices.Contains(target.Files, f.path) })
	}
	request.Source = source.Overlay(request.Source, overlay)
	for path := range overlay {
		if link.ProofsFile(path) == path { // it may be new
			request.Sources = append(slices.Clip(request.Sources), path)
		}
	}
	return request
}

// A state is what the pipeline says of one version of the files.
type state struct {
	subject
	target *pipeline.Explanation
	// neighbours has the verdicts in the targets that hold the files.
	neighbours []pipeline.Function
}

func (r *Repairer) examine(ctx context.Context, files subject, id string) (state, error) {
	request := r.request(files.files())
	request.Everything = true
	target, err := r.Pipeline.Explain(ctx, request, id)
	if err != nil {
		return state{}, err
	}
	report, err := r.Pipeline.Build(ctx, request)
	if err != nil {
		return state{}, err
	}
	return state{files, target, report.Functions}, nil
}

// try gives the state that a reply leads to, or an objection.
func (r *Repairer) try(ctx context.Context, before state, reply string) (state, error) {
	files, lemmas, err := propose(before.subject, before.target.ID, reply)
	if err != nil {
		return state{}, objection{err}
	}
	after, err := r.examine(ctx, files, before.target.ID)
	if err != nil {
		return state{}, err
	}
	grounds := []pipeline.Function{after.target.Function}
	for _, id := range slices.Concat(lemmas, after.target.Relies) {
		if slices.Contains(before.target.Relies, id) || slices.ContainsFunc(grounds, func(f pipeline.Function) bool { return f.ID == id }) {
			continue
		}
		ground, err := r.Pipeline.Explain(ctx, r.request(files.files()), id)
		if err != nil {
			return state{}, err
		}
		grounds = append(grounds, ground.Function)
	}
	if faults := judge(before, after, grounds); len(faults) > 0 {
		return state{}, objection{errors.New(strings.Join(faults, "\n"))}
	}
	return after, nil
}

func propose(original subject, id, reply string) (files subject, lemmas []string, err error) {
	suggested, err := readSuggestion(reply)
	if err != nil {
		return files, nil, err
	}
	if files, err = suggested.apply(original); err != nil {
		return files, nil, err
	}
	lemmas, err = admit(original, files, id)
	return files, lemmas, err
}

// judge lists what keeps a state from being a repair. The grounds are the target, and all that is new under it.
func judge(before, after state, grounds []pipeline.Function) (faults []string) {
	for _, function := range grounds {
		// The target may go on waiting for a callee, which needs a repair of its own.
		if waits := function.ID == after.target.ID && function.Verdict == evidence.Conditional; !waits && function.Verdict != evidence.Proved {
			faults = append(faults, describe(function, after.subject))
		}
		for _, axiom := range function.Axioms {
			if !slices.Contains(before.target.Axioms, axiom) {
				faults = append(faults, fmt.Sprintf("%s would rest on a new axiom: %s", function.ID, axiom))
			}
		}
	}
	if len(faults) > 0 {
		return faults
	}
	held := map[string]bool{}
	for _, function := range before.neighbours {
		held[function.ID] = holds(function.Verdict)
	}
	for _, function := range after.neighbours {
		if held[function.ID] && !holds(function.Verdict) {
			faults = append(faults, "it breaks another proof: "+describe(function, after.subject))
		}
	}
	return faults
}

// holds reports whether a function's own obligations do.
func holds(verdict evidence.Verdict) bool { return verdict.Passes() || verdict == evidence.Conditional }
