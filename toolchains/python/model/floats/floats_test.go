package floats

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"axbuild/toolchains/logic"
)

// A run gives each symbol the meaning that it has on real floats.
type run struct {
	*Theory
	values map[*logic.Term]*big.Int
}

func truth(holds bool) *big.Int {
	if holds {
		return big.NewInt(1)
	}
	return new(big.Int)
}

func (r run) value(t *logic.Term) *big.Int {
	if r.values[t] == nil {
		args := make([]*big.Int, len(t.Args))
		for i, arg := range t.Args {
			args[i] = r.value(arg)
		}
		if t.Form == logic.Symbol {
			r.values[t] = r.symbol(t, args)
		} else {
			r.values[t] = operator(t, args)
		}
	}
	return r.values[t]
}

func (r run) symbol(t *logic.Term, args []*big.Int) *big.Int {
	switch m := r.meanings[t.Op]; {
	case m == product:
		return new(big.Int).Mul(args[0], args[1])
	case m == root:
		return rootOf(args[0])
	case args[1].Sign() == 0, m == rounding && args[1].Sign() < 0:
		return new(big.Int)
	case m == rounding:
		return unitsOf(nearestTo(args[0], args[1]))
	}
	sign := big.NewInt(int64(args[1].Sign()))
	quotient := new(big.Int).Div(new(big.Int).Mul(args[0], sign), new(big.Int).Abs(args[1]))
	switch t.Op {
	case r.NameFor("quotient"):
		return quotient
	case r.NameFor("remainder"):
		return quotient.Sub(args[0], quotient.Mul(quotient, args[1]))
	}
	panic("no meaning for " + t.Op)
}

func operator(t *logic.Term, args []*big.Int) *big.Int {
	binary := map[string]func(z, x, y *big.Int) *big.Int{
		"+": (*big.Int).Add, "-": (*big.Int).Sub, "*": (*big.Int).Mul, "div": (*big.Int).Div, "mod": (*big.Int).Mod,
		"and": (*big.Int).And, "or": (*big.Int).Or,
	}
	switch t.Op {
	case "true", "false":
		return truth(t.Op == "true")
	case "not":
		return truth(args[0].Sign() == 0)
	case "=":
		return truth(args[0].Cmp(args[1]) == 0)
	case "<=":
		return truth(args[0].Cmp(args[1]) <= 0)
	case "ite":
		return args[2-args[0].Sign()]
	}
	if t.Value != nil {
		return t.Value
	}
	return binary[t.Op](new(big.Int), args[0], args[1])
}

// operand is a float as a literal or, more often, as a symbol with that value.
func (r run) operand(random *rand.Rand, f float64) Float {
	if random.IntN(4) == 0 {
		return r.Constant(f)
	}
	symbol := r.Arbitrary(r.Function(r.NewName("x"), logic.Int))
	r.values[symbol] = r.Pack(r.Constant(f)).Value
	return r.Unpack(symbol)
}

// factsHold checks the facts that go with a term.
func (r run) factsHold(t *logic.Term, seen map[*logic.Term]bool) bool {
	if seen[t] {
		return true
	}
	seen[t] = true
	holds := true
	for _, arg := range t.Args {
		holds = holds && r.factsHold(arg, seen)
	}
	for _, fact := range t.Facts {
		holds = holds && r.value(fact).Sign() != 0 && r.factsHold(fact, seen)
	}
	return holds
}

// anyOf favours edges, ties, and floats that are close to another one.
func anyOf(random *rand.Rand, other float64) float64 {
	edges := []float64{0, 1, 2, 0.5, 0x1p53, 0x1p-1022, math.SmallestNonzeroFloat64, math.MaxFloat64, 0x1p970, math.Inf(1), math.NaN(), other}
	f := []float64{
		edges[random.IntN(len(edges))],
		math.Float64frombits(random.Uint64()),
		float64(random.IntN(1000)) / 8,
		math.Ldexp(other, random.IntN(110)-55),
		random.Float64() * 100,
	}[max(0, random.IntN(7)-2)]
	f = []float64{f, f, above(f), below(f)}[random.IntN(4)]
	return math.Copysign(f, float64(random.IntN(2))-0.5)
}

func pythonModulo(x, y float64) float64 {
	switch m := math.Mod(x, y); {
	case m == 0:
		return math.Copysign(0, y)
	case (m < 0) != (y < 0):
		return m + y
	default:
		return m
	}
}

// TestFactsAreTrue checks results and facts on the processor's floats, with the facts that wrong models bring out.
func TestFactsAreTrue(t *testing.T) {
	for name, op := range map[string]struct {
		model   func(t *Theory, x, y Float) Float
		real    func(x, y float64) float64
		divides bool
	}{
		"+":    {(*Theory).Sum, func(x, y float64) float64 { return x + y }, false},
		"-":    {(*Theory).Difference, func(x, y float64) float64 { return x - y }, false},
		"*":    {(*Theory).Product, func(x, y float64) float64 { return x * y }, false},
		"/":    {(*Theory).Quotient, func(x, y float64) float64 { return x / y }, true},
		"%":    {(*Theory).Modulo, pythonModulo, true},
		"fmod": {(*Theory).Remainder, math.Mod, true},
		"hypot": {
			func(t *Theory, x, y Float) Float { return t.Sqrt(t.Sum(t.Product(x, x), t.Product(y, y))) },
			func(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }, false,
		},
		"roots": {
			func(t *Theory, x, y Float) Float { return t.Quotient(t.Sqrt(t.Magnitude(x)), t.Sqrt(t.Magnitude(y))) },
			func(x, y float64) float64 { return math.Sqrt(math.Abs(x)) / math.Sqrt(math.Abs(y)) }, true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 1))
			for range 300 {
				x := anyOf(random, 3)
				y := anyOf(random, x)
				if op.divides && y == 0 {
					continue
				}
				r := run{NewTheory(logic.NewBuilder()), map[*logic.Term]*big.Int{}}
				result := r.Pack(op.model(r.Theory, r.operand(random, x), r.operand(random, y)))
				if want := op.real(x, y); r.value(result).Cmp(r.Pack(r.Constant(want)).Value) != 0 {
					t.Fatalf("%v and %v give %v, not %v", x, y, Decode(r.value(result)), want)
				}
				if !r.survivesReview(random, result) || !r.factsHold(result, map[*logic.Term]bool{}) {
					t.Fatalf("a fact is false for %v and %v", x, y)
				}
			}
		})
	}
}

// survivesReview has the true model accepted, and then a wrong one corrected.
func (r run) survivesReview(random *rand.Rand, t *logic.Term) bool {
	review := r.Review(t)
	if review == nil {
		return true
	}
	right, wrong := make([]*big.Int, len(review.Probes)), make([]*big.Int, len(review.Probes))
	for i, probe := range review.Probes {
		right[i], wrong[i] = r.value(probe), r.value(probe)
		if f := anyOf(random, Decode(right[i])); probe.Value == nil && !math.IsNaN(f) && random.IntN(2) == 0 {
			wrong[i] = new(big.Int).Add(unitsOf(f), big.NewInt(random.Int64N(2)))
		}
	}
	accepted := !review.Correct(right)
	review.Correct(wrong)
	return accepted && r.value(review.Nonlinear()).Sign() != 0
}
