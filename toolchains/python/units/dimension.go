package units

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"axbuild/toolchains/python/contract"
)

// powers maps each base unit to its exponent, which is never 0.
type powers map[string]int

// String spells the powers as a units section does.
func (p powers) String() string {
	var above, below []string
	for _, unit := range slices.Sorted(maps.Keys(p)) {
		side, power := &above, p[unit]
		if power < 0 {
			side, power = &below, -power
		}
		if power > 1 {
			unit += "^" + strconv.Itoa(power)
		}
		*side = append(*side, unit)
	}
	text := strings.Join(above, "*")
	if text == "" {
		text = "1"
	}
	switch len(below) {
	case 0:
		return "[" + text + "]"
	case 1:
		return "[" + text + "/" + below[0] + "]"
	}
	return "[" + text + "/(" + strings.Join(below, "*") + ")]"
}

// A dimension is what is known of a number's. The zero value fits any, as 0 does.
type dimension struct {
	// cases has one entry for each dimension that some path gives the number.
	cases []powers
	// assumed says that a part of it was never declared and is taken to have no
	// dimension, so that a mismatch is no evidence of a fault.
	assumed bool
	// unknown names what could not be followed, if anything.
	unknown string
}

// maxCases ends the growth of a dimension in a loop.
const maxCases = 4

func exactly(p powers) dimension { return dimension{cases: []powers{p}} }

func undeclared() dimension { return dimension{cases: []powers{nil}, assumed: true} }

func unknown(what string) dimension { return dimension{unknown: what} }

func (d dimension) fitsAny() bool { return len(d.cases) == 0 && d.unknown == "" }

// isPlain reports whether the number surely has no dimension.
func (d dimension) isPlain() bool {
	return d.unknown == "" && !slices.ContainsFunc(d.cases, func(p powers) bool { return len(p) > 0 })
}

func (d dimension) has(p powers) bool {
	return slices.ContainsFunc(d.cases, func(q powers) bool { return maps.Equal(p, q) })
}

// covers reports whether joining e to d would change nothing.
func (d dimension) covers(e dimension) bool {
	return d.unknown != "" || e.unknown == "" && (d.assumed || !e.assumed) &&
		!slices.ContainsFunc(e.cases, func(p powers) bool { return !d.has(p) })
}

// either gives the dimension of a number that is one or the other.
func either(d, e dimension) dimension {
	switch {
	case d.covers(e):
		return d
	case e.unknown != "":
		return e
	}
	joined := dimension{cases: slices.Clone(d.cases), assumed: d.assumed || e.assumed}
	for _, p := range e.cases {
		if !d.has(p) {
			joined.cases = append(joined.cases, p)
		}
	}
	if len(joined.cases) > maxCases {
		return unknown("a value whose dimension keeps changing")
	}
	return joined
}

// pairable gives an unknown dimension in place of e if the cases of the two
// cannot be paired, because it is not known which path goes with which.
func pairable(d, e dimension) dimension {
	switch {
	case d.unknown != "":
		return d
	case len(d.cases) > 1 && len(e.cases) > 1:
		return unknown("two values whose dimensions both depend on the path taken")
	}
	return e
}

// product gives d * e^sign.
func product(d, e dimension, sign int) dimension {
	if d.fitsAny() || e.fitsAny() {
		return dimension{}
	}
	if e = pairable(d, e); e.unknown != "" {
		return e
	}
	result := dimension{assumed: d.assumed || e.assumed}
	for _, p := range d.cases {
		for _, q := range e.cases {
			combined := powers{}
			maps.Copy(combined, p)
			for unit, power := range q {
				combined[unit] += sign * power
			}
			result = either(result, bounded(combined))
		}
	}
	return result
}

// raised gives d^(times/root).
func raised(d dimension, times, root int) dimension {
	result := dimension{assumed: d.assumed, unknown: d.unknown}
	for _, p := range d.cases {
		scaled := powers{}
		for unit, power := range p {
			if scaled[unit] = power * times / root; power*times%root != 0 {
				return unknown("a root of " + p.String())
			}
		}
		result = either(result, bounded(scaled))
	}
	return result
}

func bounded(p powers) dimension {
	maps.DeleteFunc(p, func(_ string, power int) bool { return power == 0 })
	for _, power := range p {
		if max(power, -power) > contract.MaxPower {
			return unknown("an exponent past the limit of " + strconv.Itoa(contract.MaxPower))
		}
	}
	return exactly(p)
}
