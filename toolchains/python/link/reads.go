package link

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// Reads lists, sorted, what a unit's function is seen to read: parameters and
// chains of fields from them, and the symbols of the module variables that are
// not constant. Those of its callees are there as far as the unit shows them,
// so a replay unit gives them all. It is for reports, and no proof rests on it.
func Reads(unit *program.Unit) []string {
	target := unit.Functions[unit.Target]
	var reads []string
	for _, f := range unit.Functions {
		covered := map[*syntax.Node]bool{}
		eachRead(f.Body, func(n *syntax.Node) {
			root, fields := syntax.Path(n)
			variable := unit.Variables[symbolOf(root)]
			switch {
			case n.Kind == syntax.Call && n.Kids[0].Kind == syntax.Attribute:
				covered[n.Kids[0]] = true // a method is no field
			case covered[n]:
			case f == target && root.Kind == syntax.Name && findParam(f.Params, root.Text) != nil,
				variable != nil && (variable.Value == nil || slices.Contains(f.Globals, variable.ID)):
				reads = append(reads, root.Text+fields)
				for ; n.Kind == syntax.Attribute; n = n.Kids[0] {
					covered[n.Kids[0]] = true
				}
			}
		})
	}
	return sortedSet(reads)
}
