package witness

import (
	"math"
	"math/big"
	"strconv"

	"axbuild/toolchains/python/model/floats"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/smt"
)

func (r *Reader) float(a symbolic.Atom) Plan {
	w := r.world
	r.Small = w.And(r.Small, w.Floats.IsRound(a.Term, smallNumber))
	packed := r.probe(a.Term)
	return func() program.Value {
		return program.Value{Kind: program.ValueFloat, Text: spellFloat(floats.Decode(bigInteger(packed())))}
	}
}

func spellFloat(f float64) string {
	switch {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	}
	return syntax.Print(syntax.New(syntax.Float, strconv.FormatFloat(f, 'g', -1, 64)))
}

func bigInteger(s smt.Sexp) *big.Int {
	if n, ok := new(big.Int).SetString(decimal(s), 10); ok {
		return n
	}
	return new(big.Int)
}

// Integers reads the values of integer terms.
func Integers(values []smt.Sexp) []*big.Int {
	numbers := make([]*big.Int, len(values))
	for i, value := range values {
		numbers[i] = bigInteger(value)
	}
	return numbers
}
