package coq

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"axbuild/toolchains/logic"
)

// longestRepeated is the most nodes that a term may have and still be written out wherever it is used.
const longestRepeated = 24

// State spells the proposition that a goal follows from some assumptions and from the
// facts of their terms, whatever the symbols mean. An assumption or a fact that Coq
// cannot express is left out, which only makes the statement harder to prove.
func State(assumptions []*logic.Term, goal *logic.Term) (string, error) {
	p := &printer{
		obstacles: map[*logic.Term]*logic.Term{}, uses: map[*logic.Term]int{}, sizes: map[*logic.Term]int{},
		names: map[string]string{}, taken: map[string]int{}, known: map[*logic.Term]bool{}, shared: map[reading]string{},
	}
	if t := p.obstacle(goal); t != nil {
		return "", fmt.Errorf("only integers and lists can be stated in Coq, and this needs %s", describe(t))
	}
	p.collect(goal)
	for _, assumption := range assumptions {
		p.assume(assumption, &p.assumed)
	}
	var lines []string
	for _, hypothesis := range slices.Concat(p.facts, p.assumed) {
		lines = append(lines, p.bind("forall", hypothesis.Free, p.proposition(hypothesis)).within(arrowLevel-1)+" ->")
	}
	lines = append(lines, p.proposition(goal).text)
	return strings.Join(slices.Concat(p.header(), p.definitions, lines), "\n"), nil
}

type printer struct {
	obstacles      map[*logic.Term]*logic.Term
	uses, sizes    map[*logic.Term]int
	symbols        []*logic.Term
	facts, assumed []*logic.Term
	known          map[*logic.Term]bool
	quantified     bool

	// names holds the Coq name of each symbol and variable, and taken counts the bids for each name.
	names map[string]string
	taken map[string]int
	// shared holds the terms that one of the definitions names.
	shared      map[reading]string
	definitions []string
}

// A reading is a term as a value or, if it is a formula, as a proposition.
type reading struct {
	term        *logic.Term
	proposition bool
}

func describe(t *logic.Term) string {
	if t.Form == logic.Operator {
		return "the operator " + t.Op
	}
	return "text"
}

// operands leaves out triggers, which mean nothing.
func operands(t *logic.Term) []*logic.Term {
	if t.Is(logic.Triggered) {
		return t.Args[:1]
	}
	return t.Args
}

// obstacle returns a part of t that cannot be stated, or nil.
func (p *printer) obstacle(t *logic.Term) *logic.Term {
	found, seen := p.obstacles[t]
	if seen {
		return found
	}
	if !expressible(t) {
		found = t
	}
	for _, arg := range operands(t) {
		if found == nil {
			found = p.obstacle(arg)
		}
	}
	p.obstacles[t] = found
	return found
}

// assume adds each conjunct of a formula to a list of hypotheses.
func (p *printer) assume(formula *logic.Term, list *[]*logic.Term) {
	if p.known[formula] {
		return
	}
	p.known[formula] = true
	if formula.Is("and") {
		for _, part := range formula.Args {
			p.assume(part, list)
		}
	} else if p.obstacle(formula) == nil {
		*list = append(*list, formula)
		p.collect(formula)
	}
}

// collect counts the uses of each term, and gathers its symbols and facts.
func (p *printer) collect(t *logic.Term) {
	if p.uses[t]++; p.uses[t] > 1 {
		return
	}
	p.quantified = p.quantified || t.Form == logic.Quantifier
	for _, arg := range operands(t) {
		p.collect(arg)
	}
	if t.Form == logic.Symbol && p.names[t.Op] == "" {
		p.name(t)
		p.symbols = append(p.symbols, t)
	}
	for _, fact := range t.Facts {
		p.assume(fact, &p.facts)
	}
}

// size counts the nodes of t as a tree, up to just past longestRepeated.
func (p *printer) size(t *logic.Term) int {
	if p.sizes[t] == 0 {
		size := 1
		for _, arg := range operands(t) {
			size += p.size(arg)
		}
		p.sizes[t] = min(size, longestRepeated+1)
	}
	return p.sizes[t]
}

func (p *printer) header() (lines []string) {
	if p.quantified {
		// The verification language is classical. As a hypothesis, that takes no axiom.
		lines = append(lines, "forall (decide : Prop -> bool), (forall P, decide P = true <-> P) ->")
	}
	for _, symbol := range p.symbols {
		var signature []string
		for _, t := range append(slices.Clip(symbol.Args), symbol) {
			signature = append(signature, typeNames[t.Sort])
		}
		lines = append(lines, "forall ("+p.name(symbol)+" : "+strings.Join(signature, " -> ")+"),")
	}
	return lines
}

// reserved lists Coq's keywords, and the names that statements use.
const reserved = " _ as at by cofix else end exists exists2 fix for forall fun if in let match mod return then using where with " +
	"IF Axiom CoFixpoint Definition Fixpoint Hypothesis Parameter Prop SProp Set Theorem Type Variable " +
	"Z Bool True False bool true false negb decide "

// name calls a symbol or a variable after its hint. Serial numbers would change with every edit.
func (p *printer) name(t *logic.Term) string {
	if p.names[t.Op] == "" {
		hint, _, _ := strings.Cut(t.Op, "!")
		p.names[t.Op] = p.unused(Identifier(strings.Trim(hint, "$_")))
	}
	return p.names[t.Op]
}

func (p *printer) unused(hint string) string {
	name := hint
	for p.taken[name] > 0 || strings.Contains(reserved, " "+name+" ") {
		p.taken[hint]++
		name = hint + "_" + strconv.Itoa(p.taken[hint])
	}
	p.taken[name]++
	return name
}

// Identifier turns any text into a Coq name, which may be a keyword.
func Identifier(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case isLetter(r) || isDigit(r) && out.Len() > 0:
			out.WriteRune(r)
		case isDigit(r):
			out.WriteString("_" + string(r))
		case r < 0x80:
			out.WriteByte('_')
		default:
			fmt.Fprintf(&out, "u%x", r)
		}
	}
	if out.Len() == 0 {
		return "_"
	}
	return out.String()
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == '_' }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
