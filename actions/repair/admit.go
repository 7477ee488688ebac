package repair

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"axbuild/toolchains/coq"
	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/module"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// admit decides whether a change only adds hints to one function, and lemmas. It goes by what
// the files parse to, so no trick of layout or quoting gets past it. It returns the ids of the lemmas.
func admit(before, after subject, id string) (lemmas []string, err error) {
	if !bytes.Equal(before.scripts.data, after.scripts.data) {
		// It lets through only definitions and finished proofs, and no name twice.
		if _, err := coq.Parse(string(after.scripts.data)); err != nil {
			return nil, fmt.Errorf("%s: %w", after.scripts.path, err)
		}
	}
	taken := map[string]bool{}
	for _, f := range before.python() {
		old, _, _ := module.Parse(f.path, f.data)
		noteNames(old, taken)
	}
	for i, f := range before.python() {
		added, err := admitFile(f, after.python()[i], id, f.path == before.proofs.path)
		if err != nil {
			return nil, err
		}
		for _, lemma := range added {
			if err := admitLemma(lemma, taken); err != nil {
				return nil, fmt.Errorf("%s %w", lemma.Name, err)
			}
			lemmas = append(lemmas, f.path+"::"+lemma.ID)
		}
	}
	return lemmas, nil
}

// admitFile returns the functions that are new at the end of a file.
func admitFile(before, after file, id string, mayGrow bool) ([]*module.Function, error) {
	old, _, oldErrors := module.Parse(before.path, before.data)
	now, _, errs := module.Parse(after.path, after.data)
	if len(errs) > len(oldErrors) || now.Unreadable {
		return nil, fmt.Errorf("%s: %s", after.path, errs[len(errs)-1].Message)
	}
	added := now.Functions[min(len(old.Functions), len(now.Functions)):]
	if len(now.Functions) < len(old.Functions) || len(added) > 0 && !mayGrow || !onlyGainsDefs(before, after, len(added)) {
		return nil, errors.New("the answer changes code, or adds something other than a function")
	}
	if !reflect.DeepEqual(old.Classes, now.Classes) {
		return nil, errors.New("the answer changes a class")
	}
	path, key := link.Split(id)
	for i, function := range old.Functions {
		if path == before.path && function.ID == key {
			if err := admitHints(*function, *now.Functions[i]); err != nil {
				return nil, err
			}
		} else if !reflect.DeepEqual(function, now.Functions[i]) {
			return nil, fmt.Errorf("the answer changes %s, which is not the function to prove", function.ID)
		}
	}
	return added, nil
}

// onlyGainsDefs compares the files as CPython sees them, docstrings included.
func onlyGainsDefs(before, after file, count int) bool {
	old, oldErr := syntax.Parse(before.data)
	now, err := syntax.Parse(after.data)
	if oldErr != nil || err != nil || len(now.Root.Kids) != len(old.Root.Kids)+count {
		return false
	}
	kept := len(old.Root.Kids)
	return slices.EqualFunc(old.Root.Kids, now.Root.Kids[:kept], alike) &&
		!slices.ContainsFunc(now.Root.Kids[kept:], func(n *syntax.Node) bool { return n.Kind != syntax.Def })
}

func admitHints(old, now module.Function) error {
	if problems := slices.Concat(now.Problems, now.BodyProblems); len(problems) > 0 {
		return errors.New(problems[0].Message)
	}
	if waivers(&now) > waivers(&old) {
		return errors.New("`decreases *` is an axiom")
	}
	if !extends(old.Body, now.Body) || old.Contract.Decreases != nil && !alike(old.Contract.Decreases, now.Contract.Decreases) ||
		!reflect.DeepEqual(withoutHints(old), withoutHints(now)) {
		return errors.New("the answer changes the function's contract")
	}
	return nil
}

// withoutHints drops the body and the measure, and the node IDs that a measure shifts.
func withoutHints(f module.Function) module.Function {
	f.Body, f.Contract.Decreases, f.Contract.Checked = nil, nil, false
	f.Contract.Reads, f.Contract.Units, f.Where = unnumbered(f.Contract.Reads), slices.Clone(f.Contract.Units), slices.Clone(f.Where)
	for i := range f.Contract.Units {
		f.Contract.Units[i].Path = unnumbered(f.Contract.Units[i].Path)
	}
	for i := range f.Where {
		f.Where[i] = unnumbered(f.Where[i])
	}
	return f
}

func unnumbered(n *syntax.Node) *syntax.Node {
	return syntax.Renumber(n, func(int32) int32 { return 0 })
}

func alike(a, b *syntax.Node) bool { return reflect.DeepEqual(unnumbered(a), unnumbered(b)) }

// extends reports whether a tree is another with more ghost statements.
func extends(old, now *syntax.Node) bool {
	if old == nil || now == nil {
		return old == now
	}
	if old.Kind != now.Kind || old.Text != now.Text {
		return false
	}
	left := old.Kids
	for _, kid := range now.Kids {
		if len(left) > 0 && extends(left[0], kid) {
			left = left[1:]
		} else if now.Kind != syntax.Block || !syntax.IsGhost(kid) {
			return false
		}
	}
	return len(left) == 0
}

// walkFunction visits the nodes of a function that can hold a name.
func walkFunction(f *module.Function, visit func(*syntax.Node)) {
	contract := f.Contract
	roots := slices.Concat([]*syntax.Node{f.Params, f.Returns, f.Body, contract.Decreases, contract.Reads}, f.Decorators, f.Where, contract.Frame.Paths)
	for _, clause := range slices.Concat(contract.Requires, contract.Ensures) {
		roots = append(roots, clause.Condition)
	}
	for _, raises := range contract.Raises {
		roots = append(roots, raises.Class, raises.When)
	}
	walk(roots, visit)
}

func walk(roots []*syntax.Node, visit func(*syntax.Node)) {
	syntax.Walk(syntax.New(syntax.Tuple, "", roots...), func(n *syntax.Node) bool {
		visit(n)
		return true
	})
}

func waivers(f *module.Function) (count int) {
	walkFunction(f, func(n *syntax.Node) {
		if n.Kind == syntax.Decreases && len(n.Kids) == 0 {
			count++
		}
	})
	return count
}

// noteNames takes in the names that are only used, too: to define one would give a contract a new meaning.
func noteNames(m *module.Module, taken map[string]bool) {
	note := func(n *syntax.Node) { taken[n.Text] = true }
	walk([]*syntax.Node{m.Body}, note)
	for _, f := range m.Functions {
		walkFunction(f, note)
	}
	for _, class := range m.Classes {
		walk(append([]*syntax.Node{class.Header, class.Body}, class.Invariants...), note)
	}
}

// admitLemma checks the form of a new function. The prover checks the rest.
func admitLemma(f *module.Function, taken map[string]bool) error {
	switch {
	case !strings.HasPrefix(f.Name, "lemma_") && !strings.HasPrefix(f.Name, "spec_"):
		return errors.New("must have a name that starts with lemma_ or spec_")
	case taken[f.Name] || f.ID != f.Name:
		return errors.New("has a name that is in use")
	case waivers(f) > 0:
		return errors.New("has `decreases *`, which is an axiom")
	case len(f.Decorators) > 0 || len(f.Contract.Raises) > 0 || !reflect.DeepEqual(f.Contract.Frame, program.Frame{Declared: f.Contract.Frame.Declared}) || hasEffects(f):
		return errors.New("may not have a decorator, import, raise, define, or change anything but a local variable")
	}
	return nil
}

// hasEffects finds the statements by which code that never runs could still change what other modules' names mean.
func hasEffects(f *module.Function) (found bool) {
	banned := []syntax.Kind{syntax.Global, syntax.Nonlocal, syntax.Import, syntax.FromImport, syntax.Def, syntax.AsyncDef, syntax.ClassDef}
	walkFunction(f, func(n *syntax.Node) {
		found = found || slices.Contains(banned, n.Kind)
		walk(syntax.Targets(n), func(part *syntax.Node) {
			found = found || part.Kind == syntax.Attribute || part.Kind == syntax.Subscript
		})
	})
	return found
}
