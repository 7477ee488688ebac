package pipeline

import (
	"strings"
	"testing"

	"axbuild/engine/source"
)

const successor = "#@ ensures result > n * n - n\ndef f(n: int) -> int:\n    return n * n + 1 - min(n, 0)\n"

func TestWrittenProofsRunOnlyWithConsent(t *testing.T) {
	t.Parallel()
	c := newCheckout(t, source.Memory{
		"a/m.py":       successor,
		"a/m.proofs.v": "Theorem f_postcondition_1 : Statement.f_postcondition_1. intro n. axbuild. Qed.",
	})
	trusted := false
	c.adjust = func(r *Request) {
		r.Trusted, r.Targets[0].Provers = trusted, Provers{Chosen: true, Coq: true, Kernel: true}
	}
	report := c.build()
	if got := verdicts(report); got != "f unknown*" || !strings.Contains(report.Functions[0].Failures[0].Hint, "consent") {
		t.Fatalf("without consent: %+v", report.Functions)
	}
	trusted = true
	for _, want := range []string{"f proved*", "f proved"} {
		if report := c.build(); verdicts(report) != want {
			t.Errorf("got %+v, want %s", report.Functions, want)
		}
	}
}

func TestTargetsThatShareAFile(t *testing.T) {
	files := []string{"m.py"}
	kernel := Target{Files: files, Provers: Provers{Chosen: true, Coq: true, Kernel: true}}
	plain := Target{Files: files, Provers: Provers{Chosen: true}, Budget: 1 << 30}
	wanted := func(t Target) Target {
		t.Wanted = true
		return t
	}
	for i, test := range []struct {
		targets []Target
		kernel  bool
	}{
		{[]Target{wanted(kernel), wanted(plain)}, true},
		{[]Target{kernel, wanted(plain)}, false},
		{[]Target{kernel, plain, wanted(Target{Files: files})}, true},
	} {
		if got := newCall(Request{Targets: test.targets}, looking).settings.of("m.py").Ladder.Kernel; got != test.kernel {
			t.Errorf("case %d: got %v", i, got)
		}
	}
}
