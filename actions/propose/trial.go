package propose

import (
	"context"
	"errors"
	"slices"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
	"axbuild/engine/source"
	"axbuild/toolchains/python/annotate"
	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
)

// A trial builds the files with contracts written into them, and takes back what does not hold.
type trial struct {
	session   *pipeline.Session
	request   pipeline.Request
	files     map[string][]byte
	contracts []*Contract
}

func (t *trial) read(id string) (err error) {
	if file, _ := link.Split(id); t.files[file] == nil {
		t.files[file], err = t.request.Source.ReadFile(file)
	}
	return err
}

// settle ends when a round takes nothing back.
func (t *trial) settle(ctx context.Context) (offered []Contract, err error) {
	for again := true; again; {
		again = false
		t.contracts = slices.DeleteFunc(t.contracts, func(c *Contract) bool { return len(c.Clauses()) == 0 })
		for _, c := range t.contracts {
			c.Proved = true
		}
		for _, group := range t.groups() {
			if again, err = t.try(ctx, group); err != nil {
				return nil, err
			} else if again {
				break
			}
		}
	}
	for _, c := range t.contracts {
		offered = append(offered, *c)
	}
	return offered, nil
}

// reads reports whether another's clauses would be part of the function's proof.
func (c *Contract) reads(other *Contract) bool {
	return c != other && c.unit.Functions[other.ID] != nil
}

// groups has each contract among others that make no difference to it, and then all of them together.
func (t *trial) groups() (groups [][]*Contract) {
	for _, c := range t.contracts {
		i := slices.IndexFunc(groups, func(group []*Contract) bool {
			return !slices.ContainsFunc(group, func(other *Contract) bool { return c.reads(other) || other.reads(c) })
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	if len(groups) > 1 {
		groups = append(groups, t.contracts)
	}
	return groups
}

// try builds one group, and reports whether it took anything back.
func (t *trial) try(ctx context.Context, group []*Contract) (changed bool, err error) {
	var ids []string
	edited := map[string][]byte{}
	insertions := map[string][]annotate.Insertion{}
	firstLines := map[*Contract]int{}
	for _, c := range group {
		ids = append(ids, c.ID)
		for _, clause := range c.Clauses() {
			insertion := annotate.Insertion{Before: c.Place.Line, Clause: clause}
			if _, err := annotate.Insert(t.files[c.Place.File], []annotate.Insertion{insertion}); err != nil {
				c.withdraw() // The file's encoding cannot spell it.
				return true, nil
			}
			insertions[c.Place.File] = append(insertions[c.Place.File], insertion)
		}
	}
	for _, c := range group {
		firstLines[c] = c.Place.Line
		for _, insertion := range insertions[c.Place.File] {
			if insertion.Before < c.Place.Line {
				firstLines[c]++
			}
		}
	}
	for file, clauses := range insertions {
		if edited[file], err = annotate.Insert(t.files[file], clauses); err != nil {
			return false, err
		}
	}
	request := t.request.Only(ids...)
	request.Source = source.Overlay(request.Source, edited)
	report, err := t.session.Build(ctx, request)
	if err != nil {
		return false, err
	} else if len(report.Faults) > 0 {
		return false, errors.New(report.Faults[0])
	}
	for _, f := range report.Functions {
		if i := slices.Index(ids, f.ID); i >= 0 && f.Verdict != evidence.Proved {
			changed = group[i].retreat(f, firstLines[group[i]], group) || changed
		}
	}
	return changed, nil
}

func (c *Contract) withdraw() { c.Requires, c.Raises, c.Ensures = nil, nil, nil }

// retreat takes back the least that may explain why a function is not proved, and reports whether
// there was anything. The contract's clauses start at firstLine.
func (c *Contract) retreat(f pipeline.Function, firstLine int, group []*Contract) bool {
	c.Proved = false
	if slices.ContainsFunc(group, func(other *Contract) bool { return len(other.Ensures) > 0 && slices.Contains(f.BlockedBy, other.ID) }) {
		return false // It is the callee that retreats.
	}
	for _, failure := range f.Failures {
		if i := failure.Place.Line - firstLine - len(c.Requires) - len(c.Raises); failure.Place.File == c.Place.File && 0 <= i && i < len(c.Ensures) {
			c.Ensures = slices.Delete(c.Ensures, i, i+1)
			return true
		}
	}
	// A postcondition hides a callee's body from its callers.
	if i := slices.IndexFunc(group, func(other *Contract) bool { return c.reads(other) && len(other.Ensures) > 0 }); i >= 0 && len(f.Failures) > 0 {
		group[i].Ensures = nil
		return true
	}
	if len(c.Ensures) > 0 {
		c.Ensures = nil
		return true
	}
	unsafe := []program.Kind{program.KindException, program.KindPrecondition, program.KindInvalid, program.KindUnsupported}
	if slices.ContainsFunc(f.Failures, func(failure pipeline.Failure) bool { return slices.Contains(unsafe, failure.Kind) }) {
		c.withdraw()
		return true
	}
	return false
}
