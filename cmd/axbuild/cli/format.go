package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"axbuild/cmd/axbuild/report"
)

func formats() []string {
	return []string{string(report.Text), string(report.JSON), string(report.SARIF), string(report.JUnit), string(report.GitHub)}
}

// named returns the root, which builds too, and those of its commands that have some names.
func named(root *cobra.Command, names ...string) []*cobra.Command {
	commands := []*cobra.Command{root}
	for _, command := range root.Commands() {
		if slices.Contains(names, command.Name()) {
			commands = append(commands, command)
		}
	}
	return commands
}

func (a *app) addFormatFlag(root *cobra.Command) {
	for _, command := range named(root, "build", "verify", "hunt") {
		command.Flags().StringVar((*string)(&a.outputFormat), "format", "", "write the result in this `FORMAT`: text, json, sarif, junit or github")
	}
}

// settleFormat makes --format json the same as --json.
func (a *app) settleFormat(command *cobra.Command) error {
	format := a.outputFormat
	switch {
	case format == "":
	case !slices.Contains(formats(), string(format)):
		return misuse(command, fmt.Sprintf("--format must be text, json, sarif, junit or github, not %q", format))
	case a.json && format != report.JSON:
		a.outputFormat = report.JSON
		return misuse(command, fmt.Sprintf("--json and --format %s cannot both have standard output", format))
	}
	a.json = a.json || format == report.JSON
	return nil
}

// showForCI leaves standard output to the format, and gives the log a summary on standard error.
func (a *app) showForCI(r report.Report) error {
	var checks report.Checks
	switch r := r.(type) {
	case report.Build:
		checks = r.Checks()
		defer a.status.Print(r.Summary)
	case report.Fatal:
		checks = r.Checks()
	default:
		return usagef("this result cannot be written as %s", a.outputFormat)
	}
	return errors.Join(checks.Write(a.out, a.outputFormat), a.out.Flush())
}

func (a *app) fromRepository(file string) string { return a.session.FromRepository(file) }
