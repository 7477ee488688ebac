package evidence

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"axbuild/toolchains/python/program"
)

func TestTheVerdictRule(t *testing.T) {
	// The columns: supported; not supported; broken, whether supported or not.
	for status, want := range map[program.Status][3]Verdict{
		program.Holds:       {Proved, Conditional, Refuted},
		program.Assumed:     {Assumed, Conditional, Refuted},
		program.Open:        {Unknown, Unknown, Refuted},
		program.Unsupported: {Unsupported, Unsupported, Refuted},
		program.Invalid:     {Invalid, Invalid, Invalid},
		program.Status(99):  {Unknown, Unknown, Refuted},
	} {
		got := [3]Verdict{Judge(status, false, true), Judge(status, false, false), Judge(status, true, true)}
		if got != want || Judge(status, true, false) != want[2] {
			t.Errorf("status %d gives %v, want %v", status, got, want)
		}
	}
}

func holds(id, cycle string, relies ...string) Claim {
	return Claim{ID: id, Status: program.Holds, Cycle: cycle, Relies: relies}
}

func TestConclusions(t *testing.T) {
	stub, refuted := Claim{ID: "stub", Status: program.Assumed}, Claim{ID: "bad", Broken: true}
	waived := Claim{ID: "loop", Status: program.Holds, Axioms: []string{"decreases *"}}
	for name, test := range map[string]struct {
		claims []Claim
		want   string
	}{
		"axioms propagate": {
			[]Claim{holds("a", "", "b", "loop"), holds("b", "", "stub"), stub, waived},
			"a proved [decreases * stub] []; b proved [stub] []; stub assumed [] []; loop proved [decreases *] []",
		},
		"the root cause blocks": {
			[]Claim{holds("a", "", "b"), holds("b", "", "bad"), refuted},
			"a conditional [] [bad]; b conditional [] [bad]; bad refuted [] []",
		},
		"a failure hides those below it": {
			[]Claim{holds("a", "", "b"), {ID: "b", Relies: []string{"bad"}}, refuted},
			"a conditional [] [b]; b unknown [] []; bad refuted [] []",
		},
		"an invalid stub is no axiom": {
			[]Claim{holds("a", "", "stub"), {ID: "stub", Status: program.Invalid}},
			"a conditional [] [stub]; stub invalid [] []",
		},
		"what is missing blocks": {[]Claim{holds("a", "", "gone")}, "a conditional [] [gone]"},
		"a cycle stands together": {
			[]Claim{holds("a", "c", "a", "b"), holds("b", "c", "a", "stub"), stub},
			"a proved [stub] []; b proved [stub] []; stub assumed [] []",
		},
		"a cycle falls together": {
			[]Claim{holds("a", "c", "b"), holds("b", "c", "d"), {ID: "d", Cycle: "c", Relies: []string{"a"}}},
			"a conditional [] [d]; b conditional [] [d]; d unknown [] []",
		},
		"a cycle falls with a callee of any member": {
			[]Claim{holds("a", "c", "b", "bad"), holds("b", "c", "a"), refuted},
			"a conditional [] [bad]; b conditional [] [bad]; bad refuted [] []",
		},
		"an unforeseen cycle proves nothing": {
			[]Claim{holds("top", "", "a"), holds("a", "c", "b"), holds("b", "other", "a"), holds("self", "", "self")},
			"top conditional [] [a]; a unknown [] []; b unknown [] []; self unknown [] []",
		},
	} {
		for range 2 {
			lines := make([]string, len(test.claims))
			for i, c := range Conclude(test.claims) {
				lines[i] = fmt.Sprint(test.claims[i].ID, " ", c.Verdict, " ", c.Axioms, " ", c.BlockedBy)
			}
			if want := strings.Split(test.want, "; "); !slices.Equal(slices.Sorted(slices.Values(lines)), slices.Sorted(slices.Values(want))) {
				t.Errorf("%s: got %s", name, strings.Join(lines, "; "))
			}
			slices.Reverse(test.claims)
		}
	}
}

func TestALongChainSharesItsGrounds(t *testing.T) {
	var claims []Claim
	for i := range 5000 {
		claims = append(claims, holds(fmt.Sprint(i), "", fmt.Sprint(i+1)))
	}
	conclusions := Conclude(append(claims, Claim{ID: "5000"}))
	if first := conclusions[0]; first.Verdict != Conditional || &first.BlockedBy[0] != &conclusions[4999].BlockedBy[0] {
		t.Errorf("got %+v", first)
	}
}
