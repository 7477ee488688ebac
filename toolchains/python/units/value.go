package units

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A value is what is known of the dimensions in a Python value. The zero value
// is that of 0 and of None.
type value struct {
	dimension
	// text marks a string, which has no dimension to compare.
	text bool
	// items is set for a list, set or dict, and keys too for a dict.
	items, keys *cell
	// parts is set for a tuple of known length.
	parts  []value
	fields map[string]*cell
}

// A cell is a mutable place. It holds all that is ever stored there, through
// whichever alias and at whatever time.
type cell struct {
	value
	// declared says that a units section fixes it.
	declared bool
}

func number(d dimension) value { return value{dimension: d} }

func plain() value { return number(exactly(nil)) }

// opaque gives a value of no known type, with no declared dimension.
func opaque() value { return value{dimension: undeclared(), fields: map[string]*cell{}} }

func unfollowed(what string) value { return number(unknown(what)) }

// maxNesting ends the descent into a container that holds itself.
const maxNesting = 8

// scalar gives the dimension of a value, which for a container is that of its elements.
func (v value) scalar() dimension { return v.scalarWithin(maxNesting) }

func (v value) scalarWithin(depth int) dimension {
	if depth == 0 {
		return unknown("containers nested so deeply")
	}
	d := v.dimension
	if v.items != nil {
		d = either(d, v.items.scalarWithin(depth-1))
	}
	for _, part := range v.parts {
		d = either(d, part.scalarWithin(depth-1))
	}
	if len(v.parts) > 0 && len(d.cases) > 1 {
		return unknown("a tuple of several dimensions, taken as a whole")
	}
	return d
}

// isPlain reports whether there is surely no dimension anywhere in the value.
func (v value) isPlain() bool { return v.isPlainWithin(maxNesting) }

func (v value) isPlainWithin(depth int) bool {
	inside := slices.Clone(v.parts)
	for _, place := range append(slices.Collect(maps.Values(v.fields)), v.items, v.keys) {
		if place != nil {
			inside = append(inside, place.value)
		}
	}
	return depth > 0 && v.dimension.isPlain() && !slices.ContainsFunc(inside, func(v value) bool { return !v.isPlainWithin(depth - 1) })
}

// A declaration holds the lines of a units section that start with one path.
type declaration map[string]powers

// declared gives the lines for a parameter, or for the result if its name is "".
func declared(f *program.Function, name string) declaration {
	lines := declaration{}
	for _, line := range f.Contract.Units {
		if root, attributes := syntax.Path(line.Path); root.Text == name {
			lines[attributes] = line.Powers
		}
	}
	return lines
}

func (d declaration) fields() map[string]declaration {
	fields := map[string]declaration{}
	for path, p := range d {
		if path == "" {
			continue
		}
		name, _, _ := strings.Cut(path[1:], ".")
		if fields[name] == nil {
			fields[name] = declaration{}
		}
		fields[name][path[1+len(name):]] = p
	}
	return fields
}

// valueOf gives a value that meets a declaration and has a type, which may be nil.
func (c *checker) valueOf(d declaration, t *types.Type) value {
	p, isDeclared := d[""]
	if t == nil {
		t = types.AnyType
	}
	members := slices.DeleteFunc(slices.Clone(t.Members()), func(t *types.Type) bool { return t.Kind == types.None })
	if len(members) == 1 {
		t = members[0]
	}
	switch t.Kind {
	case types.List, types.Set, types.FrozenSet, types.VarTuple:
		return value{items: &cell{c.valueOf(d, t.Args[0]), isDeclared}}
	case types.Dict:
		return value{keys: &cell{value: c.valueOf(nil, t.Args[0])}, items: &cell{c.valueOf(d, t.Args[1]), isDeclared}}
	case types.Str, types.Bytes:
		if len(d) == 0 {
			return value{text: true}
		}
	}
	v := opaque()
	if isDeclared {
		v.dimension = exactly(p)
	}
	for name, field := range d.fields() {
		_, isDeclared := field[""]
		v.fields[name] = &cell{c.valueOf(field, c.fieldType(t, name)), isDeclared}
	}
	return v
}

// typeOf gives nil where there is no annotation with a model; the prover reports that.
func (c *checker) typeOf(annotation *syntax.Node) *types.Type {
	if annotation == nil {
		return nil
	}
	t, err := c.universe.Read(annotation)
	if err != nil {
		return nil
	}
	return t
}

func (c *checker) fieldType(t *types.Type, name string) *types.Type {
	if c.unit.Classes[t.Name] == nil {
		return nil
	}
	for _, class := range c.universe.Ancestry(t.Name) {
		for _, field := range class.Fields {
			if field.Name == name {
				return c.typeOf(field.Type)
			}
		}
	}
	return nil
}

// join gives what is known of a value that is one or the other, and says
// whether that is less than was known of the first.
func (c *checker) join(a, b value) (value, bool) {
	if len(a.parts) != len(b.parts) && len(a.parts) > 0 && len(b.parts) > 0 {
		return unfollowed("tuples of different lengths"), true
	}
	joined := value{dimension: either(a.dimension, b.dimension), text: a.text || b.text, fields: a.fields, parts: a.parts}
	joined.items, joined.keys = c.alias(a.items, b.items), c.alias(a.keys, b.keys)
	changed := !a.covers(b.dimension) || joined.text != a.text || joined.items != a.items || joined.keys != a.keys
	if a.fields == nil {
		joined.fields, changed = b.fields, changed || b.fields != nil
	} else if b.fields != nil {
		c.aliasFields(a.fields, b.fields)
	}
	if len(a.parts) == 0 {
		joined.parts, changed = b.parts, changed || len(b.parts) > 0
	} else if len(b.parts) > 0 {
		joined.parts = make([]value, len(a.parts))
		for i := range a.parts {
			part, differs := c.join(a.parts[i], b.parts[i])
			joined.parts[i], changed = part, changed || differs
		}
	}
	return joined, changed
}

func (c *checker) joinAll(values ...value) (joined value) {
	for _, v := range values {
		joined, _ = c.join(joined, v)
	}
	return joined
}

// alias gives one cell for two that a name may stand for.
func (c *checker) alias(a, b *cell) *cell {
	if a == nil || b == nil || a == b {
		return cmp.Or(a, b)
	}
	if b.declared {
		a, b = b, a
	}
	if b.declared && !a.scalar().covers(b.scalar()) {
		return c.mixed
	}
	if !b.declared {
		c.widen(b, a.value)
	}
	if !a.declared {
		c.widen(a, b.value)
	} else if !a.scalar().covers(b.scalar()) {
		return c.mixed
	}
	return a
}

func (c *checker) aliasFields(a, b map[string]*cell) {
	for _, name := range slices.Sorted(maps.Keys(a)) {
		fieldOf(b, name)
	}
	for _, name := range slices.Sorted(maps.Keys(b)) {
		if c.alias(fieldOf(a, name), b[name]) == c.mixed {
			c.unsupported(c.function.Body, "objects whose field "+name+" has different dimensions share a name")
		}
	}
}

func fieldOf(fields map[string]*cell, name string) *cell {
	if fields[name] == nil {
		fields[name] = &cell{value: opaque()}
	}
	return fields[name]
}

// widen lets a cell hold one more value.
func (c *checker) widen(place *cell, v value) {
	if c.nesting++; c.nesting <= maxNesting && c.spend() {
		joined, changed := c.join(place.value, v)
		place.value, c.changed = joined, c.changed || changed
	}
	c.nesting--
}

// A site is where a container is made, and which of its cells is meant.
type site struct {
	node *syntax.Node
	role string
}

// cellAt gives the cell that a node makes, the same in every pass.
func (c *checker) cellAt(n *syntax.Node, role string, contents ...value) *cell {
	key := site{n, role}
	if c.cells[key] == nil {
		c.cells[key] = &cell{}
	}
	for _, v := range contents {
		c.widen(c.cells[key], v)
	}
	return c.cells[key]
}

func (c *checker) container(n *syntax.Node, items ...value) value {
	return value{items: c.cellAt(n, "[]", items...)}
}

// item gives what indexing a value gives.
func (c *checker) item(v value) value {
	if v.items == nil && len(v.parts) == 0 {
		return v
	}
	item := c.joinAll(append([]value{number(v.dimension)}, v.parts...)...)
	if v.items != nil {
		item = c.joinAll(item, v.items.value)
	}
	// The cases may be those of different elements, and so are no evidence of a fault.
	item.assumed = item.assumed || len(item.cases) > 1
	return item
}

// element gives what iterating over a value gives.
func (c *checker) element(v value) value {
	if v.keys != nil {
		return c.item(value{items: v.keys})
	}
	return c.item(v)
}
