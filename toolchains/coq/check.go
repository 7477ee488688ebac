// Package coq states formulas as Coq theorems, and has Coq's kernel check their proofs.
//
// A written proof never gives its own statement: the statement lies in a module that the
// proof cannot change, and axbuild's own last words check the proof against it and list its axioms.
package coq

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"axbuild/toolchains/child"
)

// Tool is Coq's compiler.
var Tool = child.Tool{
	Name: "Coq", Program: "coqc", Banner: "The Coq Proof Assistant, version ", Oldest: "8.16",
	Advice: "install it with one of: `apt install coq`, `opam install coq`",
}

// prelude has the imports of every file, and the tactic `axbuild`.
//
//go:embed prelude.v
var prelude string

const (
	defaultLimit = 2 * time.Minute
	megabytes    = 4096
	// mostFailures is how many proofs may fail before the rest is left untried.
	mostFailures = 3
	// longestMessage bounds what is kept of one of Coq's errors, in bytes.
	longestMessage = 2000
)

// A Theorem is a statement from State, with a name from Identifier.
type Theorem struct {
	Name, Statement string
}

// A Result is what became of a Theorem. The zero value says that it was not tried.
type Result struct {
	Proved bool
	// Written says that the proof was not the automatic one.
	Written bool
	// Error is why Coq did not accept the proof.
	Error string
	// Overran says that Coq ran out of time or memory. That depends on the machine, so it must not be cached.
	Overran bool
}

// A Checker runs Coq.
type Checker struct {
	// Path is the coqc program.
	Path string
	// Limit is the wall-clock limit of one run. If it is 0, the limit is two minutes.
	Limit time.Duration
}

// Check tries each theorem's written proof, or else the automatic one. An error is
// a crash, a missing library or a cancellation, and says nothing about the proofs.
func (c Checker) Check(ctx context.Context, theorems []Theorem, proofs *Proofs) ([]Result, error) {
	results := make([]Result, len(theorems))
	// Coq stops at the first error, so each failure takes another run.
	for done, failures := 0, 0; done < len(theorems) && failures < mostFailures; failures++ {
		some, err := c.run(ctx, theorems, done, proofs)
		if err != nil {
			return nil, fmt.Errorf("coq: %w", err)
		}
		if done += copy(results[done:], some); results[done-1].Overran {
			break
		}
	}
	return results, nil
}

// Template is a Coq file that states the theorems, and has an empty proof of each to fill in.
func Template(theorems []Theorem) string {
	text := preamble(theorems) + "\n(* What follows goes in the proof file. *)\n"
	for _, t := range theorems {
		text += "\n" + t.heading() + "\nProof.\n  " + t.opening() + " intros.\nAdmitted.\n"
	}
	return text
}

func (t Theorem) heading() string { return "Theorem " + t.Name + " : Statement." + t.Name + "." }

func (t Theorem) opening() string { return "unfold Statement." + t.Name + "." }

func preamble(theorems []Theorem) string {
	var out strings.Builder
	out.WriteString(prelude + "\nModule Statement.\n")
	for _, t := range theorems {
		fmt.Fprintf(&out, "\nDefinition %s : Prop :=\n  %s.\n", t.Name, strings.ReplaceAll(t.Statement, "\n", "\n  "))
	}
	return out.String() + "\nEnd Statement.\n"
}

// A script is a Coq file with one sentence a line after its preamble.
type script struct {
	lines []string
	// blame says, by line number, what an error there is about.
	blame map[int]string
}

func (s *script) add(line, blame string) {
	s.lines = append(s.lines, line)
	s.blame[len(s.lines)] = blame
}

// compose checks the theorems from the first on. After each it writes that one's axioms to a file.
func compose(theorems []Theorem, first int, proofs *Proofs) *script {
	s := &script{lines: slices.Concat(strings.Split(preamble(theorems), "\n"), proofs.imports), blame: map[int]string{}}
	declared := map[string]bool{}
	for i, t := range theorems[first:] {
		needed := proofs.needs(t.Name)
		if len(needed) == 0 {
			s.add(t.heading()+" Proof. "+t.opening()+" axbuild. Qed.", "")
		}
		for _, d := range needed {
			for _, text := range d.sentences {
				if !declared[d.name] {
					s.add(text, fmt.Sprintf("in `%s`, at `%.80s`: ", d.name, text))
				}
			}
			declared[d.name] = true
		}
		checked := "axbuild'checked'" + strconv.Itoa(i)
		s.add(fmt.Sprintf("Definition %s : Statement.%s := %[2]s.", checked, t.Name), "the theorem does not have the statement that is asked for: ")
		s.add(fmt.Sprintf(`Redirect "axioms%d" Print Assumptions %s.`, i, checked), "")
	}
	return s
}

// run returns the results of the theorems from the first on, as far as one that fails.
func (c Checker) run(ctx context.Context, theorems []Theorem, first int, proofs *Proofs) (results []Result, err error) {
	folder, err := os.MkdirTemp("", "axbuild-coq-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	s := compose(theorems, first, proofs)
	if err := os.WriteFile(filepath.Join(folder, "Goals.v"), []byte(strings.Join(s.lines, "\n")+"\n"), 0o600); err != nil {
		return nil, err
	}
	output, state, err := child.Batch{
		Command: []string{c.Path, "-q", "-noglob", "-w", "-all", "-native-compiler", "no", "Goals.v"},
		Folder:  folder, Limit: cmp.Or(c.Limit, defaultLimit), Megabytes: megabytes,
	}.Run(ctx)
	overran := errors.Is(err, child.ErrSilent) || err == nil && !state.Success() && exhaustedPattern.MatchString(output)
	if err != nil && !overran {
		return nil, err
	}
	for i, t := range theorems[first:] {
		result := Result{Written: len(proofs.needs(t.Name)) > 0}
		axioms, err := os.ReadFile(filepath.Join(folder, fmt.Sprintf("axioms%d.out", i)))
		if len(axioms) == 0 && overran {
			result.Error, result.Overran = "it ran out of time or memory", true
			return append(results, result), nil
		} else if err != nil {
			result.Error, err = s.complaint(output, state)
			return append(results, result), err
		}
		if result.Proved = oneLine(string(axioms)) == "Closed under the global context"; !result.Proved {
			result.Error = "the proof is not closed: " + oneLine(string(axioms))
		}
		results = append(results, result)
	}
	return results, nil
}

var (
	errorPattern     = regexp.MustCompile(`(?s)File "\./Goals\.v", line (\d+), characters [-\d]+:\nError:(.*)`)
	exhaustedPattern = regexp.MustCompile(`[Oo]ut of memory|Stack overflow|Timeout`)
)

// complaint reads why Coq stopped. An error in no proof, such as in an import, is the installation's.
func (s *script) complaint(output string, state *os.ProcessState) (string, error) {
	if match := errorPattern.FindStringSubmatch(output); match != nil && state.ExitCode() == 1 && !strings.Contains(match[2], "interrupt") {
		line, _ := strconv.Atoi(match[1])
		if blame, inProof := s.blame[line]; inProof {
			return blame + oneLine(match[2]), nil
		}
	}
	return "", fmt.Errorf("ended (%v): %s", state, oneLine(output))
}

// oneLine keeps the end of a long message, since Coq lists the context before the cause.
func oneLine(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if len(text) > longestMessage {
		return "..." + strings.ToValidUTF8(text[len(text)-longestMessage:], "")
	}
	return text
}
