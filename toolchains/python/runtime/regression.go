package runtime

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A wireTest is a confirmed call as statements for a test; see axreplay.regression.
type wireTest struct {
	// Steps ends with the call.
	Steps []string
	// Bound lists the parameters that Steps assigns.
	Bound []string
	// Typed is a condition on the result that is false, for a failure of the return type.
	Typed string
}

// The names that preamble.py and a test's first line define.
const (
	loadName     = "_load"
	moduleName   = "_module"
	snapshotName = "_snapshot"
)

func load(path string) string { return loadName + "(" + syntax.Quote(path) + ")" }

// address spells a symbol of the workspace for a test, which runs the real modules.
func (c *checks) address(symbol string) string {
	path, short := link.Split(symbol)
	if path == pathOf(c.unit.Target) {
		return moduleName + "." + short
	}
	return load(path) + "." + short
}

func (c *checks) addresses() map[string]string {
	addresses := map[string]string{}
	for symbol, key := range c.keys {
		addresses[key] = c.address(symbol)
	}
	return addresses
}

// regression gives the body of a test in plain Python, or "" if only replay's checks can see the failure.
func (c *checks) regression(reply wireReply) string {
	at, test, home := c.sites[reply.Site], reply.Test, pathOf(c.unit.Target)
	steps := test.Steps
	switch {
	case len(steps) == 0 || link.ProofsFile(home) == home:
		return ""
	case at.raises && c.mayCatch():
		return ""
	case at.raises, reply.Direct && reply.Kind == program.KindException:
	case reply.Direct && test.Typed != "":
		steps = append(steps, "assert "+test.Typed)
	case reply.Direct && reply.Kind == program.KindPostcondition && at.Symbol == c.unit.Target:
		steps = c.asserting(at.node, test)
	default:
		return ""
	}
	if steps == nil {
		return ""
	}
	return moduleName + " = " + load(home) + "\n" + strings.Join(steps, "\n")
}

func (c *checks) mayCatch() bool { return contains(tuple(roots(c.unit)...), syntax.Try, syntax.With) }

// asserting puts the saves for old() before the call, and the clause after it.
func (c *checks) asserting(clause *node, test wireTest) []string {
	p := plainClause{checks: c, bound: test.Bound, imports: map[string]bool{}}
	condition := p.rewrite(clause)
	if !p.sees(clause) || p.inexpressible {
		return nil
	}
	last := len(test.Steps) - 1
	return slices.Concat(slices.Sorted(maps.Keys(p.imports)), test.Steps[:last], p.saves, test.Steps[last:], []string{"assert " + syntax.Print(condition)})
}

// A plainClause rewrites a postcondition as Python that needs no checks around it.
type plainClause struct {
	*checks
	bound   []string
	imports map[string]bool
	saves   []string
	// saving is set inside old(...).
	saving, inexpressible bool
}

func (p *plainClause) sees(n *node) bool {
	all := true
	syntax.FreeNames(n, func(free *node) { all = all && slices.Contains(p.bound, free.Text) })
	return all
}

func (p *plainClause) rewrite(n *node) *node {
	if plain := desugar(n); plain != nil {
		return p.rewrite(plain)
	}
	switch n.Kind {
	case syntax.Ref:
		return p.reference(n.Text)
	case syntax.Result:
		p.inexpressible = p.inexpressible || p.saving
		return name("result")
	case syntax.Old, syntax.Where:
		return p.save(n)
	case syntax.Unresolved, syntax.Fresh, syntax.IsShape, syntax.IsValid:
		p.inexpressible = true
		return n
	default:
		return syntax.Rewrite(n, p.rewrite)
	}
}

func (p *plainClause) reference(symbol string) *node {
	dotted := p.dotted(symbol)
	if dotted == "" {
		return name(p.address(symbol))
	}
	if builtin, ok := strings.CutPrefix(dotted, "builtins."); ok && !slices.Contains(p.bound, builtin) {
		return name(builtin)
	}
	module, _, _ := strings.Cut(dotted, ".")
	p.imports["import "+module], p.inexpressible = true, p.inexpressible || slices.Contains(p.bound, module)
	return name(dotted)
}

func (p *plainClause) save(n *node) *node {
	if p.saving {
		return p.rewrite(n.Kids[0])
	}
	p.saving = true
	value := call(name(snapshotName), p.rewrite(n.Kids[0]))
	p.saving, p.inexpressible = false, p.inexpressible || !p.sees(n.Kids[0]) || n.Kind == syntax.Old && n.Text != ""
	saved := name("_old" + strconv.Itoa(len(p.saves)+1))
	p.saves = append(p.saves, saved.Text+" = "+syntax.Print(value))
	return saved
}
