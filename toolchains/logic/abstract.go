package logic

import (
	"fmt"
	"strings"
)

// Abstract splits terms into a shape and its holes: the largest parts that do
// not depend on the variable. Terms with one shape and equal holes are the same
// function of the variable, so the shape can name an uninterpreted function of
// them, which takes the holes as arguments.
func Abstract(variable *Term, terms ...*Term) (shape string, holes []*Term) {
	var out strings.Builder
	numbers := map[*Term]int{variable: 0}
	inner := map[*Term]bool{variable: true}
	var write func(*Term)
	write = func(t *Term) {
		if n, ok := numbers[t]; ok {
			fmt.Fprintf(&out, " #%d", n)
			return
		}
		dependent := false
		for _, free := range t.Free {
			dependent = dependent || inner[free]
		}
		if !dependent {
			holes = append(holes, t)
			fmt.Fprintf(&out, " ?%s", t.Sort)
			return
		}
		numbers[t] = len(numbers)
		if t.Form == Variable {
			out.WriteString(" bound")
			return
		}
		if t.Form == Quantifier {
			for _, bound := range t.Args[:len(t.Args)-1] {
				inner[bound] = true
			}
		}
		out.WriteString(" (" + t.Op)
		args := t.Args
		if t.Is("=") && !args[1].Has(variable) && args[0].Has(variable) {
			// Eq orders its operands by age, which is no part of the shape.
			args = []*Term{args[1], args[0]}
		}
		for _, arg := range args {
			write(arg)
		}
		out.WriteString(")")
	}
	for _, t := range terms {
		write(t)
	}
	return out.String(), holes
}
