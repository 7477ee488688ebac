package symbolic

import (
	"cmp"
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A Key spells a hashable value so that equal values have equal terms.
type Key []*logic.Term

// KeyOf spells a value as a key of a table with that key type, and says whether it can be one.
//
// Each class of keys that can equal each other has its own terms, which are
// blank in a key of another class. If there are several, a last term says which.
func (w *World) KeyOf(v Value, t *types.Type) (key Key, fits *logic.Term) {
	classes := keyClasses(t)
	key, fits = w.blankKey(classes), w.False
	for i, c := range slices.Backward(v) {
		one, ok := w.keyOfAtom(c.Atom, classes)
		if i == len(v)-1 {
			key, fits = one, ok
			continue
		}
		for j := range key {
			key[j] = w.Ite(c.When, one[j], key[j])
		}
		fits = w.Ite(c.When, ok, fits)
	}
	return key, fits
}

func (w *World) keyOfAtom(a Atom, classes []*types.Type) (key Key, fits *logic.Term) {
	own := keyClass(TypeOf(w.Just(a)))
	at := classOf(own, classes)
	fits = w.Bool(at >= 0)
	for i, class := range classes {
		switch {
		case i != at:
			key = append(key, w.blankKey(classes[i:i+1])...)
		case a.Kind() == types.Tuple:
			for j, item := range a.Items {
				part, ok := w.KeyOf(item, class.Args[j])
				key, fits = append(key, part...), w.And(fits, ok)
			}
		case a.Kind() == types.Bool:
			key = append(key, w.Count(a.Term))
		case a.Kind() != types.None:
			key = append(key, a.Term)
		}
	}
	if len(classes) > 1 {
		key = append(key, w.Int(at))
	}
	return key, fits
}

func (w *World) blankKey(classes []*types.Type) (key Key) {
	for _, class := range classes {
		switch class.Kind {
		case types.Tuple:
			for _, item := range class.Args {
				key = append(key, w.blankKey(keyClasses(item))...)
			}
		case types.Str, types.Bytes:
			key = append(key, w.StrValue("")[0].Term)
		case types.Int, types.Enum:
			key = append(key, w.Int(0))
		}
	}
	if len(classes) > 1 {
		key = append(key, w.Int(0))
	}
	return key
}

var literalClasses = map[syntax.Kind]*types.Type{syntax.Str: types.StrType, syntax.Bytes: types.BytesType}

// keyClass is the type of all the keys that can equal one of type t, which is no union.
func keyClass(t *types.Type) *types.Type {
	switch t.Kind {
	case types.Bool:
		return types.IntType
	case types.Literal:
		return cmp.Or(literalClasses[t.Constant.Kind], types.IntType)
	case types.None, types.Int, types.Str, types.Bytes, types.Enum:
		return t
	case types.Tuple:
		for _, item := range t.Args {
			keyClasses(item)
		}
		return t
	}
	Refuse("a dict or set with keys of type `%s`", t)
	return nil
}

func keyClasses(t *types.Type) (classes []*types.Type) {
	for _, member := range t.Members() {
		class := keyClass(member)
		switch at := classOf(class, classes); {
		case at < 0:
			classes = append(classes, class)
		case class.Kind == types.Tuple:
			items := make([]*types.Type, len(class.Args))
			for i, item := range class.Args {
				items[i] = types.Join(item, classes[at].Args[i])
			}
			classes[at] = types.New(types.Tuple, "", items...)
		}
	}
	return classes
}

// classOf is the index of a class among others, or -1.
func classOf(class *types.Type, classes []*types.Type) int {
	for _, other := range classes {
		// A member of an IntEnum or a StrEnum equals its value.
		if (class.Kind == types.Enum || other.Kind == types.Enum) && class.Key() != other.Key() && class.Kind != types.None && other.Kind != types.None {
			Refuse("a dict or set that meets keys of both `%s` and `%s`", other, class)
		}
	}
	return slices.IndexFunc(classes, func(other *types.Type) bool { return other.Kind == class.Kind && len(other.Args) == len(class.Args) })
}

// isDirect reports whether the keys of a type are spelt by their own terms and nothing else.
func isDirect(t *types.Type) bool {
	switch t.Kind {
	case types.Int, types.Str, types.Bytes, types.Enum:
		return true
	case types.Tuple:
		return len(t.Args) > 0 && !slices.ContainsFunc(t.Args, func(item *types.Type) bool { return !isDirect(item) })
	}
	return false
}

// AnyKey spells a key of a table by new variables, and gives the value that it
// is if the table has it. The key is nil if only a position can stand for one.
func (w *World) AnyKey(t *Table) (Key, Value) {
	if !isDirect(t.KeyType) {
		return nil, nil
	}
	key := w.blankKey(keyClasses(t.KeyType))
	for i, blank := range key {
		key[i] = w.NewVariable("key", blank.Sort)
	}
	listed, rest := t.Keys.At(t.Find(key).Position), key
	if !isSingle(listed) {
		return nil, nil
	}
	return key, mapCases(listed, func(c *Case) {
		if c.When = w.True; c.Term != nil {
			c.Term, rest = rest[0], rest[1:]
		}
	})
}

func isSingle(v Value) bool {
	return len(v) == 1 && v[0].Kind() != types.Bool && !slices.ContainsFunc(v[0].Items, func(item Value) bool { return !isSingle(item) })
}
