package floats

import (
	"math"
	"math/big"

	"axbuild/toolchains/logic"
)

// mostPaired bounds the terms of one kind that are compared two by two.
const mostPaired = 64

// A Review checks a solver's model of a formula against real floats.
type Review struct {
	// Probes are the terms whose values Correct needs.
	Probes []*logic.Term

	*Theory
	symbols [root + 1][]*logic.Term
	values  map[*logic.Term]*big.Int
	learnt  bool
}

// Review returns nil if the formula has no float that a model could get wrong.
func (t *Theory) Review(formula *logic.Term) *Review {
	if len(t.meanings) == 0 {
		return nil
	}
	r := &Review{Theory: t}
	seen := make([]bool, t.Size()+1)
	var visit func(*logic.Term)
	visit = func(term *logic.Term) {
		if seen[term.ID] {
			return
		}
		seen[term.ID] = true
		for _, arg := range term.Args {
			visit(arg)
		}
		if m := t.meanings[term.Op]; m != 0 && len(term.Free) == 0 {
			r.symbols[m], r.Probes = append(r.symbols[m], term), append(r.Probes, term)
			if m != anyFloat {
				r.Probes = append(r.Probes, term.Args...)
			}
		}
		for _, fact := range term.Facts {
			visit(fact)
		}
	}
	if visit(formula); len(r.Probes) == 0 {
		return nil
	}
	return r
}

// Correct takes a model's values for the probes, and attaches true facts that
// the model breaks. It reports whether there were any.
func (r *Review) Correct(values []*big.Int) bool {
	r.values, r.learnt = map[*logic.Term]*big.Int{}, false
	for i, probe := range r.Probes {
		r.values[probe] = values[i]
	}
	for _, x := range r.symbols[anyFloat] {
		r.checkFloat(x)
	}
	for _, x := range r.symbols[rounding] {
		r.checkRounding(roundingOf(x))
	}
	for _, p := range r.symbols[product] {
		r.checkProduct(p)
	}
	for _, x := range r.symbols[root] {
		r.checkRoot(x)
	}
	r.checkOrder()
	r.checkMonotone(r.symbols[product])
	r.checkMonotone(r.symbols[root])
	return r.learnt
}

func roundingOf(x *logic.Term) rounded { return rounded{x, x.Args[0], x.Args[1]} }

func (r *Review) learn(about, fact *logic.Term) {
	before := len(about.Facts)
	r.Attach(about, fact)
	r.learnt = r.learnt || len(about.Facts) > before
}

// floatBelow is the largest float that is at most so many units.
func floatBelow(units *big.Int) float64 {
	f := nearestTo(units, big.NewInt(1))
	if unitsOf(f).Cmp(units) > 0 {
		return below(f)
	}
	return f
}

func (r *Review) checkFloat(x *logic.Term) {
	if value := r.values[x]; value.CmpAbs(r.infinity().Value) < 0 {
		if f := floatBelow(value); unitsOf(f).Cmp(value) != 0 {
			r.learn(x, r.gap(x, f))
		}
	}
}

// checkRounding pins down both the right result and the one that the model chose,
// since that one tends to lie just past the bound that is to be proved.
func (r *Review) checkRounding(x rounded) {
	if r.values[x.denominator].Sign() <= 0 {
		return
	}
	right, chosen := nearestTo(r.values[x.numerator], r.values[x.denominator]), r.values[x.result]
	if unitsOf(right).Cmp(chosen) == 0 {
		return
	}
	near := floatBelow(chosen)
	fact := r.And(r.cut(x, right), r.cut(x, below(right)), r.cut(x, near), r.cut(x, below(near)))
	if x.denominator.Value != nil && math.Abs(right) < 1<<(precision-1) && right*2 == math.Floor(right*2) {
		r.learn(x.result, r.keepsHalves(x))
	}
	r.learn(x.result, r.Implies(r.Lt(r.zero(), x.denominator), fact))
}

func (r *Review) checkProduct(p *logic.Term) {
	a, b := p.Args[0], p.Args[1]
	if new(big.Int).Mul(r.values[a], r.values[b]).Cmp(r.values[p]) != 0 {
		u, v := r.Big(r.values[a]), r.Big(r.values[b])
		r.learn(p, r.And(r.againstFactor(p, a, b, u), r.againstFactor(p, b, a, v)))
	}
}

func (r *Review) checkRoot(x *logic.Term) {
	size := x.Args[0]
	if r.values[size].Sign() < 0 || r.values[size].Cmp(r.infinity().Value) > 0 || rootOf(r.values[size]).Cmp(r.values[x]) == 0 {
		return
	}
	chosen := floatBelow(r.values[x])
	for _, f := range []float64{floatBelow(r.values[size]), chosen * chosen, below(chosen) * below(chosen)} {
		if f >= 0 {
			at, known := r.units(f), r.units(math.Sqrt(f))
			r.learn(x, r.And(r.Implies(r.between(r.zero(), size, at), r.Le(x, known)), r.Implies(r.between(at, size, r.infinity()), r.Le(known, x))))
		}
	}
}

// A sample is a rounding, and its fraction and result in the model.
type sample struct {
	rounded
	exact  *big.Rat
	chosen *big.Int
}

// checkOrder looks for a rounding that has crossed another one or a float, or the negation of either.
func (r *Review) checkOrder() {
	var roundings, others []sample
	add := func(x sample) {
		negated := rounded{r.Neg(x.result), r.Neg(x.numerator), x.denominator}
		others = append(others, x, sample{negated, new(big.Rat).Neg(x.exact), new(big.Int).Neg(x.chosen)})
	}
	for _, term := range firstFew(r.symbols[anyFloat]) {
		if value := r.values[term]; value.CmpAbs(r.infinity().Value) <= 0 {
			add(sample{r.exactly(r.Unpack(term).units), new(big.Rat).SetInt(value), value})
		}
	}
	for _, term := range firstFew(r.symbols[rounding]) {
		if x := roundingOf(term); r.values[x.denominator].Sign() > 0 {
			roundings = append(roundings, sample{x, new(big.Rat).SetFrac(r.values[x.numerator], r.values[x.denominator]), r.values[term]})
			add(roundings[len(roundings)-1])
		}
	}
	for _, x := range roundings {
		for _, y := range others {
			if after := x.chosen.Cmp(y.chosen); after != 0 && after != x.exact.Cmp(y.exact) {
				r.learn(x.result, r.And(r.ordered(x.rounded, y.rounded), r.ordered(y.rounded, x.rounded)))
			}
		}
	}
}

func firstFew(terms []*logic.Term) []*logic.Term { return terms[:min(len(terms), mostPaired)] }

// checkMonotone checks applications of one function that never falls as its arguments rise from 0.
func (r *Review) checkMonotone(applications []*logic.Term) {
	applications = firstFew(applications)
	for _, x := range applications {
		for _, y := range applications {
			if r.values[x].Cmp(r.values[y]) <= 0 {
				continue
			}
			r.checkRise(x, y, y.Args)
			if len(y.Args) == 2 {
				r.checkRise(x, y, []*logic.Term{y.Args[1], y.Args[0]})
			}
		}
	}
}

// checkRise is for a model in which x is above y, which has these arguments.
func (r *Review) checkRise(x, y *logic.Term, args []*logic.Term) {
	rises := r.True
	for i, arg := range x.Args {
		if r.values[arg].Cmp(r.values[args[i]]) > 0 {
			return
		}
		rises = r.And(rises, r.between(r.zero(), arg, args[i]), r.Le(args[i], r.infinity()))
	}
	r.learn(x, r.Implies(rises, r.Le(x, y)))
}

// Nonlinear is what the facts leave out because solvers may be slow with it. It is true.
func (r *Review) Nonlinear() *logic.Term {
	fact := r.True
	for _, p := range r.symbols[product] {
		fact = r.And(fact, r.Eq(p, r.Mul(p.Args[0], p.Args[1])))
	}
	for _, term := range r.symbols[rounding] {
		if x := roundingOf(term); x.denominator.Value == nil {
			fact = r.And(fact, r.Implies(r.Lt(r.zero(), x.denominator), r.accurate(x)))
		}
	}
	return fact
}
