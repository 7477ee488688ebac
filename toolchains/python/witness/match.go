package witness

import (
	"math/big"
	"slices"
	"strconv"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/types"
)

// mostMatched bounds the atoms that one Matcher looks at.
const mostMatched = 600

// A Matcher says that symbolic values are concrete ones, in one heap. It is the reverse of a Reader.
// What it cannot compare comes out as a condition that may go either way.
type Matcher struct {
	*symbolic.World
	heap    *symbolic.Heap
	objects map[int]program.Value
	// entry says that the values are inputs.
	entry bool
	// seen lists the references met so far, and open those whose contents are being matched.
	seen, open []sighting
	// opaque lists the inputs whose type the model does not know.
	opaque  []sighting
	matched int
}

// A sighting says that, on a condition, an atom is a value.
type sighting struct {
	when *logic.Term
	symbolic.Atom
	value program.Value
}

// NewMatcher returns a Matcher for the inputs. Its methods panic with symbolic.Unsupported; see Try.
func NewMatcher(w *symbolic.World, state program.State) *Matcher {
	return &Matcher{World: w, heap: w.Entry, objects: state.Objects, entry: true}
}

// Later returns a Matcher for another heap, and the condition that the objects met so far have their new contents there.
func (m *Matcher) Later(heap *symbolic.Heap, state program.State) (*Matcher, *logic.Term) {
	later := &Matcher{World: m.World, heap: heap, objects: state.Objects, seen: slices.Clip(m.seen), opaque: m.opaque}
	all := m.True
	for _, s := range m.seen {
		all = m.And(all, m.Implies(s.when, later.contents(s.when, s.Atom, state.Objects[s.value.Identity])))
	}
	return later, all
}

// unknown stands for what is not compared. Of an input nothing is then said.
func (m *Matcher) unknown() *logic.Term {
	if m.entry {
		return m.True
	}
	return m.Maybe()
}

// Is says that a value is the concrete one.
func (m *Matcher) Is(v symbolic.Value, value program.Value) *logic.Term {
	return m.is(m.True, v, value)
}

func (m *Matcher) is(when *logic.Term, v symbolic.Value, value program.Value) *logic.Term {
	some := m.False
	for _, c := range v {
		if m.matched++; m.matched > mostMatched {
			symbolic.Refuse("values this large")
		}
		some = m.Or(some, m.And(c.When, m.atom(m.And(when, c.When), c.Atom, value)))
	}
	return some
}

func (m *Matcher) atom(when *logic.Term, a symbolic.Atom, value program.Value) *logic.Term {
	switch kind := a.Kind(); {
	case a.Type.Facade != "" && value.Kind != program.ValueOther && m.fits(a.Type.Inner(), m.objects[value.Identity]):
		return m.reference(sighting{when, a.Inner(), value})
	case kind == types.Opaque:
		return m.anything(sighting{when, a, value})
	case kind == types.Static, kind == types.Exception, value.Kind == program.ValueOther:
		return m.unknown()
	case kind == types.Object, a.Type.Mutable():
		return m.reference(sighting{when, a, value})
	case kind == types.Tuple:
		return m.tuple(when, a, value)
	case kind == types.VarTuple && value.Kind == program.ValueTuple:
		return m.sequence(when, a.Sequence, value.Items)
	case kind == types.FrozenSet && value.Kind == program.ValueFrozenSet:
		return m.set(when, a.Table, value.Items)
	}
	return m.scalar(a, value)
}

func (m *Matcher) scalar(a symbolic.Atom, value program.Value) *logic.Term {
	switch kind := a.Kind(); {
	case kind == types.None && value.Kind == program.ValueNone:
		return m.True
	case kind == types.Bool && value.Kind == program.ValueBool:
		return m.Eq(a.Term, m.Bool(value.Text == "True"))
	case kind == types.Int && value.Kind == program.ValueBool:
		return m.And(a.IsBool, m.Eq(a.Term, m.Count(m.Bool(value.Text == "True"))))
	case kind == types.Int && value.Kind == program.ValueInt:
		n, _ := new(big.Int).SetString(value.Text, 10)
		return m.And(m.Not(a.IsBool), m.Eq(a.Term, m.Big(n)))
	case kind == types.Float && value.Kind == program.ValueFloat:
		f, _ := strconv.ParseFloat(value.Text, 64)
		return m.Eq(a.Term, m.Floats.Pack(m.Floats.Constant(f)))
	case kind == types.Str && value.Kind == program.ValueStr:
		return m.Eq(a.Term, m.Text.Str(value.Text))
	case kind == types.Bytes && value.Kind == program.ValueBytes:
		return m.Eq(a.Term, m.Text.Bytes(value.Text))
	case kind == types.Enum && value.Kind == program.ValueMember && value.Text == a.Type.Name:
		named := func(member program.Field) bool { return member.Name == value.Fields[0].Name }
		return m.Eq(a.Term, m.Int(slices.IndexFunc(m.Types.Members(a.Type.Name), named)))
	}
	return m.False
}

// anything matches a value whose type the model does not know. It can only tell that two different inputs are not one.
func (m *Matcher) anything(s sighting) *logic.Term {
	apart, among := m.True, m.unknown()
	for _, other := range m.opaque {
		one := m.And(other.when, m.Eq(other.Term, s.Term))
		switch x, y := s.value, other.value; {
		case x.Kind != y.Kind || x.Kind != program.ValueInt && x.Kind != program.ValueStr:
		case x.Text == y.Text:
			among = m.Or(among, one)
		default:
			apart = m.And(apart, m.Not(one))
		}
	}
	if m.entry {
		m.opaque = append(m.opaque, s)
	}
	return m.And(apart, among)
}

func (m *Matcher) tuple(when *logic.Term, a symbolic.Atom, value program.Value) *logic.Term {
	items := value.Items
	for _, field := range value.Fields {
		items = append(slices.Clip(items), field.Value)
	}
	// A NamedTuple may be seen as a plain tuple.
	named := value.Kind == program.ValueObject && (a.Type.Name == "" || a.Type.Name == value.Text)
	if plain := value.Kind == program.ValueTuple && a.Type.Name == ""; !named && !plain || len(items) != len(a.Items) {
		return m.False
	}
	all := m.True
	for i, item := range items {
		all = m.And(all, m.is(when, a.Items[i], item))
	}
	return all
}

// reference also says which of the other references are the same object.
func (m *Matcher) reference(s sighting) *logic.Term {
	contents, found := m.objects[s.value.Identity]
	if !found || !m.fits(s.Type, contents) {
		return m.False
	}
	aliasing := m.True
	for _, other := range m.seen {
		if other.Kind() == s.Kind() && other.Type.Keyed == s.Type.Keyed {
			same := m.Eq(m.Eq(other.Term, s.Term), m.Bool(other.value.Identity == s.value.Identity))
			aliasing = m.And(aliasing, m.Implies(other.when, same))
		}
	}
	alike := func(other sighting) bool {
		return other.value.Identity == s.value.Identity && other.Type.Key() == s.Type.Key()
	}
	settled := func(other sighting) bool { return alike(other) && other.when == m.True }
	if slices.ContainsFunc(m.open, alike) || slices.ContainsFunc(m.seen, settled) {
		return aliasing
	}
	m.seen, m.open = append(m.seen, s), append(m.open, s)
	inside := m.contents(s.when, s.Atom, contents)
	m.open = m.open[:len(m.open)-1]
	return m.And(aliasing, inside)
}

func (m *Matcher) fits(t *types.Type, contents program.Value) bool {
	switch contents.Kind {
	case program.ValueList:
		return t.Kind == types.List
	case program.ValueSet:
		return t.Kind == types.Set
	case program.ValueDict:
		return t.Kind == types.Dict || t.Keyed
	}
	return t.Kind == types.Object && slices.Contains(m.Types.Family(t.Name), contents.Text)
}

func (m *Matcher) contents(when *logic.Term, a symbolic.Atom, value program.Value) *logic.Term {
	if a.Snapshot != nil {
		defer func(outer *symbolic.Heap) { m.heap = outer }(m.heap)
		m.heap = a.Snapshot
	}
	if a.Kind() == types.Object {
		return m.fields(when, a, value)
	}
	c := m.Read(m.heap, symbolic.Place{Type: a.Type}, a.Term)
	if when = m.And(when, m.Not(c.Stale)); when == m.False {
		return m.unknown()
	}
	var holds *logic.Term
	switch a.Kind() {
	case types.List:
		holds = m.sequence(when, c.Sequence, value.Items)
	case types.Set:
		holds = m.set(when, c.Table, value.Items)
	default:
		holds = m.dict(when, c.Table, value.Items)
	}
	return m.Ite(c.Stale, m.unknown(), holds)
}

func (m *Matcher) fields(when *logic.Term, a symbolic.Atom, value program.Value) *logic.Term {
	class, all, held := a.Type.Name, m.True, map[string]program.Value{}
	if !a.Type.Keyed {
		class = value.Text
		all = m.ClassAmong(a.Term, []string{class})
	}
	for _, field := range value.Fields {
		held[field.Name] = field.Value
	}
	for pair := range slices.Chunk(value.Items, 2) {
		held[pair[0].Text] = pair[1]
	}
	for _, f := range m.Types.Fields(class) {
		place, err := m.FieldPlace(f)
		if err != nil || f.Shared {
			continue
		}
		v := m.Read(m.heap, place, a.Term).Value
		if item, set := held[f.Name]; set {
			all = m.And(all, m.is(when, v, item))
		} else if f.Value != nil {
			continue // the instance shows its class's value, which the run does not record
		} else if unset := m.IsUnbound(v); unset != m.False {
			all = m.And(all, unset)
		} else if m.entry {
			all = m.False // proofs take the field to be there
		}
	}
	return all
}

func (m *Matcher) sequence(when *logic.Term, s *symbolic.Sequence, items []program.Value) *logic.Term {
	all := m.Eq(s.Length, m.Int(len(items)))
	for i := 0; i < len(items) && all != m.False; i++ {
		all = m.And(all, m.is(when, s.At(m.Int(i)), items[i]))
	}
	return all
}

// dict matches the keys in order, and each value as a lookup finds it.
func (m *Matcher) dict(when *logic.Term, t *symbolic.Table, items []program.Value) *logic.Term {
	all := m.Eq(t.Keys.Length, m.Int(len(items)/2))
	for i := 0; i < len(items)/2 && all != m.False; i++ {
		key := t.Keys.At(m.Int(i))
		entry := m.Lookup(t, key)
		all = m.And(all, m.is(when, key, items[2*i]), entry.Present, m.is(when, entry.Value, items[2*i+1]))
	}
	return all
}

// set may choose the order of an input's members, but must allow any order later.
func (m *Matcher) set(when *logic.Term, t *symbolic.Table, items []program.Value) *logic.Term {
	all := m.Eq(t.Keys.Length, m.Int(len(items)))
	for i := 0; i < len(items) && all != m.False; i++ {
		listed := m.False
		for j := range items {
			if j == i || !m.entry {
				listed = m.Or(listed, m.is(when, t.Keys.At(m.Int(j)), items[i]))
			}
		}
		all = m.And(all, listed, m.Lookup(t, t.Keys.At(m.Int(i))).Present)
	}
	return all
}
