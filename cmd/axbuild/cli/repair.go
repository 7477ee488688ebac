package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"axbuild/actions/repair"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/toolchains/llm"
	"axbuild/toolchains/python/link"
)

const maxRounds = 20

// repairOptions come from the command line alone, so that no file of a checkout can say where source is sent.
type repairOptions struct {
	openAI, anthropic, command, model string
	rounds                            int
	write                             bool
}

func (a *app) repairCommand() *cobra.Command {
	var o repairOptions
	command := &cobra.Command{
		Use:   "repair [PATH|ID...]",
		Short: "Ask a language model for the invariants and lemmas that proofs lack",
		Long: `Ask a language model for the invariants, measures, asserts and lemmas that unknown functions lack.

It sends each such function's module and proofs file to the model that you name, checks each
answer with the prover, and prints a diff. It never changes code, weakens a contract or adds an axiom.
Keys come from $OPENAI_API_KEY and $ANTHROPIC_API_KEY.`,
		Example: `  axbuild repair --anthropic https://api.anthropic.com --model NAME billing/tax.py::total
  axbuild repair --openai http://localhost:8080/v1 --model NAME --write
  axbuild repair --command './ask-model' billing`,
		RunE: action(func(ctx context.Context, args []string) error { return a.repair(ctx, orHere(args), o) }),
	}
	flags := command.Flags()
	flags.StringVar(&o.openAI, "openai", "", "ask the OpenAI-compatible endpoint at `URL`")
	flags.StringVar(&o.anthropic, "anthropic", "", "ask the Anthropic endpoint at `URL`")
	flags.StringVar(&o.command, "command", "", "ask a shell `COMMAND`, which reads the question and writes the answer")
	flags.StringVar(&o.model, "model", "", "the `NAME` of the endpoint's model")
	flags.IntVar(&o.rounds, "rounds", 3, "ask at most `N` times for each function")
	flags.BoolVar(&o.write, "write", false, "apply the diff")
	return command
}

func (o repairOptions) chosenModel() (llm.Model, error) {
	named := slices.DeleteFunc([]string{o.openAI, o.anthropic, o.command}, func(value string) bool { return value == "" })
	switch {
	case len(named) != 1:
		return nil, usagef("repair needs exactly one of --openai URL, --anthropic URL and --command COMMAND")
	case o.rounds < 1 || o.rounds > maxRounds:
		return nil, usagef("--rounds must be from 1 to %d", maxRounds)
	case o.command != "":
		return llm.Command(o.command), nil
	}
	endpoint := llm.Endpoint{Protocol: llm.OpenAI, URL: named[0], Model: o.model}
	if o.anthropic != "" {
		endpoint.Protocol = llm.Anthropic
	}
	if err := endpoint.Check(); err != nil {
		return nil, usagef("%v", err)
	}
	return endpoint, nil
}

func (a *app) repair(ctx context.Context, args []string, o repairOptions) error {
	model, err := o.chosenModel()
	if err != nil {
		return err
	}
	selection, err := a.selection(args)
	if err != nil {
		return err
	}
	prepared, built, err := a.session.Build(ctx, selection)
	if err != nil {
		return err
	}
	if err := a.faults(built.Faults); err != nil {
		return err
	}
	open := slices.DeleteFunc(repair.Open(prepared.Request, built), func(id string) bool {
		path, _ := link.Split(id)
		return prepared.FileOnDisk(path) != path || !strings.HasSuffix(path, ".py")
	})
	trial := a.session.Pipeline.Trial()
	defer trial.Close()
	repairer := repair.Repairer{Pipeline: trial, Request: prepared.Request, Model: model, Rounds: o.rounds, Asking: a.showAsking}
	attempts, failure := repairer.RepairAll(ctx, open)
	// What was repaired before a fault is still worth having.
	result := report.Repair{Attempts: attempts, Changes: repairer.Changes(), Written: o.write && ctx.Err() == nil}
	if result.Written {
		if err := repair.Write(a.session.Root, result.Changes); err != nil {
			return err
		}
	}
	if failure != nil && len(result.Changes) == 0 {
		return failure
	}
	if err := a.judge(result, result.Complete()); failure == nil {
		return err
	}
	return failure
}

func (a *app) showAsking(id string, round int) {
	a.status.Print(func(p *terminal.Printer) { p.Linef("asking about %s, round %d", id, round) })
}
