package logic

import (
	"math/rand/v2"
	"testing"
)

// A pair is one formula, built with simplification and without.
type pair struct{ simplified, literal *Term }

type generator struct {
	*Builder
	random    *rand.Rand
	variables []*Term
}

func (g generator) integer(depth int) pair {
	if depth == 0 {
		leaf := g.Int(g.random.IntN(5) - 2)
		if n := g.random.IntN(2 * len(g.variables)); n < len(g.variables) {
			leaf = g.variables[n]
		}
		return pair{leaf, leaf}
	}
	x, y := g.integer(g.random.IntN(depth)), g.integer(g.random.IntN(depth))
	switch g.random.IntN(4) {
	case 0:
		return pair{g.Add(x.simplified, y.simplified), g.Op("+", Int, x.literal, y.literal)}
	case 1:
		return pair{g.Sub(x.simplified, y.simplified), g.Op("-", Int, x.literal, y.literal)}
	case 2:
		return pair{g.Mul(x.simplified, y.simplified), g.Op("*", Int, x.literal, y.literal)}
	}
	c := g.condition(depth - 1)
	return pair{g.Ite(c.simplified, x.simplified, y.simplified), g.Op("ite", Int, c.literal, x.literal, y.literal)}
}

func (g generator) condition(depth int) pair {
	if depth == 0 || g.random.IntN(4) == 0 {
		x, y := g.integer(depth/2), g.integer(depth/2)
		if g.random.IntN(2) == 0 {
			return pair{g.Le(x.simplified, y.simplified), g.Op("<=", Bool, x.literal, y.literal)}
		}
		return pair{g.Eq(x.simplified, y.simplified), g.Op("=", Bool, x.literal, y.literal)}
	}
	x, y := g.condition(depth-1), g.condition(depth-1)
	switch g.random.IntN(5) {
	case 0:
		return pair{g.Not(x.simplified), g.Op("not", Bool, x.literal)}
	case 1:
		return pair{g.And(x.simplified, y.simplified), g.Op("and", Bool, x.literal, y.literal)}
	case 2:
		return pair{g.Or(x.simplified, y.simplified), g.Op("or", Bool, x.literal, y.literal)}
	case 3:
		return pair{g.Eq(x.simplified, y.simplified), g.Op("=", Bool, x.literal, y.literal)}
	}
	c := g.condition(depth - 1)
	return pair{g.Ite(c.simplified, x.simplified, y.simplified), g.Op("ite", Bool, c.literal, x.literal, y.literal)}
}

func newGenerator() generator {
	b := NewBuilder()
	return generator{b, rand.New(rand.NewPCG(1, 2)), []*Term{b.NewVariable("x", Int), b.NewVariable("y", Int)}}
}

// everywhere evaluates terms at each point of a small grid.
func (g generator) everywhere(check func(values []int64), terms ...*Term) {
	for x := int64(-2); x <= 2; x++ {
		for y := int64(-2); y <= 2; y++ {
			check(Sample{}.All(terms, map[*Term]int64{g.variables[0]: x, g.variables[1]: y}))
		}
	}
}

func TestSimplificationKeepsMeaning(t *testing.T) {
	g := newGenerator()
	for round := range 2000 {
		number, condition := g.integer(4), g.condition(4)
		g.everywhere(func(v []int64) {
			if v[0] != v[1] || v[2] != v[3] {
				t.Fatalf("round %d: simplified and literal terms differ: %v", round, v)
			}
		}, number.simplified, number.literal, condition.simplified, condition.literal)
	}
}

func TestConflictIsNeverWrong(t *testing.T) {
	g, found := newGenerator(), 0
	for round := range 5000 {
		x, y := g.condition(2).simplified, g.condition(2).simplified
		if x.Form == Literal || y.Form == Literal {
			continue
		}
		if y = g.Or(g.And(y, g.Not(x)), g.condition(0).simplified); !g.Conflict(x, y) {
			continue
		}
		found++
		g.everywhere(func(v []int64) {
			if v[0] == 1 && v[1] == 1 {
				t.Fatalf("round %d: conditions in conflict hold together", round)
			}
		}, x, y)
	}
	if found == 0 {
		t.Error("no conflict was found")
	}
}

func TestSubstitutionDoesNotCapture(t *testing.T) {
	b := NewBuilder()
	j, k := b.NewVariable("j", Int), b.NewVariable("k", Int)
	result := b.Substitution(k, j)(b.Forall([]*Term{j}, b.Le(j, k)))
	if result.Form != Quantifier || !result.Has(j) {
		t.Errorf("the value was captured: %+v", result)
	}
}

func TestGoalDoesNotSeeLaterAssumptions(t *testing.T) {
	b := NewBuilder()
	claim := b.Function("claim", Bool)
	all := func(int) bool { return true }
	if got := b.Violation([]Step{{claim, true}, {b.False, false}}, all); got != b.Not(claim) {
		t.Errorf("a later contradiction hid the goal: %+v", got)
	}
	if got := b.Violation([]Step{{claim, false}, {claim, true}}, all); got != b.False {
		t.Errorf("an earlier assumption did not prove the goal: %+v", got)
	}
}

// Sorting a sorted list, again and again, made few terms with gigabytes of arguments.
func TestALimitCountsWideApplications(t *testing.T) {
	b := NewBuilder()
	b.Limit(1000, func() { panic("too large") })
	defer func() {
		if cause := recover(); cause != "too large" {
			t.Errorf("%d terms give %v", b.Size(), cause)
		}
	}()
	k := b.NewVariable("k", Int)
	row := k
	for range 16 {
		shape, holes := Abstract(k, row, b.Int(0))
		row = b.Function(shape, Int, append(holes, row)...)
	}
}
