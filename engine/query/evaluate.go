package query

import (
	"cmp"
	"slices"
)

// A Vertex is a target, a function or the like.
type Vertex struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
	// Deps holds ids. In a Result, it holds only those that are in the result too.
	Deps []string `json:"deps"`
}

// AxiomKind is the kind of an axiom that is not a vertex of the graph.
const AxiomKind = "axiom"

// A Graph is what expressions range over.
type Graph struct {
	Vertices []Vertex
	// Match returns the ids for a word that is not itself an id, such as a target pattern or a path.
	Match func(word string) ([]string, error)
	// Judge returns the evidence for those of the ids that have any. It is called
	// only for verdict and axioms, so it may be costly.
	Judge func(ids []string) (map[string]Evidence, error)
}

// Evidence is a vertex's verdict, and the axioms that it rests on.
type Evidence struct {
	Verdict string
	Axioms  []string
}

// A set holds ids. They are sorted, except in a path.
type set []string

func newSet(ids []string) set {
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

func (s set) members() map[string]bool {
	members := make(map[string]bool, len(s))
	for _, id := range s {
		members[id] = true
	}
	return members
}

func (s set) filter(keep func(id string) bool) set {
	return slices.DeleteFunc(slices.Clone(s), func(id string) bool { return !keep(id) })
}

type function struct {
	usage                    string
	takesPattern, takesDepth bool
	minSets, maxSets         int
	apply                    func(*evaluation, *Expression) (set, error)
}

func functions() map[string]function {
	return map[string]function{
		"deps":     {"deps(SET) or deps(SET, DEPTH)", false, true, 1, 1, (*evaluation).deps},
		"rdeps":    {"rdeps([UNIVERSE,] SET[, DEPTH])", false, true, 1, 2, (*evaluation).rdeps},
		"somepath": {"somepath(FROM, TO)", false, false, 2, 2, (*evaluation).somePath},
		"allpaths": {"allpaths(FROM, TO)", false, false, 2, 2, (*evaluation).rdeps},
		"kind":     {"kind(PATTERN, SET)", true, false, 1, 1, (*evaluation).kind},
		"filter":   {"filter(PATTERN, SET)", true, false, 1, 1, (*evaluation).filter},
		"verdict":  {"verdict(PATTERN, SET)", true, false, 1, 1, (*evaluation).verdict},
		"axioms":   {"axioms(SET)", false, false, 1, 1, (*evaluation).axioms},
	}
}

func operator(t token) func(*evaluation, *Expression) (set, error) {
	switch {
	case t.is("+") || t.is("union"):
		return (*evaluation).union
	case t.is("^") || t.is("intersect"):
		return (*evaluation).intersect
	case t.is("-") || t.is("except"):
		return (*evaluation).except
	}
	return nil
}

type evaluation struct {
	Graph
	byID    map[string]Vertex
	readers map[string][]string
	// values holds the value of each operand that has been evaluated.
	values map[*Expression]set
}

// Evaluate returns the vertices that an expression stands for.
func (e *Expression) Evaluate(g Graph) (Result, error) {
	ev := &evaluation{g, make(map[string]Vertex, len(g.Vertices)), map[string][]string{}, map[*Expression]set{}}
	for _, v := range g.Vertices {
		ev.byID[v.ID] = v
		for _, dep := range v.Deps {
			ev.readers[dep] = append(ev.readers[dep], v.ID)
		}
	}
	if err := ev.evaluate(e); err != nil {
		return nil, err
	}
	result, members := Result{}, ev.values[e].members()
	for _, id := range ev.values[e] {
		deps := newSet(ev.byID[id].Deps).filter(func(dep string) bool { return members[dep] })
		result = append(result, Vertex{id, ev.kindOf(id), append([]string{}, deps...)})
	}
	return result, nil
}

func (ev *evaluation) evaluate(e *Expression) (err error) {
	for _, operand := range e.sets {
		if err := ev.evaluate(operand); err != nil {
			return err
		}
	}
	ev.values[e], err = e.apply(ev, e)
	return err
}

func (ev *evaluation) operand(e *Expression, i int) set {
	return ev.values[e.sets[i]]
}

func (ev *evaluation) kindOf(id string) string {
	return cmp.Or(ev.byID[id].Kind, AxiomKind)
}

func (ev *evaluation) lookUp(e *Expression) (set, error) {
	if _, ok := ev.byID[e.word]; ok {
		return set{e.word}, nil
	}
	ids, err := ev.Match(e.word)
	return newSet(ids), err
}

func (ev *evaluation) union(e *Expression) (set, error) {
	return newSet(slices.Concat(ev.operand(e, 0), ev.operand(e, 1))), nil
}

func (ev *evaluation) intersect(e *Expression) (set, error) {
	right := ev.operand(e, 1).members()
	return ev.operand(e, 0).filter(func(id string) bool { return right[id] }), nil
}

func (ev *evaluation) except(e *Expression) (set, error) {
	right := ev.operand(e, 1).members()
	return ev.operand(e, 0).filter(func(id string) bool { return !right[id] }), nil
}

func (ev *evaluation) depsOf(id string) []string {
	return ev.byID[id].Deps
}

// search goes breadth first for up to depth steps. It returns the ids in the
// order found, and for each the one that led to it, which for a start is itself.
func search(start set, depth int, next func(string) []string) (found []string, from map[string]string) {
	found, from = slices.Clone(start), map[string]string{}
	for _, id := range start {
		from[id] = id
	}
	for done := 0; depth != 0 && done < len(found); depth-- {
		for end := len(found); done < end; done++ {
			for _, id := range next(found[done]) {
				if _, seen := from[id]; !seen {
					from[id], found = found[done], append(found, id)
				}
			}
		}
	}
	return found, from
}

func (ev *evaluation) deps(e *Expression) (set, error) {
	found, _ := search(ev.operand(e, 0), e.depth, ev.depsOf)
	return newSet(found), nil
}

// rdeps keeps, if it has two operands, to what the first depends on.
func (ev *evaluation) rdeps(e *Expression) (set, error) {
	inside := func(string) bool { return true }
	if len(e.sets) == 2 {
		_, universe := search(ev.operand(e, 0), -1, ev.depsOf)
		inside = func(id string) bool { return universe[id] != "" }
	}
	found, _ := search(ev.operand(e, len(e.sets)-1).filter(inside), e.depth, func(id string) []string {
		return set(ev.readers[id]).filter(inside)
	})
	return newSet(found), nil
}

func (ev *evaluation) somePath(e *Expression) (set, error) {
	found, from := search(ev.operand(e, 0), -1, ev.depsOf)
	goals := ev.operand(e, 1).members()
	i := slices.IndexFunc(found, func(id string) bool { return goals[id] })
	if i < 0 {
		return nil, nil
	}
	path := set{found[i]}
	for id := found[i]; from[id] != id; id = from[id] {
		path = append(path, from[id])
	}
	slices.Reverse(path)
	return path, nil
}

func (ev *evaluation) kind(e *Expression) (set, error) {
	return ev.operand(e, 0).filter(func(id string) bool { return e.pattern.MatchString(ev.kindOf(id)) }), nil
}

func (ev *evaluation) filter(e *Expression) (set, error) {
	return ev.operand(e, 0).filter(e.pattern.MatchString), nil
}

// verdict matches whole verdicts, so that a pattern for one never finds another.
func (ev *evaluation) verdict(e *Expression) (set, error) {
	evidence, err := ev.Judge(ev.operand(e, 0))
	return ev.operand(e, 0).filter(func(id string) bool {
		verdict := evidence[id].Verdict
		return verdict != "" && e.pattern.FindString(verdict) == verdict
	}), err
}

// axioms lets a vertex with no evidence of its own, such as a target, stand for its dependencies.
func (ev *evaluation) axioms(e *Expression) (set, error) {
	var axioms []string
	seen := map[string]bool{}
	for level := ev.operand(e, 0); len(level) > 0; {
		evidence, err := ev.Judge(level)
		if err != nil {
			return nil, err
		}
		var below []string
		for _, id := range level {
			seen[id] = true
			found, judged := evidence[id]
			if axioms = append(axioms, found.Axioms...); !judged {
				below = append(below, ev.depsOf(id)...)
			}
		}
		level = newSet(below).filter(func(id string) bool { return !seen[id] })
	}
	return newSet(axioms), nil
}
