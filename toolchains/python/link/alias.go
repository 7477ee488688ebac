package link

import (
	"cmp"
	"slices"
	"strings"
)

// A Place is an object that was there before the call, named by how it is reached.
type Place struct {
	_ struct{} `cbor:",toarray"`
	// Root is a parameter, a module variable's symbol, "#" and the number of a call, or anywhere.
	Root string
	// Steps is a run of ".field" and of inside.
	Steps string
	// Via is the field or position at which a holder holds the place, or "" for any part of it.
	Via string
	// Solid says that the object is no builtin container.
	Solid bool
}

const (
	// anywhere is the root of a place that no path describes.
	anywhere = "?"
	// inside steps to what a container holds, at any depth of containers.
	inside = "[]"
	// maxSteps bounds a path, and maxPlaces a set of places.
	maxSteps  = 3
	maxPlaces = 16
)

func comparePlaces(a, b Place) int {
	return cmp.Or(cmp.Compare(a.Root, b.Root), cmp.Compare(a.Steps, b.Steps), cmp.Compare(a.Via, b.Via), cmp.Compare(bit(a.Solid), bit(b.Solid)))
}

func (p Place) step(step string) Place {
	next := Place{Root: p.Root, Steps: p.Steps + step}
	switch {
	case step == inside && strings.HasSuffix(p.Steps, inside):
		next.Steps = p.Steps
	case p.Root == anywhere || len(splitSteps(p.Steps)) == maxSteps:
		return Place{Root: anywhere}
	}
	return next
}

func splitSteps(steps string) (split []string) {
	for steps != "" {
		end := strings.IndexAny(steps[1:], ".[") + 1
		if end == 0 {
			end = len(steps)
		}
		split, steps = append(split, steps[:end]), steps[end:]
	}
	return split
}

// An Alias says which old objects a value may be or hold. The zero Alias is a
// scalar, or an object that the call made and that holds nothing old.
type Alias struct {
	_ struct{} `cbor:",toarray"`
	// Is and Holds are sorted. Holds has what was put in it, or in new objects inside it.
	Is, Holds []Place
}

func aliasOf(root string) Alias { return Alias{Is: []Place{{Root: root}}} }

func (a Alias) isEmpty() bool { return len(a.Is) == 0 && len(a.Holds) == 0 }

func (a Alias) equal(b Alias) bool { return slices.Equal(a.Is, b.Is) && slices.Equal(a.Holds, b.Holds) }

func (a Alias) join(b Alias) Alias {
	return Alias{Is: joinPlaces(a.Is, b.Is), Holds: joinPlaces(a.Holds, b.Holds)}
}

func joinPlaces(a, b []Place) []Place {
	if len(b) == 0 || slices.Equal(a, b) {
		return a
	}
	joined := slices.Concat(a, b)
	slices.SortFunc(joined, comparePlaces)
	joined = slices.Compact(joined)
	if everything := (Place{Root: anywhere}); len(joined) > maxPlaces || slices.Contains(joined, everything) {
		return []Place{everything}
	}
	return joined
}

// step gives a field or an element of the value.
func (a Alias) step(step string) Alias {
	var is, held []Place
	for _, place := range a.Is {
		is = append(is, place.step(step))
	}
	for _, place := range a.Holds {
		if place.Via == "" || place.Via == step || step == inside && place.Via[0] == '[' {
			place.Via = ""
			held = append(held, place)
		}
	}
	return Alias{Is: joinPlaces(nil, append(is, held...)), Holds: joinPlaces(nil, held)}
}

// heldVia gives a new object that holds the value.
func (a Alias) heldVia(via string, solid bool) Alias {
	var held []Place
	for _, place := range a.Is {
		place.Via, place.Solid = via, place.Solid || solid
		held = append(held, place)
	}
	for _, place := range a.Holds {
		place.Via = via
		held = append(held, place)
	}
	return Alias{Holds: joinPlaces(nil, held)}
}

// rebase restates a place, given what each root stands for.
func (p Place) rebase(roots func(string) Alias) Alias {
	result := roots(p.Root)
	for _, step := range splitSteps(p.Steps) {
		result = result.step(step)
	}
	return result
}

func (a Alias) rebase(roots func(string) Alias) (result Alias) {
	for _, place := range a.Is {
		result = result.join(place.rebase(roots))
	}
	for _, place := range a.Holds {
		result = result.join(place.rebase(roots).heldVia(place.Via, place.Solid))
	}
	return result
}
