package coq

import (
	"strings"

	"axbuild/toolchains/logic"
)

var typeNames = map[logic.Sort]string{logic.Int: "Z", logic.Bool: "bool"}

// The levels of Coq's notations. A lower one binds tighter.
const (
	atomLevel     = 0
	applyLevel    = 10
	productLevel  = 40
	sumLevel      = 50
	relationLevel = 70
	notLevel      = 75
	andLevel      = 80
	orLevel       = 85
	iffLevel      = 95
	arrowLevel    = 99
	binderLevel   = 200
)

// A phrase is Coq text, with the level of its outermost notation.
type phrase struct {
	text  string
	level int
}

func (f phrase) within(level int) string {
	if f.level > level {
		return "(" + f.text + ")"
	}
	return f.text
}

// A notation is an infix operator. Those of values group to the left, and those of propositions to the right.
type notation struct {
	sign  string
	level int
}

func (n notation) join(x, y phrase) phrase {
	left, right := n.level-1, n.level-1
	switch {
	case n.level < relationLevel:
		left++
	case n.level > relationLevel && n.level != iffLevel:
		right++
	}
	return phrase{x.within(left) + " " + n.sign + " " + y.within(right), n.level}
}

var (
	equals      = notation{"=", relationLevel}
	conjunction = notation{`/\`, andLevel}
	implication = notation{"->", arrowLevel}

	// valueNotations spell the operators that give an integer or a bool.
	valueNotations = map[string]notation{
		"+": {"+", sumLevel}, "-": {"-", sumLevel}, "*": {"*", productLevel}, "div": {"/", productLevel}, "mod": {"mod", productLevel},
		"<=": {"<=?", relationLevel}, "=": {"=?", relationLevel}, "and": {"&&", productLevel}, "or": {"||", sumLevel},
	}
)

// expressible judges the top of a term alone.
func expressible(t *logic.Term) bool {
	switch {
	case typeNames[t.Sort] == "":
		return false
	case t.Form == logic.Literal:
		return t.Value != nil || t.Sort == logic.Bool
	case t.Form != logic.Operator, t.Is("not"), t.Is("ite"), t.Is(logic.Triggered):
		return true
	case t.Is("div") || t.Is("mod"):
		// Coq and SMT-LIB round alike only for a positive divisor.
		return t.Args[1].Value != nil && t.Args[1].Value.Sign() > 0
	}
	_, infix := valueNotations[t.Op]
	return infix && len(t.Args) == 2
}

func apply(function string, args ...phrase) phrase {
	f := phrase{function, atomLevel}
	for _, arg := range args {
		f = phrase{f.text + " " + arg.within(atomLevel), applyLevel}
	}
	return f
}

func (p *printer) bind(binder string, variables []*logic.Term, body phrase) phrase {
	if len(variables) == 0 {
		return body
	}
	return phrase{binder + p.parameters(variables) + ", " + body.text, binderLevel}
}

func (p *printer) parameters(variables []*logic.Term) string {
	var out strings.Builder
	for _, variable := range variables {
		out.WriteString(" (" + p.name(variable) + " : " + typeNames[variable.Sort] + ")")
	}
	return out.String()
}

func (p *printer) values(terms []*logic.Term) []phrase {
	phrases := make([]phrase, len(terms))
	for i, t := range terms {
		phrases[i] = p.value(t)
	}
	return phrases
}

func (p *printer) value(t *logic.Term) phrase { return p.share(reading{t, false}, p.spellValue) }

func (p *printer) proposition(t *logic.Term) phrase {
	return p.share(reading{t, true}, p.spellProposition)
}

func (p *printer) isShared(t *logic.Term) bool { return p.uses[t] > 1 && p.size(t) > longestRepeated }

// share defines a large term that is used twice, as a function of its free variables, so that the text stays linear.
func (p *printer) share(r reading, spell func(*logic.Term) phrase) phrase {
	if !p.isShared(r.term) {
		return spell(r.term)
	}
	if p.shared[r] == "" {
		body := spell(r.term)
		p.shared[r] = p.unused("part")
		p.definitions = append(p.definitions, "let "+p.shared[r]+p.parameters(r.term.Free)+" := "+body.text+" in")
	}
	return apply(p.shared[r], p.values(r.term.Free)...)
}

// spellValue gives a term of type Z or bool.
func (p *printer) spellValue(t *logic.Term) phrase {
	switch {
	case t.Value != nil && t.Value.Sign() < 0:
		return phrase{"(" + t.Value.String() + ")", atomLevel}
	case t.Form == logic.Literal:
		return phrase{t.Op, atomLevel}
	case t.Form == logic.Symbol || t.Form == logic.Variable:
		return apply(p.name(t), p.values(t.Args)...)
	case t.Form == logic.Quantifier:
		return apply("decide", p.proposition(t))
	}
	args := p.values(operands(t))
	switch {
	case t.Is(logic.Triggered):
		return args[0]
	case t.Is("not"):
		return apply("negb", args...)
	case t.Is("+") && t.Args[1].Value != nil && t.Args[1].Value.Sign() < 0:
		return valueNotations["-"].join(args[0], phrase{t.Args[1].Value.String()[1:], atomLevel})
	case t.Is("ite"):
		return choose(args[0], args[1], args[2])
	case t.Is("=") && t.Args[0].Sort == logic.Bool:
		return apply("Bool.eqb", args...)
	}
	return valueNotations[t.Op].join(args[0], args[1])
}

func choose(condition, then, otherwise phrase) phrase {
	return phrase{"if " + condition.within(arrowLevel) + " then " + then.within(arrowLevel) + " else " + otherwise.text, binderLevel}
}

// spellProposition gives the Prop that a formula holds.
func (p *printer) spellProposition(t *logic.Term) phrase {
	switch last := len(t.Args) - 1; {
	case t.Form == logic.Literal && t.Op == "true":
		return phrase{"True", atomLevel}
	case t.Form == logic.Literal:
		return phrase{"False", atomLevel}
	case t.Form == logic.Quantifier:
		return p.bind(t.Op, t.Args[:last], p.proposition(t.Args[last]))
	case t.Is(logic.Triggered):
		return p.proposition(t.Args[0])
	case t.Is("not"):
		return p.negation(t.Args[0])
	case t.Is("and"):
		return conjunction.join(p.proposition(t.Args[0]), p.proposition(t.Args[1]))
	case t.Is("or") && t.Args[0].Is("not") && !p.isShared(t.Args[0]):
		return implication.join(p.proposition(t.Args[0].Args[0]), p.proposition(t.Args[1]))
	case t.Is("or"):
		return notation{`\/`, orLevel}.join(p.proposition(t.Args[0]), p.proposition(t.Args[1]))
	case t.Is("ite"):
		return choose(p.value(t.Args[0]), p.proposition(t.Args[1]), p.proposition(t.Args[2]))
	case t.Is("=") && t.Args[0].Sort == logic.Bool:
		return notation{"<->", iffLevel}.join(p.proposition(t.Args[0]), p.proposition(t.Args[1]))
	case t.Is("=") || t.Is("<="):
		return notation{t.Op, relationLevel}.join(p.value(t.Args[0]), p.value(t.Args[1]))
	}
	return equals.join(p.spellValue(t), phrase{"true", atomLevel})
}

func (p *printer) negation(t *logic.Term) phrase {
	switch {
	case p.isShared(t):
	case t.Is("<="):
		return notation{"<", relationLevel}.join(p.value(t.Args[1]), p.value(t.Args[0]))
	case t.Is("=") && t.Args[0].Sort == logic.Int:
		return notation{"<>", relationLevel}.join(p.value(t.Args[0]), p.value(t.Args[1]))
	}
	return phrase{"~ " + p.proposition(t).within(notLevel), notLevel}
}
