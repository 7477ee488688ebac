// Package symbolic represents Python values and the heap by terms of the logic.
//
// One rule keeps it sound: for every real run there is a meaning of the
// uninterpreted symbols under which each term is that run's value. So whatever
// is not known is a new symbol, and no fact may rule out a run.
//
// Containers and heaps are Go functions from an index to a value, not solver
// arrays. Appending, slicing and framing are then exact and need no quantifier.
package symbolic

import (
	"fmt"
	"math"
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/floats"
	"axbuild/toolchains/python/model/series"
	"axbuild/toolchains/python/model/text"
	"axbuild/toolchains/python/types"
)

// A World is the setting of one function's proof.
type World struct {
	*logic.Builder
	Types  *types.Universe
	Text   *text.Theory
	Floats *floats.Theory
	Series *series.Theory
	// Now is the current epoch. Entry is epoch 0, and each allocation, call and loop starts another.
	Now int
	// Bound lists the variables of the quantifiers being evaluated. New symbols are functions of them.
	Bound []*logic.Term
	// Entry is the heap at entry.
	Entry *Heap
	// Subject is the reference that a Region is a predicate on.
	Subject *logic.Term
	// Module is the object whose fields are the module variables.
	Module *logic.Term

	imported int
	// lengths are those of the arbitrary sequences and strings made so far.
	lengths []*logic.Term
}

// NewWorld returns a world in which nothing has happened yet.
func NewWorld(universe *types.Universe) *World {
	w := &World{Builder: logic.NewBuilder(), Types: universe, Entry: &Heap{}}
	w.Floats = floats.NewTheory(w.Builder)
	w.Series = series.New(w.Builder)
	w.Text = text.NewTheory(w.Builder)
	w.Subject = w.NewVariable("object", logic.Int)
	w.Module = w.born(w.Function("module", logic.Int), logic.Interval{})
	return w
}

// Unsupported is the panic value that says that something has no model. It names the construct.
type Unsupported string

// Refuse panics with Unsupported.
func Refuse(format string, args ...any) { panic(Unsupported(fmt.Sprintf(format, args...))) }

// A Source is a family of unconstrained symbols from which a value is put together.
type Source struct {
	Name  string
	Args  []*logic.Term
	Epoch int
	// Birth bounds the objects in the value. Its lower end holds only for the outermost one.
	Birth logic.Interval
}

// NewSource returns a source that nothing else uses.
func (w *World) NewSource(hint string) Source {
	return Source{w.NewName(hint), slices.Clone(w.Bound), w.Now, Until(w.Now)}
}

// Until is the birth of an object that exists in that epoch.
func Until(epoch int) logic.Interval { return logic.Interval{Low: math.MinInt, High: epoch} }

// Part is the source of one component, which may depend on more arguments.
func (s Source) Part(name string, args ...*logic.Term) Source {
	return Source{s.Name + "." + name, slices.Concat(s.Args, args), s.Epoch, Until(s.Birth.High)}
}

// Symbol is the source's term.
func (w *World) Symbol(s Source, sort logic.Sort) *logic.Term {
	return w.Apply(s.Name, s.Epoch, sort, s.Args...)
}

// Unknown is a new term about which nothing is known.
func (w *World) Unknown(hint string, sort logic.Sort) *logic.Term {
	return w.Symbol(w.NewSource(hint), sort)
}

// Maybe is a new condition that may go either way.
func (w *World) Maybe() *logic.Term { return w.Unknown("maybe", logic.Bool) }

// NaturalFrom is the source's term, known to be at least 0.
func (w *World) NaturalFrom(s Source) *logic.Term {
	t := w.Symbol(s, logic.Int)
	t.Natural = true
	return w.Describe(t, func() *logic.Term { return w.Le(w.Int(0), t) })
}

// NewObject is a reference that no value holds yet.
func (w *World) NewObject() *logic.Term {
	w.Now++
	return w.notePass(w.born(w.Unknown("new", logic.Int), logic.Interval{Low: w.Now, High: w.Now}))
}

func (w *World) born(ref *logic.Term, birth logic.Interval) *logic.Term {
	return w.Describe(ref, func() *logic.Term {
		ref.Birth = birth
		fact, epoch := w.True, w.Function("birth", logic.Int, ref)
		if birth.Low != logic.Always.Low {
			fact = w.Le(w.Int(birth.Low), epoch)
		}
		if birth.High != logic.Always.High {
			fact = w.And(fact, w.Le(epoch, w.Int(birth.High)))
		}
		return fact
	})
}

// BornAfter says that the object was made after that epoch.
func (w *World) BornAfter(ref *logic.Term, epoch int) *logic.Term {
	if ref.Birth.Low > epoch || ref.Birth.High <= epoch {
		return w.Bool(ref.Birth.Low > epoch)
	}
	return w.Lt(w.Int(epoch), w.Function("birth", logic.Int, ref))
}

// NewConstantObject is a reference to an object that was made on import.
func (w *World) NewConstantObject() *logic.Term {
	w.imported--
	return w.born(w.Apply(w.NewName("constant"), 0, logic.Int), logic.Interval{Low: w.imported, High: w.imported})
}
