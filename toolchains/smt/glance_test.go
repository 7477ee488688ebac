package smt

import (
	"math/rand/v2"
	"testing"

	"axbuild/toolchains/logic"
)

// randomLinear makes a routine query that is about as likely to hold as not.
func randomLinear(random *rand.Rand) Query {
	b := logic.NewBuilder()
	var number func(depth int) *logic.Term
	atom := func(depth int) *logic.Term { return b.Op("<=", logic.Bool, number(depth), number(depth)) }
	number = func(depth int) *logic.Term {
		constant := b.Int(2 + random.IntN(9))
		switch choice := random.IntN(6); {
		case depth == 0:
			return b.Apply(string(rune('x'+choice%2)), 0, logic.Int)
		case choice < 2:
			return b.Op([]string{"div", "mod"}[choice], logic.Int, number(depth-1), constant)
		case choice == 2:
			return b.Op("*", logic.Int, constant, number(depth-1))
		case choice == 3:
			return b.Op("ite", logic.Int, atom(depth-1), number(depth-1), constant)
		case choice == 4:
			return b.Apply("f", 0, logic.Int, number(depth-1))
		}
		return b.Add(number(depth-1), constant)
	}
	formula := b.True
	for range 12 {
		formula = b.And(formula, b.Not(atom(1)))
	}
	query := Print(b, formula, nil)
	query.Budget, query.Routine = 200_000, true
	return query
}

func TestAGlanceProvesOnlyWhatAFreshSolverDoes(t *testing.T) {
	withEachZ3(t, func(t *testing.T, pool *Pool) {
		random, glances := rand.New(rand.NewPCG(1, 2)), 0
		for range 200 {
			query := randomLinear(random)
			if pool.glance(t.Context(), query, backstopBase).Status != Unsat {
				continue
			}
			glances, query.Routine = glances+1, false
			if fresh := solve(t, pool, query); fresh.Status != Unsat || fresh.Cost > query.Budget/10 {
				t.Errorf("a fresh solver gives %+v for %s", fresh, query.Script)
			}
		}
		if glances < 20 {
			t.Errorf("only %d queries were settled at a glance", glances)
		}
	})
}

func TestAGlanceLeavesNothingBehind(t *testing.T) {
	withEachZ3(t, func(t *testing.T, pool *Pool) {
		pool.routine.Store(glanceAfter)
		for _, before := range []string{"(assert false)", "(assert (undeclared))(assert false)", cubes} {
			_, _ = pool.Solve(t.Context(), Query{Script: before, Budget: 40_000, Linear: true, Routine: true})
			if got := solve(t, pool, Query{Script: "(declare-const x Int)", Budget: budget, Linear: true, Routine: true}); got.Status != Sat {
				t.Errorf("after %s the answer is %+v", before, got)
			}
		}
		if _, err := pool.Solve(t.Context(), Query{Script: "(assert (undeclared))(assert false)", Budget: budget, Linear: true, Routine: true}); err == nil {
			t.Error("a script with an error had an answer")
		}
	})
}

func TestOnlyLinearArithmeticIsLinear(t *testing.T) {
	b := logic.NewBuilder()
	x, s := b.Apply("x", 0, logic.Int), b.Apply("s", 0, logic.String)
	for term, want := range map[*logic.Term]bool{
		b.Op("*", logic.Int, b.Int(3), x):   true,
		b.Op("mod", logic.Int, x, b.Int(3)): true,
		b.Op("*", logic.Int, x, x):          false,
		b.Op("div", logic.Int, b.Int(3), x): false,
		b.Op("div", logic.Int, x, b.Int(0)): false,
		b.Op("str.len", logic.Int, s):       false,
		b.Apply("f", 0, logic.Int, s):       false,
	} {
		if query := Print(b, b.Op("<=", logic.Bool, term, b.Int(7)), nil); query.Linear != want {
			t.Errorf("Linear is %v for %s", query.Linear, query.Script)
		}
	}
}
