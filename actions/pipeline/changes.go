package pipeline

import (
	"cmp"
	"slices"
)

// A change is one difference between two keys of a function.
type change struct {
	// symbol is empty for the function itself.
	symbol, what string
}

func (c change) String() string {
	if c.symbol == "" {
		return c.what
	}
	return c.symbol + ": " + c.what
}

type partName struct {
	symbol, aspect string
}

func digestsOf(b *built) (parts map[partName][8]byte, symbols map[string]bool) {
	parts, symbols = map[partName][8]byte{}, map[string]bool{}
	for _, p := range b.Parts {
		parts[partName{p.Symbol, p.Aspect}], symbols[p.Symbol] = p.Digest, true
	}
	return parts, symbols
}

// changesBetween lists the differences, the function's own first. A definition
// that entered or left the unit is named only if nothing else explains why.
func changesBetween(before, now *built) []change {
	if before == nil {
		return []change{{what: "new"}}
	}
	was, wasIn := digestsOf(before)
	is, isIn := digestsOf(now)
	var edits, members []change
	for _, p := range slices.Concat(before.Parts, now.Parts) {
		name := partName{p.Symbol, p.Aspect}
		switch {
		case !wasIn[p.Symbol]:
			members = append(members, change{p.Symbol, "newly read"})
		case !isIn[p.Symbol]:
			members = append(members, change{p.Symbol, "no longer read"})
		case was[name] != is[name]:
			edits = append(edits, change{p.Symbol, p.Aspect + " changed"})
		}
	}
	if len(edits) == 0 {
		edits = members
	}
	slices.SortFunc(edits, func(a, b change) int { return cmp.Or(cmp.Compare(a.symbol, b.symbol), cmp.Compare(a.what, b.what)) })
	return slices.Compact(edits)
}

func describeChanges(before, now *built) []string {
	var lines []string
	for _, c := range changesBetween(before, now) {
		lines = append(lines, c.String())
	}
	return lines
}
