package infer

import (
	"math/big"
	"slices"

	"axbuild/toolchains/python/syntax"
)

// Arithmetic is modulo a prime, from which small fractions can be read back.
const (
	prime            = 1<<31 - 1
	largestDivisor   = 60
	largestFactor    = 100_000
	highestDegree    = 3
	mostMonomials    = 90
	surplusOfSamples = 10
)

// Relations guesses the polynomial equations that hold of some quantities in all the sampled states.
// Each state has a value for each quantity. The first fixed ones do not change, and need no equation of their own.
func Relations(quantities []*syntax.Node, fixed int, states [][]int64) []*syntax.Node {
	var equations []*syntax.Node
	// explained lists the monomials that are combinations of earlier ones, and so are all their multiples.
	var explained, basis []monomial
	var rows []row
	for _, m := range monomials(len(quantities)) {
		if slices.ContainsFunc(explained, m.multipleOf) {
			continue
		}
		if len(basis) >= min(mostMonomials, len(states)-surplusOfSamples) {
			break
		}
		r := reduce(m.column(states), rows, len(basis))
		if r.pivot >= 0 {
			rows, basis = append(rows, r), append(basis, m)
			continue
		}
		explained = append(explained, m)
		terms, factors := append(slices.Clone(basis), m), wholeFactors(r.combination)
		for i, factor := range factors {
			if factor != 0 && len(terms[i]) > 0 && slices.Max(terms[i]) >= fixed {
				equations = append(equations, equation(terms, factors, quantities))
				break
			}
		}
	}
	return equations
}

// A monomial lists the quantities that it multiplies, in rising order.
type monomial []int

// monomials lists them by rising degree.
func monomials(quantities int) []monomial {
	all := []monomial{{}}
	for i := 0; i < len(all); i++ {
		m, from := all[i], 0
		if len(m) > 0 {
			from = m[len(m)-1]
		}
		for q := from; q < quantities && len(m) < highestDegree; q++ {
			all = append(all, append(slices.Clone(m), q))
		}
	}
	return all
}

func (m monomial) multipleOf(divisor monomial) bool {
	for _, q := range m {
		if len(divisor) > 0 && divisor[0] == q {
			divisor = divisor[1:]
		}
	}
	return len(divisor) == 0
}

func (m monomial) column(states [][]int64) []int64 {
	column := make([]int64, len(states))
	for i, state := range states {
		column[i] = 1
		for _, q := range m {
			column[i] = column[i] * (state[q]%prime + prime) % prime
		}
	}
	return column
}

// A row is a combination of monomials, with its values in the states. Pivot is the first that is not 0, or -1.
type row struct {
	values, combination []int64
	pivot               int
}

// reduce eliminates the earlier rows from the values of the monomial with that position.
func reduce(values []int64, rows []row, position int) row {
	r := row{values: values, combination: make([]int64, position+1)}
	r.combination[position] = 1
	for _, earlier := range rows {
		factor := prime - r.values[earlier.pivot]*inverse(earlier.values[earlier.pivot])%prime
		addMultiple(r.values, earlier.values, factor)
		addMultiple(r.combination, earlier.combination, factor)
	}
	r.pivot = slices.IndexFunc(r.values, func(v int64) bool { return v != 0 })
	return r
}

func addMultiple(sum, addend []int64, factor int64) {
	for i, v := range addend {
		sum[i] = (sum[i] + factor*v) % prime
	}
}

func inverse(n int64) int64 { return new(big.Int).ModInverse(big.NewInt(n), big.NewInt(prime)).Int64() }

// wholeFactors scales a combination to small whole numbers, or is nil if there are none.
func wholeFactors(combination []int64) []int64 {
	for scale := int64(1); scale <= largestDivisor; scale++ {
		factors := make([]int64, len(combination))
		for i, c := range combination {
			if factors[i] = c * scale % prime; factors[i] > prime/2 {
				factors[i] -= prime
			}
		}
		if slices.Max(factors) <= largestFactor && slices.Min(factors) >= -largestFactor {
			return factors
		}
	}
	return nil
}

// equation has the terms with positive factors on the left, and the others on the right.
func equation(terms []monomial, factors []int64, quantities []*syntax.Node) *syntax.Node {
	side := func(sign int64) *syntax.Node {
		var sum *syntax.Node
		for i, m := range slices.Backward(terms) {
			factor := sign * factors[i]
			if factor <= 0 {
				continue
			}
			product := Number(factor)
			for j, q := range m {
				if j == 0 && factor == 1 {
					product = quantities[q]
				} else {
					product = binary(product, "*", quantities[q])
				}
			}
			if sum != nil {
				product = binary(sum, "+", product)
			}
			sum = product
		}
		if sum == nil {
			return Number(0)
		}
		return sum
	}
	return compare(side(1), "==", side(-1))
}

// Stride guesses that a quantity keeps its remainder, given the amounts by which it was seen to move.
func Stride(q Quantity, moves []int64) []*syntax.Node {
	divisor := new(big.Int)
	for _, move := range moves {
		divisor.GCD(nil, nil, divisor, big.NewInt(move))
	}
	if divisor.Int64() < 2 {
		return nil
	}
	stride := Number(divisor.Int64())
	return []*syntax.Node{compare(binary(q.Now, "%", stride), "==", binary(q.Start, "%", stride))}
}
