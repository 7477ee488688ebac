package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"axbuild/actions/evidence"
	"axbuild/engine/source"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
	"axbuild/toolchains/smt"
)

const allCached = "fee assumed, bill proved, vat proved, gross proved, unused proved"

func TestEditsRerunOnlyWhatTheyReach(t *testing.T) {
	c := newCheckout(t, shop())
	expect(t, verdicts(c.build()), "fee assumed*, bill proved*, vat proved*, gross proved*, unused proved*")
	report := c.build()
	expect(t, verdicts(report), allCached)
	expect(t, fmt.Sprint(report.Axioms, report.Functions[1].Axioms, report.Origins), "[bank.pyi::fee] [bank.pyi::fee] map[local:5]")

	c.edit("tax/vat.py", "RATE = 5", "# A fifth.\nRATE = 0x5")
	expect(t, verdicts(c.build()), allCached)
	c.edit("tax/vat.py", "result >= 0", "0 <= result <= net")
	expect(t, verdicts(c.build()), "fee assumed, bill proved, vat proved*, gross proved*, unused proved")
	c.edit("tax/vat.py", "net // RATE", "net - 1")
	report = c.build()
	expect(t, verdicts(report), "fee assumed, bill conditional, vat refuted*, gross conditional, unused proved")
	expect(t, report.Functions[1].BlockedBy, "[tax/vat.py::vat]")

	c.edit("tax/vat.py", "# A fifth.\n", "")
	failure := c.build().Functions[2].Failures[0]
	expect(t, fmt.Sprint(failure.Place.Line, " ", failure.Place.Text, " ", failure.Counterexample), "4 #@ ensures 0 <= result <= net vat(0)")
	c.edit("tax/vat.py", "net - 1", "net // RATE")
	expect(t, verdicts(c.build()), allCached)
}

func TestATargetProvesWhatItReliesOnAndNoMore(t *testing.T) {
	c := newCheckout(t, shop())
	expect(t, verdicts(c.build("shop")), "fee assumed*, bill proved*, vat proved*, gross proved*")
	expect(t, verdicts(c.build()), allCached+"*")
}

func TestAShortReportStillCounts(t *testing.T) {
	c := newCheckout(t, shop())
	c.write("shop/broken.py", "def f(:\n")
	c.edit("tax/vat.py", "return 0", "return 1")
	c.adjust = func(r *Request) { r.Everything = false }
	for _, want := range []string{"unused refuted*", "unused refuted"} {
		report := c.build()
		expect(t, verdicts(report), want)
		expect(t, report.Verdicts, "map[assumed:1 proved:3 refuted:1]")
		expect(t, fmt.Sprint(report.Errors[0].Place.File, " ", report.Errors[0].Place.Text), "shop/broken.py def f(:")
	}
}

func TestSelections(t *testing.T) {
	c := newCheckout(t, source.Memory{"a.py": "def plain(x: int) -> int:\n    return x\n"})
	expect(t, verdicts(c.build()), "")
	c.adjust = func(r *Request) { r.All = true }
	expect(t, verdicts(c.build()), "plain proved*")
	c.adjust = func(r *Request) { r.Targets[0].Functions = []string{"a.py::plain"} }
	expect(t, verdicts(c.build()), "plain proved")
	c.adjust = func(r *Request) { r.All, r.Targets[0].Budget = true, 12345 }
	expect(t, verdicts(c.build()), "plain proved*")

	c.adjust = func(r *Request) { r.Targets[0].Functions = []string{"a.py::plane"} }
	c.use(func(s *Session) {
		_, err := s.Build(t.Context(), c.request())
		if missing, ok := errors.AsType[*NoFunctionError](err); !ok || missing.Known[0] != "a.py::plain" {
			t.Errorf("got %v", err)
		}
	})
}

func TestAMovedCheckoutRerunsNothing(t *testing.T) {
	c := newCheckout(t, shop())
	c.build()
	moved := filepath.Join(t.TempDir(), "elsewhere")
	must(t, os.Rename(c.root, moved))
	c.root = moved
	expect(t, verdicts(c.build()), allCached)
}

// wrapSolver has the checkout use a script that logs its starts, then runs the shell text in the file "behaviour".
func wrapSolver(c *checkout) (starts func() int) {
	z3, err := smt.Z3.Find("")
	must(c.t, err)
	script := filepath.Join(c.root, "z3")
	c.write("behaviour", "")
	c.write("log", "")
	c.write("z3", fmt.Sprintf("#!/bin/sh\necho >>'%s/log'\n. '%[1]s/behaviour'\nexec '%s' \"$@\"\n", c.root, z3))
	must(c.t, os.Chmod(script, 0o700))
	for source.StampOf(script) == (source.Stamp{}) {
		time.Sleep(10 * time.Millisecond)
	}
	c.adjust = func(r *Request) { r.Solver.Program = script }
	return func() int {
		log, err := os.ReadFile(filepath.Join(c.root, "log"))
		must(c.t, err)
		return len(log)
	}
}

func state(t *testing.T, folder string) (text string) {
	t.Helper()
	must(t, filepath.Walk(folder, func(path string, info os.FileInfo, err error) error {
		if err == nil {
			text += fmt.Sprintln(path, info.Size(), info.ModTime())
		}
		return err
	}))
	return text
}

func TestASecondBuildStartsNoSolverAndWritesNothing(t *testing.T) {
	c := newCheckout(t, shop())
	c.edit("tax/vat.py", "return 0", "return 1")
	starts := wrapSolver(c)
	if c.impacted(Comparison{}); starts() != 0 {
		t.Error("impacted started the solver")
	}
	c.build()
	started, before := starts(), state(t, c.cache)
	if c.build(); starts() != started || state(t, c.cache) != before {
		t.Errorf("the solver started %d more times, or the cache changed", starts()-started)
	}
	must(t, os.Link(filepath.Join(c.root, "z3"), filepath.Join(c.root, "another name")))
	expect(t, effects(c.impacted(Comparison{})), "")
}

func TestAScriptThatComesToRunAnotherSolver(t *testing.T) {
	c := newCheckout(t, shop())
	wrapSolver(c)
	c.build()
	c.write("behaviour", `case "$1" in *version) echo "Z3 version 99.0.0"; exit;; esac`)
	c.edit("tax/vat.py", "return 0", "return 0 * 1")
	for _, f := range c.build().Functions {
		expect(t, strings.Fields(f.Prover)[1], "99.0.0")
	}
}

func TestADeadSolverLeavesNothingInTheCache(t *testing.T) {
	c := newCheckout(t, shop())
	wrapSolver(c)
	c.write("behaviour", `case "$1" in *version) ;; *) exit 1;; esac`)
	if report := c.build(); len(report.Faults) == 0 || report.Functions[2].Verdict != evidence.Unknown {
		t.Errorf("got %s with faults %v", verdicts(report), report.Faults)
	}
	c.write("behaviour", "")
	expect(t, strings.ReplaceAll(verdicts(c.build()), "*", ""), allCached)

	c.adjust = func(r *Request) { r.Solver.MinVersion = "99.0" }
	c.use(func(s *Session) {
		if _, err := s.Build(t.Context(), c.request()); !errors.As(err, new(*ToolError)) {
			t.Errorf("too old a solver gives %v", err)
		}
	})
}

// buildWith runs a hook before each proof.
func (c *checkout) buildWith(ctx context.Context, hook func(id string)) (report *Report, err error) {
	c.use(func(s *Session) {
		s.Share(nil, func(ctx context.Context, unit *program.Unit, budget int64, _ string, local *prover.Prover) (*program.Outcome, error) {
			hook(unit.Target)
			return local.Prove(ctx, unit, budget)
		})
		report, err = s.Build(ctx, c.request())
	})
	return report, err
}

func TestAPanicCostsOneFunctionOneBuild(t *testing.T) {
	c := newCheckout(t, shop())
	report, err := c.buildWith(t.Context(), func(id string) {
		if name(id) == "gross" {
			panic("bug")
		}
	})
	must(t, err)
	expect(t, verdicts(report), "fee assumed*, bill conditional*, vat proved*, gross unknown*, unused proved*")
	if len(report.Faults) != 1 || !strings.Contains(report.Faults[0], "internal error: bug") {
		t.Errorf("the faults are %q", report.Faults)
	}
	expect(t, verdicts(c.build()), "fee assumed, bill proved, vat proved, gross proved*, unused proved")
}

func TestFinishedProofsSurviveCancellation(t *testing.T) {
	c := newCheckout(t, shop())
	c.adjust = func(r *Request) { r.Jobs = 1 }
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := c.buildWith(ctx, func(id string) {
		if name(id) == "gross" {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	expect(t, verdicts(c.build()), "fee assumed, bill proved, vat proved, gross proved*, unused proved*")
}

func TestAMissingPythonLeavesAFunctionUnknown(t *testing.T) {
	c := newCheckout(t, source.Memory{"a.py": "#@ ensures result > 0\ndef f(x: int) -> int:\n    return x\n"})
	c.adjust = func(r *Request) { r.Python = filepath.Join(c.root, "none") }
	if report := c.build(); verdicts(report) != "f unknown*" || len(report.Faults) != 1 {
		t.Errorf("got %s with faults %v", verdicts(report), report.Faults)
	}
	c.adjust = nil
	expect(t, verdicts(c.build()), "f refuted")
}

func TestAUnitsMismatchIsRefuted(t *testing.T) {
	c := newCheckout(t, source.Memory{"a.py": `def add(a: int, b: int) -> int:
    """axiomander:
        units:
            a: [USD]
            b: [GBP]
    """
    return a + b
`})
	f := c.build().Functions[0]
	expect(t, fmt.Sprint(f.Verdict, " ", f.Failures[0].Kind, " ", f.Failures[0].Place.Line), "refuted units 7")
}

func TestAuditMendsAWrongProof(t *testing.T) {
	c := newCheckout(t, shop())
	c.edit("tax/vat.py", "return 0", "return 1")
	c.use(func(s *Session) {
		s.Share(nil, func(ctx context.Context, unit *program.Unit, budget int64, _ string, local *prover.Prover) (*program.Outcome, error) {
			if name(unit.Target) == "unused" {
				return &program.Outcome{Status: program.Holds}, nil
			}
			// A proof that only went another way is not wrong.
			outcome, err := local.Prove(ctx, unit, budget)
			if err == nil {
				outcome.Cost, outcome.Candidates = outcome.Cost+1, []program.Candidate{{}}
			}
			return outcome, err
		})
		_, err := s.Build(t.Context(), c.request())
		must(t, err)
	})
	for _, want := range []string{"[tax/vat.py::unused]", "[]"} {
		c.use(func(s *Session) {
			audit, err := s.Audit(t.Context(), c.request())
			if must(t, err); audit.Checked != 5 {
				t.Errorf("checked %d", audit.Checked)
			}
			expect(t, audit.Wrong, want)
		})
	}
	expect(t, c.build().Functions[4].Verdict, "refuted")
}
