package differential

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
	"axbuild/toolchains/python/runtime"
	"axbuild/toolchains/smt"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the random expressions and programs")
	rounds = flag.Int("rounds", 0, "how many more times to try each form, nested too")
	only   = flag.String("forms", "", "a regular expression for the forms to try, each spelt as `kind: text`")
)

const budget = prover.DefaultBudget / 4

// An ending is what CPython made of a sample.
type ending struct {
	// Precondition fixes the parameters.
	Precondition string
	// Value is a condition that only the real value meets as `value`. Else Raised names the exception.
	Value, Raised string
}

func samples(t *testing.T) (all []sample) {
	g, chosen := readGrammar(t), regexp.MustCompile(*only)
	for round := range *rounds + 1 {
		for i, f := range g.forms {
			if !chosen.MatchString(f.kind + ": " + f.text) {
				continue
			}
			random := rand.New(rand.NewPCG(*seed, uint64(round*len(g.forms)+i)))
			literals := []float64{0, 1, 0, 0.5}[round%4]
			if round == 0 {
				literals = 0.2
			}
			all = append(all, (&generator{grammar: g, random: random, literals: literals}).sample(f, []int{0, 0, 1, 0, 2}[round%5]))
		}
	}
	return all
}

func tools(t *testing.T) (runtime.Interpreter, *smt.Pool) {
	python, err := runtime.FindPython(t.Context(), os.Getenv("AXBUILD_PYTHON"))
	if err != nil {
		t.Fatal(err)
	}
	path, err := smt.Z3.Find(os.Getenv("AXBUILD_Z3"))
	if err != nil {
		t.Fatal(err)
	}
	pool := &smt.Pool{Path: path}
	t.Cleanup(pool.Close)
	return python, pool
}

func evaluate(t *testing.T, python runtime.Interpreter, all []sample) (endings []*ending) {
	input, err := json.Marshal(all)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), python.Path, "-W", "ignore", "testdata/evaluate.py")
	command.Stdin, command.Stderr, command.Env = bytes.NewReader(input), os.Stderr, []string{"PYTHONHASHSEED=0"}
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &endings)
	}
	if err != nil {
		t.Fatal(err)
	}
	return endings
}

// source has two functions. `denied` claims that the real ending never comes, and `affirmed` that no other does.
func source(s sample, e *ending) string {
	var params []string
	for _, p := range s.Params {
		params = append(params, p.Name+": "+p.Annotation)
	}
	function := func(name, handlers, otherwise string) string {
		return fmt.Sprintf("#@ requires %s\ndef %s(%s) -> None:\n try:\n  value = %s\n%s else:\n  assert %s\n",
			e.Precondition, name, strings.Join(params, ", "), s.Expression, handlers, otherwise)
	}
	handler := func(class, claim string) string { return " except " + class + ":\n  assert " + claim + "\n" }
	const imports = "import collections\nimport itertools\nimport math\nimport re\n"
	if e.Raised != "" {
		return imports + function("denied", handler(e.Raised, "False")+handler("Exception", "True"), "True") +
			function("affirmed", handler(e.Raised, "True"), "False")
	}
	return imports + function("denied", handler("Exception", "True"), "not ("+e.Value+")") +
		function("affirmed", handler("Exception", "False"), e.Value)
}

func TestModelAgreesWithCPython(t *testing.T) {
	python, pool := tools(t)
	var tried, supported, exact atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d expressions, %d with a model, %d proved equal to CPython's result", tried.Load(), supported.Load(), exact.Load())
	})
	all := samples(t)
	for i, e := range evaluate(t, python, all) {
		if e == nil {
			continue
		}
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			tried.Add(1)
			switch compare(t, &prover.Prover{Solver: pool}, all[i], e) {
			case program.Holds:
				exact.Add(1)
				supported.Add(1)
			case program.Open:
				supported.Add(1)
			}
		})
	}
}

// compare returns the status of the claim that the model gives only what CPython gave.
func compare(t *testing.T, p *prover.Prover, s sample, e *ending) program.Status {
	story := fmt.Sprintf("%s\n\tCPython: %s%s", s, e.Value, e.Raised)
	functions := link.NewMemory(map[string]string{"m.py": source(s, e)}).Functions("m.py")
	if len(functions) != 2 {
		t.Fatalf("unreadable: %s", story)
	}
	prove := func(entry link.Entry) *program.Outcome {
		defer func() {
			if cause := recover(); cause != nil {
				t.Fatalf("crashed: %s\n\t%v", story, cause)
			}
		}()
		outcome, err := p.Prove(t.Context(), entry.Unit(), budget)
		if err != nil {
			t.Fatalf("crashed: %s\n\t%v", story, err)
		}
		return outcome
	}
	if denied := prove(functions[0]); denied.Status == program.Holds || denied.Status == program.Invalid {
		t.Fatalf("UNSOUND: %s\n\tthe model rules that out %v", story, denied.Failures)
	}
	affirmed := prove(functions[1])
	if s.exact && affirmed.Status != program.Holds {
		t.Errorf("inexact: %s\n\t%s", story, affirmed.Failures[0].Message)
	}
	return affirmed.Status
}
