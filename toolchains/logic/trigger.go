package logic

// Triggered is the operator that gives the body of a quantifier, its first
// argument, the terms on which a solver should use it. It means what the body does.
const Triggered = "!"

// ForallOn is Forall with triggers, of which any one is enough.
func (b *Builder) ForallOn(variable, body *Term, triggers []*Term) *Term {
	if body.Has(variable) && len(triggers) > 0 {
		body = b.Op(Triggered, Bool, append([]*Term{body}, triggers...)...)
	}
	return b.Forall([]*Term{variable}, body)
}

// Innermost lists the applications of symbols that have the variable, but no other such application, in them.
func Innermost(variable *Term, terms ...*Term) []*Term {
	var found []*Term
	holds := map[*Term]bool{}
	var visit func(*Term) bool
	visit = func(term *Term) bool {
		inside, seen := holds[term]
		if seen || !term.Has(variable) || term.Form == Quantifier {
			return inside
		}
		for _, arg := range term.Args {
			inside = visit(arg) || inside
		}
		if !inside && term.Form == Symbol {
			found, inside = append(found, term), true
		}
		holds[term] = inside
		return inside
	}
	for _, term := range terms {
		visit(term)
	}
	return found
}
