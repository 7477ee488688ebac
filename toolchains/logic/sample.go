package logic

import (
	"fmt"
	"hash/fnv"
)

// A Sample gives made-up small values to symbols, to see what terms come to.
// It ignores facts and may overflow, so it is only good for guessing.
type Sample struct {
	Seed int
	// Symbols from the epoch From on take other values at each Step.
	From, Step int
}

// All evaluates integer terms. The given values override those of any terms.
func (s Sample) All(terms []*Term, given map[*Term]int64) []int64 {
	if given == nil {
		given = map[*Term]int64{}
	}
	values := make([]int64, len(terms))
	for i, t := range terms {
		values[i] = s.value(t, given)
	}
	return values
}

func (s Sample) value(t *Term, known map[*Term]int64) int64 {
	v, ok := known[t]
	if !ok {
		v = s.compute(t, s.All(t.Args, known))
		known[t] = v
	}
	return v
}

func (s Sample) compute(t *Term, args []int64) int64 {
	switch {
	case t.Value != nil:
		return t.Value.Int64()
	case t.Op == "true", t.Op == "false":
		return truth(t.Op == "true")
	case t.Form == Operator && len(args) > 0:
		if v, ok := operate(t.Op, args); ok {
			return v
		}
	}
	const spread = 61
	hash := fnv.New64a()
	_, _ = fmt.Fprint(hash, s.Seed, args, int64(s.Step)*truth(t.Epoch >= s.From), t.Op, s.Seed)
	drawn := int64(hash.Sum64() >> 20)
	if t.Sort == Bool {
		return drawn % spread % 2
	}
	return 1 + drawn%spread
}

func operate(op string, args []int64) (int64, bool) {
	x, y := args[0], args[len(args)-1]
	switch op {
	case "not":
		return 1 - x, true
	case "and", "*":
		return x * y, true
	case "or":
		return x | y, true
	case "ite":
		return x*args[1] + (1-x)*y, true
	case "=":
		return truth(x == y), true
	case "<=":
		return truth(x <= y), true
	case "+":
		return x + y, true
	case "-":
		return x - y, true
	}
	if y <= 0 || op != "div" && op != "mod" {
		return 0, false
	}
	remainder := (x%y + y) % y
	if op == "mod" {
		return remainder, true
	}
	return (x - remainder) / y, true
}

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}
