package smt

import (
	"slices"
	"strconv"
	"strings"

	"axbuild/toolchains/logic"
)

// Print writes the question whether a closed formula can hold, together with
// the facts of every term in it. The query asks for the values of the probes.
// Any operators that are listed as opaque are written as uninterpreted functions.
func Print(b *logic.Builder, formula *logic.Term, probes []*logic.Term, opaque ...string) Query {
	p := printer{opaque: opaque, visited: make([]bool, b.Size()+1), declared: map[string]bool{}}
	p.collect(formula)
	for _, probe := range probes {
		p.collect(probe)
	}
	var query Query
	p.out.Grow(16 * b.Size())
	for i, probe := range probes {
		name := "probe!" + strconv.Itoa(i)
		query.Probes = append(query.Probes, name)
		p.write("(declare-const ", name, " ", string(probe.Sort), ")\n")
	}

	p.names = make([]string, b.Size()+1)
	roots := append([]*logic.Term{formula}, probes...)
	for _, fact := range p.facts {
		roots = append(roots, fact.formula)
	}
	p.write("(assert ")
	p.sharing(roots, func() {
		p.write("(and true")
		for _, fact := range p.facts {
			p.write("\n")
			p.fact(fact)
		}
		for i, probe := range probes {
			p.write("\n(= ", query.Probes[i], " ")
			p.term(probe)
			p.write(")")
		}
		p.write("\n")
		p.term(formula)
		p.write(")")
	})
	p.write(")\n")
	query.Script, query.Linear = p.out.String(), !p.beyondLinear
	return query
}

// longestRepeated is the longest literal that is written out wherever it is used.
const longestRepeated = 80

type printer struct {
	out      strings.Builder
	opaque   []string
	visited  []bool
	declared map[string]bool
	facts    []fact
	names    []string // by term ID, for the terms that a let in scope binds
	bound    []*logic.Term

	beyondLinear bool
}

type fact struct{ about, formula *logic.Term }

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		p.out.WriteString(part)
	}
}

// function is the name of what a term applies.
func (p *printer) function(t *logic.Term) string {
	if t.Form == logic.Operator && slices.Contains(p.opaque, t.Op) {
		return "opaque!" + t.Op
	}
	return t.Op
}

// collect declares the symbols in t, and gathers its facts.
func (p *printer) collect(t *logic.Term) {
	if p.visited[t.ID] {
		return
	}
	p.visited[t.ID] = true
	p.beyondLinear = p.beyondLinear || !linear(t)
	if (t.Form == logic.Symbol || p.function(t) != t.Op) && !p.declared[t.Op] {
		p.declared[t.Op] = true
		p.write("(declare-fun ", p.function(t), " (")
		for _, arg := range t.Args {
			p.write(" ", string(arg.Sort))
		}
		p.write(") ", string(t.Sort), ")\n")
	}
	for _, arg := range t.Args {
		p.collect(arg)
	}
	for _, formula := range t.Facts {
		p.facts = append(p.facts, fact{t, formula})
		p.collect(formula)
	}
}

// sharing binds each term that the roots use more than once and whose variables are in scope.
func (p *printer) sharing(roots []*logic.Term, body func()) {
	uses := map[*logic.Term]int{}
	var order []*logic.Term
	var count func(*logic.Term)
	count = func(t *logic.Term) {
		if len(t.Args) == 0 && len(t.Op) <= longestRepeated || p.names[t.ID] != "" {
			return
		}
		if uses[t]++; uses[t] == 1 {
			for _, arg := range t.Args {
				count(arg)
			}
			order = append(order, t)
		}
	}
	for _, root := range roots {
		count(root)
	}
	var shared []*logic.Term
	for _, t := range order {
		if uses[t] > 1 && p.inScope(t) {
			name := "t" + strconv.Itoa(int(t.ID))
			p.write("(let ((", name, " ")
			p.term(t)
			p.write("))\n")
			p.names[t.ID] = name
			shared = append(shared, t)
		}
	}
	body()
	for _, t := range shared {
		p.names[t.ID] = ""
		p.write(")")
	}
}

func (p *printer) inScope(t *logic.Term) bool {
	return !slices.ContainsFunc(t.Free, func(variable *logic.Term) bool { return !slices.Contains(p.bound, variable) })
}

func (p *printer) term(t *logic.Term) {
	switch last := len(t.Args) - 1; {
	case p.names[t.ID] != "":
		p.write(p.names[t.ID])
	case last < 0:
		p.write(t.Op)
	case t.Form == logic.Quantifier:
		p.quantifier(t.Op, t.Args[:last], t.Args[last], nil)
	case t.Is(logic.Triggered):
		p.term(t.Args[0])
	default:
		p.write("(", p.function(t))
		for _, arg := range t.Args {
			p.write(" ")
			p.term(arg)
		}
		p.write(")")
	}
}

func (p *printer) fact(f fact) {
	if len(f.formula.Free) == 0 {
		p.term(f.formula)
		return
	}
	var triggers []*logic.Term
	if f.about.Form == logic.Symbol && sameVariables(f.about, f.formula) && matchable(f.about) {
		triggers = []*logic.Term{f.about}
	}
	p.quantifier("forall", f.formula.Free, f.formula, triggers)
}

func sameVariables(x, y *logic.Term) bool {
	return len(x.Free) == len(y.Free) && !slices.ContainsFunc(x.Free, func(v *logic.Term) bool { return !y.Has(v) })
}

// matchable reports whether a solver takes t as a trigger.
func matchable(t *logic.Term) bool {
	if t.Form == logic.Quantifier || t.Form == logic.Operator && (t.Sort == logic.Bool || t.Op == "ite") {
		return false
	}
	return !slices.ContainsFunc(t.Args, func(arg *logic.Term) bool { return !matchable(arg) })
}

func (p *printer) quantifier(op string, variables []*logic.Term, body *logic.Term, triggers []*logic.Term) {
	if body.Is(logic.Triggered) {
		body, triggers = body.Args[0], slices.DeleteFunc(slices.Clone(body.Args[1:]), func(t *logic.Term) bool {
			return t.Form != logic.Symbol || !matchable(t) || slices.ContainsFunc(variables, func(v *logic.Term) bool { return !t.Has(v) })
		})
	}
	outer := len(p.bound)
	p.write("(", op, " (")
	for _, variable := range variables {
		if slices.Contains(p.bound, variable) {
			panic("smt: a variable is bound twice, so a shared term would change its meaning")
		}
		p.bound = append(p.bound, variable)
		p.write("(", variable.Op, " ", string(variable.Sort), ")")
	}
	p.write(") ")
	if len(triggers) > 0 {
		p.write("(! ")
	}
	p.sharing([]*logic.Term{body}, func() { p.term(body) })
	for _, trigger := range triggers {
		p.write(" :pattern (")
		p.term(trigger)
		p.write(")")
	}
	if len(triggers) > 0 {
		p.write(")")
	}
	p.write(")")
	p.bound = p.bound[:outer]
}
