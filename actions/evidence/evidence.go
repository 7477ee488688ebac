package evidence

import (
	"slices"

	"axbuild/toolchains/python/program"
)

// A Claim is what was found for one function alone.
type Claim struct {
	ID     string
	Status program.Status
	// Broken says that CPython or the units check showed a fault.
	Broken bool
	// Cycle is as in program.Function.
	Cycle string
	// Relies and Axioms are as in program.Outcome.
	Relies, Axioms []string
}

// A Conclusion is a verdict with its grounds. Its lists are sorted, and may be shared.
type Conclusion struct {
	Verdict Verdict
	// Axioms lists the stubs and admitted claims that the verdict rests on.
	Axioms []string
	// BlockedBy lists, for a conditional function, the nearest that it relies on whose own claims fail.
	BlockedBy []string
	// Circular says that the proof relies on itself by calls that were not known
	// to be recursive, so that nothing shows termination. It is a bug in axbuild.
	Circular bool
}

// Conclude gives the conclusion for each claim. A function that is relied on and has no claim blocks.
func Conclude(claims []Claim) []Conclusion {
	w := walk{
		claims:      claims,
		conclusions: make([]Conclusion, len(claims)),
		index:       make(map[string]int, len(claims)),
		order:       make([]int, len(claims)),
	}
	for i, claim := range claims {
		w.index[claim.ID] = i
	}
	for i := range claims {
		if w.order[i] == 0 {
			w.visit(i)
		}
	}
	return w.conclusions
}

// A walk finds the cycles of reliance by Tarjan's algorithm, which finishes
// each one after all that it relies on.
type walk struct {
	claims      []Claim
	conclusions []Conclusion
	index       map[string]int
	order       []int
	visited     int
	stack       []int
}

func (w *walk) concluded(i int) bool {
	return w.conclusions[i].Verdict != ""
}

// visit returns the lowest order among the unconcluded claims that i reaches.
func (w *walk) visit(i int) int {
	w.visited++
	w.order[i] = w.visited
	low, base := w.visited, len(w.stack)
	w.stack = append(w.stack, i)
	for _, id := range w.claims[i].Relies {
		if j, ok := w.index[id]; ok && w.order[j] == 0 {
			low = min(low, w.visit(j))
		} else if ok && !w.concluded(j) {
			low = min(low, w.order[j])
		}
	}
	if low == w.order[i] {
		w.conclude(w.stack[base:])
		w.stack = w.stack[:base]
	}
	return low
}

// conclude decides the members of one cycle, which stand or fall together.
func (w *walk) conclude(members []int) {
	circular := w.circular(members)
	axioms, blockers := w.grounds(members)
	for _, i := range members {
		claim := w.claims[i]
		if circular && claim.stands() {
			claim.Status = program.Open
		}
		conclusion := Conclusion{Verdict: Judge(claim.Status, claim.Broken, len(blockers) == 0), Axioms: axioms, Circular: circular}
		if conclusion.Verdict == Conditional {
			conclusion.BlockedBy = blockers
		}
		w.conclusions[i] = conclusion
	}
}

func (c Claim) stands() bool {
	return Judge(c.Status, c.Broken, true).Passes()
}

func (w *walk) circular(members []int) bool {
	first := w.claims[members[0]]
	if len(members) == 1 && !slices.Contains(first.Relies, first.ID) {
		return false
	}
	return first.Cycle == "" || slices.ContainsFunc(members, func(i int) bool { return w.claims[i].Cycle != first.Cycle })
}

func (w *walk) grounds(members []int) (axioms, blockers []string) {
	var axiomLists, blockerLists [][]string
	for _, i := range members {
		axiomLists = append(axiomLists, w.claims[i].Axioms)
		for _, id := range w.claims[i].Relies {
			j, ok := w.index[id]
			if !ok {
				blockerLists = append(blockerLists, []string{id})
				continue
			}
			callee := w.conclusions[j]
			axiomLists = append(axiomLists, callee.Axioms)
			blockerLists = append(blockerLists, callee.BlockedBy)
			if !w.claims[j].stands() || callee.Circular {
				blockerLists = append(blockerLists, []string{id})
			} else if w.claims[j].Status == program.Assumed {
				axiomLists = append(axiomLists, []string{id})
			}
		}
	}
	return union(axiomLists), union(blockerLists)
}

// union merges sorted lists. Where one holds all the others it is shared, so a long chain of callers costs one list.
func union(lists [][]string) []string {
	var largest, extra []string
	for _, list := range lists {
		if len(list) > len(largest) {
			largest = list
		}
	}
	for _, list := range lists {
		if len(list) == 0 || &list[0] == &largest[0] {
			continue
		}
		for _, item := range list {
			if _, found := slices.BinarySearch(largest, item); !found {
				extra = append(extra, item)
			}
		}
	}
	if len(extra) == 0 {
		return largest
	}
	all := append(extra, largest...)
	slices.Sort(all)
	return slices.Compact(all)
}

// Axioms lists, sorted, all that any of the claims rests on.
func Axioms(claims []Claim) []string {
	assumed := map[string]bool{}
	for _, claim := range claims {
		if claim.Status == program.Assumed {
			assumed[claim.ID] = true
		}
	}
	var axioms []string
	for _, claim := range claims {
		axioms = append(axioms, claim.Axioms...)
		for _, id := range claim.Relies {
			if assumed[id] {
				axioms = append(axioms, id)
			}
		}
	}
	slices.Sort(axioms)
	return slices.Compact(axioms)
}
