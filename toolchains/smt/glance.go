package smt

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"time"

	"axbuild/toolchains/child"
	"axbuild/toolchains/logic"
)

// A glance is a first try in a solver that is not reset, which takes a sixth of
// the time. What that solver did before can change how much work an answer takes.
// So a glance is kept to a logic that Z3 decides, and to a small share of the
// budget: what it proves, a fresh solver proves with the whole.
const (
	glanceShare = 40
	// glanceAfter is how many routine queries it takes to repay starting another process.
	glanceAfter = 16
	glanceKind  = "glance"
)

// errGaveUp retires a process that was stopped in mid-search, rather than trust what it has left behind.
var errGaveUp = errors.New("gave up")

// glance claims something only if it is Unsat. A fault will show again in the proper try.
func (p *Pool) glance(ctx context.Context, query Query, limit time.Duration) Answer {
	query.Budget /= glanceShare
	if !query.Routine || !query.Linear || query.Options != "" || query.Budget == 0 || p.routine.Add(1) <= glanceAfter {
		return Answer{}
	}
	var answer Answer
	err := p.processes.Use(glanceKind, p.start, func(process *child.Process) error {
		return process.Ask(ctx, limit, glanceRequest(query), func(reply *bufio.Reader) (err error) {
			answer, err = readGlance(reply)
			return err
		})
	})
	if err != nil {
		return Answer{}
	}
	return answer
}

// glanceRequest pops before it ends the reply, so that a failure to do so is seen.
func glanceRequest(query Query) []byte {
	return fmt.Appendf(make([]byte, 0, len(query.Script)+256),
		"(get-info :rlimit)(push 1)\n%s\n(set-option :rlimit %d)(check-sat)(get-info :rlimit)(set-option :rlimit 0)(pop 1)(echo %q)\n",
		query.Script, query.Budget, endMark)
}

func readGlance(reply *bufio.Reader) (Answer, error) {
	lines, err := readToEndMark(reply)
	if err != nil {
		return Answer{}, err
	}
	if len(lines) != 3 || lines[1] != "unsat" && lines[1] != "sat" {
		return Answer{}, errGaveUp
	}
	if lines[1] == "sat" {
		return Answer{}, nil
	}
	before, err := parseCount(lines[0])
	after, errAfter := parseCount(lines[2])
	return Answer{Status: Unsat, Cost: after - before}, errors.Join(err, errAfter)
}

// linear reports whether a term, apart from its arguments, is in the logic of Query.Linear.
func linear(t *logic.Term) bool {
	if t.Sort != logic.Bool && t.Sort != logic.Int {
		return false
	}
	if t.Form != logic.Operator {
		return t.Form == logic.Literal || t.Form == logic.Symbol
	}
	switch t.Op {
	case "and", "or", "not", "ite", "=", "<=", "+", "-":
		return true
	case "*":
		return len(t.Args) == 2 && (t.Args[0].Value != nil || t.Args[1].Value != nil)
	case "div", "mod":
		return t.Args[1].Value != nil && t.Args[1].Value.Sign() != 0
	}
	return false
}
