package link

import (
	"encoding/binary"

	"github.com/zeebo/blake3"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Seal holds the digests of a definition.
type Seal struct {
	_ struct{} `cbor:",toarray"`
	// Aspects leaves out those that are empty. Their digests leave out node IDs,
	// so that a change to one does not show in the next.
	Aspects []Aspect
	// Whole covers the symbol, the aspects and the node IDs.
	Whole Digest
}

// An Aspect is a named part of a definition.
type Aspect struct {
	_      struct{} `cbor:",toarray"`
	Name   string
	Digest Digest
}

// A sealer hashes a definition aspect by aspect. Each value that it writes
// shows where it ends, so different definitions never give the same bytes.
type sealer struct {
	aspects []Aspect
	// content is the aspect in hand, and whole is all that Seal.Whole covers.
	content, whole []byte
}

func newSealer(symbol string) *sealer {
	s := &sealer{content: make([]byte, 0, 512), whole: make([]byte, 0, 512)}
	s.whole = appendText(s.whole, symbol)
	return s
}

func appendText(data []byte, text string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(text))), text...)
}

// end closes the aspect in hand. One that is all zeros is absent.
func (s *sealer) end(name string) {
	for _, b := range s.content {
		if b != 0 {
			aspect := Aspect{Name: name, Digest: blake3.Sum256(s.content)}
			s.aspects = append(s.aspects, aspect)
			s.whole = append(appendText(s.whole, name), aspect.Digest[:]...)
			break
		}
	}
	s.content = s.content[:0]
}

func (s *sealer) seal() Seal {
	return Seal{Aspects: s.aspects[:len(s.aspects):len(s.aspects)], Whole: blake3.Sum256(s.whole)}
}

func (s *sealer) number(n int) { s.content = binary.AppendVarint(s.content, int64(n)) }

func (s *sealer) text(text string) { s.content = appendText(s.content, text) }

func (s *sealer) flags(flags ...bool) {
	for _, flag := range flags {
		s.content = append(s.content, bit(flag))
	}
}

func (s *sealer) texts(texts []string) {
	s.number(len(texts))
	for _, text := range texts {
		s.text(text)
	}
}

func (s *sealer) id(id int32) { s.whole = binary.AppendVarint(s.whole, int64(id)) }

func (s *sealer) node(n *syntax.Node) {
	if n == nil {
		s.number(0)
		return
	}
	s.number(int(n.Kind) + 1)
	s.id(n.ID)
	s.text(n.Text)
	s.nodes(n.Kids)
}

func (s *sealer) nodes(nodes []*syntax.Node) {
	s.number(len(nodes))
	for _, n := range nodes {
		s.node(n)
	}
}

func (s *sealer) clauses(clauses []program.Clause) {
	s.number(len(clauses))
	for _, clause := range clauses {
		s.node(clause.Condition)
		s.flags(clause.Asserted)
	}
}

func (s *sealer) problems(problems []program.Problem) {
	s.number(len(problems))
	for _, problem := range problems {
		s.flags(problem.Invalid, problem.Runnable)
		s.id(problem.Node)
		s.text(problem.Message)
		s.text(problem.Member)
	}
}

// sealFunction gives a function's digests without its body, and with it.
func sealFunction(f *program.Function) (head, whole Seal) {
	s := newSealer(f.ID)
	s.number(int(f.Role))
	s.text(f.Owner)
	s.node(f.Params)
	s.node(f.Returns)
	s.flags(f.Stub, f.Abstract, f.Cached, f.Async, f.Contract.Checked)
	s.text(f.Wrapper)
	s.end("signature")
	s.contract(&f.Contract)
	s.texts(f.Globals)
	s.texts(f.Habits.Rebinds)
	s.texts(f.Habits.Adopts)
	s.flags(f.Habits.NewResult, f.Habits.IntResult)
	s.end("module variables")
	s.texts(f.Overrides)
	s.end("overrides")
	s.text(f.Cycle)
	s.flags(f.Mutual)
	s.end("call cycle")
	s.problems(f.Problems)
	s.end("problems")
	s.texts(f.Implemented)
	s.end("container classes")
	for _, overload := range f.Overloads {
		_, variant := sealFunction(overload)
		s.text(string(variant.Whole[:]))
	}
	s.end("overloads")
	head = s.seal()
	s.node(f.Body)
	s.problems(f.BodyProblems)
	s.end("body")
	return head, s.seal()
}

func (s *sealer) contract(c *program.Contract) {
	s.clauses(c.Requires)
	s.end("precondition")
	s.clauses(c.Ensures)
	s.end("postcondition")
	s.number(len(c.Raises))
	for _, raises := range c.Raises {
		s.node(raises.Class)
		s.node(raises.When)
		s.flags(raises.Documented)
	}
	s.end("exceptions")
	s.flags(c.Frame.Declared, c.Frame.Containers, c.Frame.Everything)
	s.nodes(c.Frame.Paths)
	s.texts(c.Frame.Fields)
	s.node(c.Reads)
	s.end("frame")
	s.node(c.Decreases)
	s.end("measure")
	s.number(len(c.Units))
	for _, dimension := range c.Units {
		s.node(dimension.Path)
		s.number(len(dimension.Powers))
		for _, unit := range sortedKeys(dimension.Powers) {
			s.text(unit)
			s.number(dimension.Powers[unit])
		}
	}
	s.end("units")
}

func sealClass(c *program.Class) Seal {
	s := newSealer(c.ID)
	s.number(int(c.Flavor))
	s.node(c.Header)
	s.texts(c.MRO)
	s.flags(c.Abstract, c.Frozen, c.ValidatesAssignment, c.Stub)
	s.end("class")
	s.texts(c.Subclasses)
	s.end("subclasses")
	s.number(len(c.Fields))
	for _, field := range c.Fields {
		s.text(field.Name)
		s.node(field.Type)
		s.node(field.Value)
		s.flags(field.Annotated, field.Stored, field.Late, field.Guessed, field.Rebound)
	}
	s.end("fields")
	for _, name := range sortedKeys(c.Methods) {
		s.text(name)
		s.text(c.Methods[name])
	}
	s.end("methods")
	s.nodes(c.Invariants)
	s.end("invariant")
	s.problems(c.Problems)
	s.end("problems")
	return s.seal()
}

func sealVariable(v *program.Variable) Seal {
	s := newSealer(v.ID)
	s.node(v.Type)
	s.end("type")
	s.node(v.Value)
	s.flags(v.Private)
	s.end("value")
	return s.seal()
}
