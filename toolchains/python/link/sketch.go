package link

import "slices"

// A sketch is a rough type: enough to tell which methods an operation may call,
// and whether it may change a container. It rests on annotations, which the
// prover checks. A nil sketch is a number, a string, None or the like.
type sketch struct {
	unknown bool
	// vague says that it may also be an instance of any class, for all that annotations show.
	vague bool
	// mutable says that it may be a list, dict or set, and collection that it may have elements.
	mutable, collection bool
	// element is what subscripts give. Loops give that too, unless it may be a mapping: then they give key.
	element, key *sketch
	mapping      bool
	// items is set for a tuple of a known length.
	items []*sketch
	// instances and classes are sorted; both stand for subclasses too.
	instances, classes []string
}

// maxSketchDepth bounds the nesting of sketches, and the aliases followed to make one.
const maxSketchDepth = 6

// A sketch is never changed once it is made, so these are shared, and joining one with itself costs nothing.
var theUnknown, theVague = sketch{unknown: true}, sketch{vague: true}

func unknownSketch() *sketch { return &theUnknown }

func instanceSketch(class string) *sketch { return &sketch{instances: []string{class}} }

func sequenceSketch(element *sketch, mutable bool) *sketch {
	return &sketch{mutable: mutable, collection: true, element: element}
}

func tupleSketch(items ...*sketch) *sketch {
	var element *sketch
	for _, item := range items {
		element = element.join(item)
	}
	tuple := sequenceSketch(element, false)
	if !slices.ContainsFunc(items, func(item *sketch) bool { return item.tuples() > 1 }) {
		tuple.items = items
	}
	return tuple
}

func mappingSketch(key, element *sketch) *sketch {
	return &sketch{mutable: true, collection: true, mapping: true, key: key, element: element}
}

func vagueSketch() *sketch { return &theVague }

func (s *sketch) each() *sketch {
	if s.mapping {
		return s.key
	}
	return s.element
}

// tuples counts the levels of tuples of known length in the value.
func (s *sketch) tuples() (count int) {
	for depth := 0; s != nil && depth < maxSketchDepth; s, depth = s.element, depth+1 {
		count += int(bit(len(s.items) > 0))
	}
	return count
}

// isPlain reports whether the value itself is surely of a builtin class.
func (s *sketch) isPlain() bool { return !s.unknown && !s.vague && len(s.instances) == 0 }

// hasItems reports whether the value is a tuple of known length, as far as its aliases go.
func (s *sketch) hasItems() bool {
	return s != nil && len(s.items) > 0 && !s.unknown && len(s.instances) == 0
}

func (s *sketch) join(other *sketch) *sketch { return s.joinWithin(other, maxSketchDepth) }

func (s *sketch) joinWithin(other *sketch, depth int) *sketch {
	switch {
	case other == nil || s == other:
		return s
	case s == nil:
		return other
	case depth == 0:
		return unknownSketch()
	}
	joined := &sketch{
		unknown: s.unknown || other.unknown, vague: s.vague || other.vague,
		mutable: s.mutable || other.mutable, collection: s.collection || other.collection,
		element: s.element.joinWithin(other.element, depth-1), mapping: s.mapping || other.mapping,
		instances: sortedSet(slices.Concat(s.instances, other.instances)), classes: sortedSet(slices.Concat(s.classes, other.classes)),
	}
	if joined.mapping {
		joined.key = s.each().joinWithin(other.each(), depth-1)
	}
	switch {
	case !s.collection:
		joined.items = other.items
	case !other.collection:
		joined.items = s.items
	case len(s.items) == len(other.items):
		for i, item := range s.items {
			joined.items = append(joined.items, item.joinWithin(other.items[i], depth-1))
		}
	}
	return joined
}

func (s *sketch) equal(other *sketch) bool { return s.equalWithin(other, maxSketchDepth+1) }

func (s *sketch) equalWithin(other *sketch, depth int) bool {
	if s == other || s == nil || other == nil || depth == 0 {
		return s == other
	}
	same := func(a, b *sketch) bool { return a.equalWithin(b, depth-1) }
	return s.unknown == other.unknown && s.vague == other.vague && s.mutable == other.mutable && s.collection == other.collection &&
		slices.Equal(s.instances, other.instances) && slices.Equal(s.classes, other.classes) &&
		same(s.element, other.element) && s.mapping == other.mapping && same(s.key, other.key) &&
		slices.EqualFunc(s.items, other.items, same)
}

func (s *sketch) mayBeContainer() bool { return s != nil && (s.mutable || s.unknown) }

// isFlat reports whether nothing in the value can change.
func (s *sketch) isFlat() bool {
	for depth := 0; s != nil; s, depth = s.element, depth+1 {
		if s.unknown || s.mutable || len(s.instances) > 0 || len(s.classes) > 0 || depth > maxSketchDepth {
			return false
		}
	}
	return true
}
