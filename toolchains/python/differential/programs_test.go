package differential

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"axbuild/toolchains/child"
	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
	"axbuild/toolchains/python/runtime"
	"axbuild/toolchains/smt"
)

var (
	programs = flag.Int("programs", 200, "how many random programs to try")
	first    = flag.Int("first", 0, "the number of the first program")
	thorough = flag.Int("thorough", 4, "one program in so many gets all the queries that the prover asks, and a replay")
	show     = flag.Duration("show", 0, "print each program whose verdict takes longer than this")
)

const (
	programBudget = prover.DefaultBudget / 10
	programFile   = "m.py"
	falseVerdict  = "FALSE VERDICT"
)

// A specimen is a function `f` with its helpers, and what CPython made of it.
type specimen struct {
	Source string
	// Admitted says that some call met the precondition, and Failure how one broke the contract.
	Admitted bool
	Failure  string
}

// A fuzzer compares verdicts with those of the oracle in testdata/programs.
type fuzzer struct {
	*testing.T
	oracle   *child.Process
	solver   *rationed
	prover   *prover.Prover
	replayer *runtime.Replayer
	// helpers remembers which of the fixed helpers are proved.
	helpers map[string]bool
}

func newFuzzer(t *testing.T) *fuzzer {
	python, pool := tools(t)
	command := exec.Command(python.Path, "-BS", "-W", "ignore", "-m", "programs")
	command.Dir, command.Env = "testdata", []string{"PYTHONHASHSEED=0"}
	oracle, err := child.Start(command)
	if err != nil {
		t.Fatal(err)
	}
	solver := &rationed{Solver: pool}
	f := &fuzzer{t, oracle, solver, &prover.Prover{Solver: solver}, &runtime.Replayer{Python: python}, map[string]bool{}}
	t.Cleanup(func() {
		oracle.Stop()
		f.replayer.Close()
	})
	return f
}

func (f *fuzzer) ask(request map[string]string) (reply specimen) {
	line, err := json.Marshal(request)
	if err == nil {
		err = f.oracle.Ask(f.Context(), time.Hour, append(line, '\n'), func(output *bufio.Reader) error {
			return json.NewDecoder(output).Decode(&reply)
		})
	}
	if err != nil {
		f.Fatalf("the oracle failed on %v: %v", request, err)
	}
	return reply
}

func TestRandomProgramsGetNoFalseVerdict(t *testing.T) {
	f, counts := newFuzzer(t), map[string]int{}
	for number := *first; number < *first+*programs && (!t.Failed() || os.Getenv(plantedVariable) == ""); number++ {
		s := f.ask(map[string]string{"Seed": fmt.Sprint(*seed, "/", number)})
		start := time.Now()
		verdict, fault := f.judge(s, number%*thorough == 0)
		story := fmt.Sprintf("-seed %d -first %d -programs 1\n%s", *seed, number, s.Source)
		if fault != "" {
			t.Errorf("%s: %s\n%s", verdict, fault, story)
		} else if took := time.Since(start); *show > 0 && took > *show {
			t.Logf("%.300s in %v: %s\n%s", verdict, took, s.Failure, story)
		}
		verdict, _, _ = strings.Cut(verdict, ":")
		if counts[verdict]++; s.Failure != "" {
			counts["broken"]++
		}
	}
	summary := fmt.Sprintf("programs=%d", *programs)
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		summary += fmt.Sprintf(" %s=%d", name, counts[name])
	}
	t.Log(summary)
	if tenth := *programs / 10; tenth >= 10 && !t.Failed() && (min(counts["proved"], counts["broken"]) < 2*tenth || counts["unsupported"] > 2*tenth || counts["refuted"] == 0) {
		t.Error("the verdicts are too one-sided for the test to mean much")
	}
}

func TestTheOracleExcusesOnlyTheInterpretersLimits(t *testing.T) {
	const source = "#@ raises IndexError\ndef f(xs: list[int], a: int) -> int:\n    return xs.pop(a) if xs else int(float(a))\n"
	f := newFuzzer(t)
	for call, fails := range map[string]bool{"f([1], 2**64)": false, "f([], 10**400)": true} {
		if failure := f.ask(map[string]string{"Source": source, "Call": call}).Failure; (failure != "") != fails {
			t.Errorf("%s gives %q", call, failure)
		}
	}
}

// slowToSettle matches programs in which a satisfiable query does not yet rule out a proof.
var slowToSettle = regexp.MustCompile(`(?m)^ *(for|while) |float`)

// judge gives the verdict on a program, and what is wrong with it. Most of the
// time of a failed proof goes to explaining it, which only a thorough try does.
func (f *fuzzer) judge(s specimen, thorough bool) (verdict, fault string) {
	defer func() {
		cause := recover()
		if err, _ := cause.(error); errors.Is(err, errSpent) {
			verdict = "open"
		} else if cause != nil {
			verdict, fault = "crashed", fmt.Sprintf("%v\n%s", cause, debug.Stack())
		}
	}()
	workspace, id := link.NewMemory(map[string]string{programFile: s.Source}), programFile+"::f"
	if _, faults := workspace.Places(programFile); len(faults) > 0 {
		return "unreadable", fmt.Sprint(faults)
	}
	queries := 1
	if thorough {
		queries = unlimited
	} else if slowToSettle.MatchString(s.Source) {
		queries = 4
	}
	outcome := f.prove(workspace, id, queries)
	switch outcome.Status {
	case program.Holds:
		if !f.supported(workspace, outcome) {
			return "conditional", ""
		}
		if s.Failure != "" {
			return falseVerdict, "it is proved, but " + s.Failure
		}
		return "proved", ""
	case program.Invalid:
		if s.Admitted {
			return falseVerdict, "it is invalid: " + outcome.Failures[0].Message
		}
		return "invalid", ""
	case program.Unsupported:
		return "unsupported: " + outcome.Failures[0].Message, ""
	}
	if !thorough {
		return "open", ""
	}
	return f.replay(s, runtime.Request{Unit: link.Replay(workspace, id).Unit(), Candidates: outcome.Candidates})
}

func (f *fuzzer) prove(workspace *link.Memory, id string, queries int) *program.Outcome {
	f.solver.left = queries
	functions := workspace.Functions(programFile)
	entry := functions[slices.IndexFunc(functions, func(e link.Entry) bool { return e.ID == id })]
	outcome, err := f.prover.Prove(f.Context(), entry.Unit(), programBudget)
	if err != nil {
		panic(err)
	}
	return outcome
}

// supported reports whether the functions on which a proof relies are proved too.
func (f *fuzzer) supported(workspace *link.Memory, outcome *program.Outcome) bool {
	delete(f.helpers, programFile+"::g") // it is random
	f.helpers[programFile+"::f"] = true
	return !slices.ContainsFunc(outcome.Relies, func(id string) bool {
		if _, known := f.helpers[id]; !known && strings.HasPrefix(id, programFile) {
			f.helpers[id] = f.prove(workspace, id, unlimited).Status == program.Holds
		}
		return strings.HasPrefix(id, programFile) && !f.helpers[id]
	})
}

func (f *fuzzer) replay(s specimen, request runtime.Request) (verdict, fault string) {
	result, err := f.replayer.Replay(f.Context(), request)
	switch {
	case err != nil:
		panic(err)
	case strings.Contains(result.Detail, "checks failed"):
		return "crashed", result.Detail
	case result.Failure == nil:
		return "unknown: " + result.Detail, ""
	case f.ask(map[string]string{"Source": s.Source, "Call": result.Failure.Counterexample}).Failure == "":
		return falseVerdict, fmt.Sprintf("it is refuted (%s), but %s does not fail", result.Failure.Message, result.Failure.Counterexample)
	}
	return "refuted", ""
}

const unlimited = -1

var errSpent = errors.New("the queries are spent")

// A rationed solver abandons a proof after some queries. It panics because the prover would carry on after an error.
type rationed struct {
	smt.Solver
	left int
}

func (r *rationed) Solve(ctx context.Context, query smt.Query) (smt.Answer, error) {
	const longestScript = 30_000
	switch {
	case r.left == unlimited:
	case query.Budget < programBudget/10:
		return smt.Answer{}, nil // it asks whether the precondition can hold, and a proof would show if it cannot
	case r.left == 0 || len(query.Script) > longestScript:
		panic(errSpent)
	default:
		r.left--
	}
	return r.Solver.Solve(ctx, query)
}
