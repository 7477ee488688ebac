package link

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// frameOf gives the smallest frame that allows some effects, in a canonical form.
func frameOf(effects []Effect) (frame program.Frame) {
	effects = slices.DeleteFunc(effects, func(effect Effect) bool { return widen(&frame, effect) })
	if frame.Everything {
		return program.Frame{Everything: true}
	}
	frame.Fields = sortedSet(frame.Fields)
	var paths, objects []Place
	for _, effect := range effects {
		path := Place{Root: effect.Place.Root, Steps: strings.TrimSuffix(effect.Place.Steps, inside)}
		switch {
		case effect.Kind == storesField && inSorted(frame.Fields, effect.Fields), effect.Kind == changesContents && frame.Containers:
			continue
		case effect.Kind == storesField:
			path.Steps += "." + effect.Fields
		case effect.Kind == changesObject && path.Steps != "":
			// As a path, `a.b` would mean the field and not the object in it.
			for field := range strings.FieldsSeq(effect.Fields) {
				paths = append(paths, Place{Root: path.Root, Steps: path.Steps + "." + field})
			}
			continue
		case effect.Kind == changesObject, effect.Kind == rebindsVariable:
			objects = append(objects, path)
		}
		paths = append(paths, path)
	}
	slices.SortFunc(paths, comparePlaces)
	for _, path := range slices.Compact(paths) {
		if len(splitSteps(path.Steps)) != 1 || !slices.Contains(objects, Place{Root: path.Root}) {
			frame.Paths = append(frame.Paths, pathNode(path))
		}
	}
	return frame
}

// widen lets a frame allow an effect that no path describes, and reports whether it is one.
func widen(frame *program.Frame, effect Effect) bool {
	steps := effect.Place.Steps
	if effect.Kind == changesContents {
		steps = strings.TrimSuffix(steps, inside)
	}
	hasPath := effect.Place.Root != anywhere && !strings.Contains(steps, inside)
	switch {
	case effect.Kind == changesEverything, effect.Kind == changesObject && effect.Fields == "" && (!hasPath || steps != ""):
		frame.Everything = true
	case hasPath:
		return false
	case effect.Kind == changesContents:
		frame.Containers = true
	default:
		frame.Fields = append(frame.Fields, strings.Fields(effect.Fields)...)
	}
	return true
}

func pathNode(path Place) *syntax.Node {
	n := syntax.New(syntax.Name, path.Root)
	if fileOf(path.Root) != "" {
		n.Kind = syntax.Ref
	}
	for _, step := range splitSteps(path.Steps) {
		n = syntax.New(syntax.Attribute, step[1:], n)
	}
	return n
}
