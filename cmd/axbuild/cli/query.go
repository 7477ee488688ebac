package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"axbuild/cmd/axbuild/report"
	"axbuild/engine/query"
	"axbuild/rules"
)

func (a *app) queryCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "query EXPRESSION",
		Short: "Ask about the graph of targets and functions",
		Long: `Ask about the graph of targets, files and functions. A word is a target pattern, a function's
id, or a path, which stands for its functions.

  deps(X[, DEPTH])         X and all that it depends on
  rdeps([U,] X[, DEPTH])   all that depends on X, within deps(U)
  somepath(X, Y)           one path from X to Y
  allpaths(X, Y)           all that lies on any such path
  kind(REGEX, X)           those of a kind, such as py_library, function or stub
  filter(REGEX, X)         those with such a name
  verdict(REGEX, X)        the functions with such a verdict; proves them if need be
  axioms(X)                the axioms under the verdicts of X; likewise
  X + Y, X - Y, X ^ Y      also spelt union, except and intersect`,
		Example: `  axbuild query 'rdeps(//..., tax/vat.py::vat)'
  axbuild query 'verdict(unknown, billing)'
  axbuild query --output dot 'kind(function, deps(//billing:verify))' | dot -Tsvg`,
		Args: arguments(1, -1),
		RunE: action(func(ctx context.Context, args []string) error {
			return a.query(ctx, strings.Join(args, " "), query.Format(format))
		}),
	}
	command.Flags().StringVar(&format, "output", string(query.Text), "write the result in this `FORMAT`: text, json, dot or mermaid")
	return command
}

func (a *app) query(ctx context.Context, text string, format query.Format) error {
	if !slices.Contains([]query.Format{query.Text, query.JSON, query.DOT, query.Mermaid}, format) {
		return usagef("--output must be text, json, dot or mermaid, not %q", format)
	}
	a.json = a.json || format == query.JSON
	if err := a.open(nil); err != nil {
		return err
	}
	var result query.Result
	expression, err := query.Parse(text)
	if err == nil {
		result, err = a.session.Query(ctx, expression)
	}
	if malformed, ok := errors.AsType[*query.Error](err); ok {
		return &expressionError{text, malformed}
	} else if err != nil {
		return err
	}
	return a.show(report.Query{Result: result, Format: format})
}

// An expressionError is a mistake in a query, with the text to show it in.
type expressionError struct {
	text  string
	fault *query.Error
}

func (e *expressionError) Error() string { return e.fault.Message }

func (e *expressionError) fatal() report.Fatal {
	return report.Fatal{
		Kind:    report.UsageError,
		Message: e.fault.Message, Hint: "see `axbuild query --help`", Stack: []rules.Frame{{File: "query", Line: 1, Column: e.fault.Column}},
		Read: func(string) string { return strings.ReplaceAll(e.text, "\n", " ") }, Locate: func(name string) string { return name },
	}
}
