package smt

import (
	"bufio"
	"context"
	"fmt"
	"strings"
	"time"

	"axbuild/toolchains/child"
)

// CVC5 is the program behind a Fresh.
var CVC5 = child.Tool{
	Name: "cvc5", Program: "cvc5", Banner: "cvc5 version ", Oldest: "1.0.3",
	Advice: "install it with `apt install cvc5`, or from the releases of the cvc5 project",
}

// cvc5Unit is how many of Z3's resource units take about as long as one of cvc5's.
const cvc5Unit = 10

// Fresh is a Solver that starts a cvc5 process for each query. It reports no cost.
type Fresh struct {
	// Path is the cvc5 program.
	Path string
}

// Solve answers a query. Its Options are Z3's, and are left out.
func (f Fresh) Solve(ctx context.Context, query Query) (Answer, error) {
	script := "(set-logic ALL)\n" + query.Script + "(check-sat)\n"
	if len(query.Probes) > 0 {
		script += "(get-value (" + strings.Join(query.Probes, "\n") + "))\n"
	}
	output, state, err := child.Batch{
		Command: []string{
			f.Path, "--lang=smt2", "--quiet", "--no-interactive", "--strings-exp", "--produce-models",
			fmt.Sprint("--rlimit-per=", max(1, query.Budget/cvc5Unit)),
		},
		Input: script + "(exit)\n", Limit: backstopBase + time.Duration(query.Budget)*backstopPerUnit, Megabytes: defaultMegabytes,
	}.Run(ctx)
	if err != nil {
		return Answer{}, fmt.Errorf("cvc5: %w", err)
	}
	first, rest, _ := strings.Cut(output, "\n")
	status, err := readStatus(bufio.NewReader(strings.NewReader(first + "\n")))
	if err != nil {
		return Answer{}, fmt.Errorf("cvc5 (%v): %w", state, err)
	}
	answer := Answer{Status: status}
	if status == Sat && len(query.Probes) > 0 {
		answer.Values, err = parseValues(rest, len(query.Probes))
	}
	return answer, err
}
