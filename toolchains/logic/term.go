// Package logic is the verification language: first-order terms, and a
// straight line of assumptions and obligations over them.
//
// Terms are hash-consed by a Builder, so equal terms are one pointer and a
// formula is a DAG no larger than the work that built it.
package logic

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// A Sort is the type of a term, spelt as in SMT-LIB.
type Sort string

// The sorts.
const (
	Bool   Sort = "Bool"
	Int    Sort = "Int"
	String Sort = "String"
	Regex  Sort = "RegLan"
)

// Form tells the kinds of Term apart.
type Form uint8

// The forms.
const (
	Literal    Form = iota // Op is its SMT-LIB spelling
	Variable               // bound by a Quantifier
	Symbol                 // an uninterpreted constant or function, applied to Args
	Operator               // an interpreted function, named as in SMT-LIB
	Quantifier             // Op is "forall" or "exists"; Args are the variables, then the body
)

// A Term is a node of a formula.
type Term struct {
	Form Form
	Op   string
	Sort Sort
	Args []*Term
	ID   int32
	// Value is set in an integer literal.
	Value *big.Int
	// Free lists the variables that no quantifier inside the term binds.
	Free []*Term
	// Quantified says that there is a quantifier in the term.
	Quantified bool
	// Epoch is the latest epoch of any symbol in the term.
	Epoch int
	// Natural says that the term is at least 0 wherever it is used. It guides
	// the choice between equivalent terms, and is never itself asserted.
	Natural bool
	// Birth bounds the epoch in which the object that the term refers to was
	// made. References with disjoint births are different.
	Birth Interval
	// Facts go into any query that has the term; see Builder.Describe.
	Facts []*Term

	described bool
}

// An Interval includes both of its ends.
type Interval struct{ Low, High int }

// Always is the birth of a term about which nothing is known.
var Always = Interval{math.MinInt, math.MaxInt}

// Has reports whether the variable is free in t.
func (t *Term) Has(variable *Term) bool { return slices.Contains(t.Free, variable) }

// Is reports whether t applies the operator.
func (t *Term) Is(operator string) bool { return t.Form == Operator && t.Op == operator }

// Small returns the value of an integer literal that fits in 32 bits.
func (t *Term) Small() (int, bool) {
	if t.Value == nil || t.Value.BitLen() > 31 {
		return 0, false
	}
	return int(t.Value.Int64()), true
}

// A Builder makes terms. It is not safe for concurrent use.
type Builder struct {
	True, False *Term
	// Nonlinear says that some term multiplies two unknowns.
	Nonlinear bool

	terms     map[identity]*Term
	names     map[string]string
	conflicts map[[2]*Term]bool
	serial    int
	most      int
	// excess is what wide applications count for beyond one term each.
	excess   int
	overflow func()
}

type identity struct {
	form  Form
	op    string
	first [3]int32
	rest  string
}

// NewBuilder returns an empty Builder.
func NewBuilder() *Builder {
	b := &Builder{terms: make(map[identity]*Term, 64)}
	b.True, b.False = b.Literal("true", Bool), b.Literal("false", Bool)
	return b
}

// Size is the number of terms made so far.
func (b *Builder) Size() int { return len(b.terms) }

// argumentsPerTerm weighs an application against a Limit. The holes of a shape become
// arguments, and so holes of the next shape: a few terms can be exponentially wide.
const argumentsPerTerm = 4

// Limit has overflow called, and panic, in place of making more than so many terms. It returns what lifts the limit.
func (b *Builder) Limit(most int, overflow func()) (lift func()) {
	b.most, b.overflow = most, overflow
	return func() { b.overflow = nil }
}

func (b *Builder) intern(form Form, op string, sort Sort, args []*Term) *Term {
	key := identity{form: form, op: op}
	var rest []byte
	for i, arg := range args {
		if i < len(key.first) {
			key.first[i] = arg.ID
		} else {
			rest = binary.AppendVarint(rest, int64(arg.ID))
		}
	}
	key.rest = string(rest)
	if t, ok := b.terms[key]; ok {
		return t
	}
	if form == Symbol {
		b.excess += len(args) / argumentsPerTerm
	}
	if b.overflow != nil && len(b.terms)+b.excess >= b.most {
		b.overflow()
	}
	t := &Term{Form: form, Op: op, Sort: sort, Args: slices.Clone(args), ID: int32(len(b.terms) + 1), Birth: Always}
	t.Quantified = form == Quantifier
	for _, arg := range args {
		t.Epoch, t.Quantified = max(t.Epoch, arg.Epoch), t.Quantified || arg.Quantified
		for _, variable := range arg.Free {
			if !t.Has(variable) && (form != Quantifier || !slices.Contains(args[:len(args)-1], variable)) {
				t.Free = append(t.Free, variable)
			}
		}
	}
	b.terms[key] = t
	return t
}

// Literal makes a constant from its SMT-LIB spelling, which must be the only one for its value.
func (b *Builder) Literal(text string, sort Sort) *Term { return b.intern(Literal, text, sort, nil) }

// Op applies an SMT-LIB operator, with no simplification.
func (b *Builder) Op(name string, sort Sort, args ...*Term) *Term {
	return b.intern(Operator, name, sort, args)
}

// Apply applies the uninterpreted function of that name, which comes from
// NewName or NameFor. The epoch says when its meaning was settled.
func (b *Builder) Apply(name string, epoch int, sort Sort, args ...*Term) *Term {
	t := b.intern(Symbol, name, sort, args)
	t.Epoch = max(t.Epoch, epoch)
	return t
}

// Function applies the one timeless uninterpreted function that has this key.
func (b *Builder) Function(key string, sort Sort, args ...*Term) *Term {
	return b.Apply(b.NameFor(key), 0, sort, args...)
}

// NewVariable makes a variable for a quantifier to bind.
func (b *Builder) NewVariable(hint string, sort Sort) *Term {
	t := b.intern(Variable, b.NewName(hint), sort, nil)
	t.Free = []*Term{t}
	return t
}

// NewName returns an unused symbol name. Only letters and digits of the hint
// go into it, so the hint may be a user's text.
func (b *Builder) NewName(hint string) string {
	const longest = 24
	safe := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, hint)
	b.serial++
	return "$" + safe[:min(len(safe), longest)] + "!" + strconv.Itoa(b.serial)
}

// NameFor returns the same symbol name each time that it is given the same key.
func (b *Builder) NameFor(key string) string {
	name, ok := b.names[key]
	if !ok {
		if b.names == nil {
			b.names = map[string]string{}
		}
		name = b.NewName(key)
		b.names[key] = name
	}
	return name
}

// Describe gives t the fact that defines it, unless t has been described before,
// and returns t. The fact is asserted on no condition, for all values of its
// free variables, in every query that mentions t. So it must be true for all
// arguments, even those that the program would never pass.
func (b *Builder) Describe(t *Term, fact func() *Term) *Term {
	if !t.described && t.Form != Literal {
		t.described = true
		b.Attach(t, fact())
	}
	return t
}

// Attach gives t one more fact, on the terms of Describe.
func (b *Builder) Attach(t, fact *Term) {
	if fact != b.True && t.Form != Literal && !slices.Contains(t.Facts, fact) {
		t.Facts = append(t.Facts, fact)
	}
}
