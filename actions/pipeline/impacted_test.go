package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"axbuild/engine/source"
)

func TestImpactedAgainstTheLastBuild(t *testing.T) {
	c := newCheckout(t, shop())
	expect(t, len(c.impacted(Comparison{}).Functions), "5")
	c.build()
	expect(t, effects(c.impacted(Comparison{})), "")

	c.edit("tax/vat.py", "result >= 0", "0 <= result <= net")
	c.edit("tax/vat.py", "#@ ensures result == 0\n", "")
	for range 2 {
		impact := c.impacted(Comparison{})
		expect(t, effects(impact),
			"evidence tax/vat.py::vat: postcondition changed → tax/vat.py::gross → shop/bill.py::bill",
			"reprove tax/vat.py::vat: postcondition changed → tax/vat.py::gross",
			"removed tax/vat.py::unused: contract deleted",
			"reprove tax/vat.py::vat: postcondition changed")
		expect(t, impact.Targets, "[//shop //tax]")
	}
	c.build("shop")
	expect(t, effects(c.impacted(Comparison{})), "")

	c.remove("shop/bill.py")
	c.adjust = func(r *Request) { r.Targets[0].Budget = 99999 }
	expect(t, effects(c.impacted(Comparison{})), "reprove bank.pyi::fee: budget changed", "removed shop/bill.py::bill: deleted")
	c.build()
	expect(t, effects(c.impacted(Comparison{})), "")
}

func TestABuildOfOneTargetLeavesTheOthersStale(t *testing.T) {
	c := newCheckout(t, shop())
	c.build()
	c.edit("tax/vat.py", "return 0", "return 0 + 0")
	expect(t, effects(c.impacted(Comparison{}, "shop")), "")
	c.build("shop")
	expect(t, effects(c.impacted(Comparison{})), "reprove tax/vat.py::unused: body changed")
}

func TestImpactedByASupposedChange(t *testing.T) {
	c := newCheckout(t, shop())
	expect(t, effects(c.impacted(Comparison{IfChanged: []string{"tax/vat.py::vat"}})),
		"evidence tax/vat.py::vat: contract changed → tax/vat.py::gross → shop/bill.py::bill",
		"reprove tax/vat.py::vat: contract changed → tax/vat.py::gross",
		"reprove tax/vat.py::vat: contract changed")
}

func TestImpactedAgainstARevision(t *testing.T) {
	old := shop()
	old["tax/old.py"] = "#@ ensures result == 1\ndef one() -> int:\n    return 1\n"
	base := requestFor(slices.Sorted(maps.Keys(old)))
	base.Source = old

	c := newCheckout(t, shop())
	c.write("tax/new.py", old["tax/old.py"])
	c.edit("bank.pyi", ">= 0", ">= 1")
	c.edit("tax/vat.py", "#@ ensures result == 0\n", "")
	c.edit("tax/vat.py", "    return net // RATE", "    while net > 9:\n        #@ decreases *\n        net -= 1\n    return 0")
	impact := c.impacted(Comparison{Base: &base})
	expect(t, effects(impact),
		"reprove bank.pyi::fee: postcondition changed",
		"reprove bank.pyi::fee: postcondition changed → shop/bill.py::bill",
		"reprove tax/new.py::one: moved from tax/old.py::one",
		"removed tax/old.py::one: moved to tax/new.py::one",
		"evidence tax/vat.py::vat: body changed → tax/vat.py::gross",
		"removed tax/vat.py::unused: contract deleted",
		"reprove tax/vat.py::vat: body changed")
	expect(t, fmt.Sprint(impact.ChangedContracts, impact.DeletedContracts), "[bank.pyi::fee] [tax/vat.py::unused]")
	if axioms := impact.NewAxioms; len(axioms) != 2 || !slices.Contains(axioms, "bank.pyi::fee") || !strings.Contains(fmt.Sprint(axioms), "decreases") {
		t.Errorf("the new axioms are %q", axioms)
	}
}

func chain(length int) source.Memory {
	var text strings.Builder
	text.WriteString("#@ ensures result >= 0\ndef f0() -> int:\n    return 0\n")
	for i := 1; i < length; i++ {
		fmt.Fprintf(&text, "#@ ensures result >= 0\ndef f%d() -> int:\n    return f%d()\n", i, i-1)
	}
	return source.Memory{"a.py": text.String()}
}

func TestALongChainOfCausesIsShortened(t *testing.T) {
	c := newCheckout(t, chain(100))
	impact := c.impacted(Comparison{IfChanged: []string{"a.py::f0"}})
	expect(t, strings.ReplaceAll(impact.Functions[99].Because[0], "a.py::", ""),
		"f0: contract changed → f1 → f2 → f3 → f4 → f5 → f6 → f7 → (91 more) → f99")
}

func TestExplain(t *testing.T) {
	c := newCheckout(t, shop())
	c.build()
	c.edit("tax/vat.py", "result >= 0", "0 <= result <= net")
	for _, origin := range []string{"ran", "local"} {
		c.use(func(s *Session) {
			e, err := s.Explain(t.Context(), c.request(), "tax/vat.py::gross")
			must(t, err)
			expect(t, fmt.Sprint(e.Verdict, " ", e.Origin, " ", e.Relies, e.Changed), "proved "+origin+" [tax/vat.py::vat] [tax/vat.py::vat: postcondition changed]")
			if !slices.ContainsFunc(e.Obligations, func(o Obligation) bool { return o.Holds && o.Place.Line == 9 }) || e.Cost == 0 {
				t.Errorf("the obligations are %+v, at a cost of %d", e.Obligations, e.Cost)
			}
			script, err := s.Script(t.Context(), c.request(), e.ID)
			if must(t, err); !strings.Contains(script, "(assert ") {
				t.Errorf("the script is %q", script)
			}
		})
	}
}

func TestLookingAtTheWorkspace(t *testing.T) {
	c := newCheckout(t, shop())
	c.write("shop/lazy.py", "#@ verified\nasync def f() -> None:\n    pass\n")
	c.use(func(s *Session) {
		functions, _, err := s.Inspect(t.Context(), c.request("shop"))
		must(t, err)
		expect(t, fmt.Sprint(len(functions), len(functions[0].Failures), " ", functions[1].Failures[0].Kind), "2 0 unsupported")
		vertices, err := s.CallGraph(t.Context(), c.request())
		must(t, err)
		expect(t, vertices[1].Callees, "[bank.pyi::fee tax/vat.py::gross]")
	})
}

func TestImpactedFollowsHelpersWithNoContract(t *testing.T) {
	c := newCheckout(t, source.Memory{"a.py": `def count(n: int) -> int:
    return 0 if n <= 0 else 1 + count(n - 1)

def plain() -> int:
    return 0

#@ verified
def f(n: int) -> int:
    return count(n) + plain()
`})
	expect(t, effects(c.impacted(Comparison{})), "reprove a.py::count: new", "reprove a.py::f: new")
	expect(t, verdicts(c.build()), "count proved*, f proved*")
	expect(t, effects(c.impacted(Comparison{})), "")
	c.edit("a.py", "def plain() -> int:\n    return 0", "def plain() -> int:\n    return 1")
	expect(t, effects(c.impacted(Comparison{})), "reprove a.py::plain: body changed → a.py::f")
}
