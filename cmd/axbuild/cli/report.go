package cli

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"axbuild/actions/run"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/report/page"
)

const defaultReport = run.OutputFolder + "/report.html"

func (a *app) reportCommand() *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:   "report [PATTERN|PATH|ID...]",
		Short: "Write the verdicts and their evidence as one HTML page",
		Long: `Build some targets or files (default //...), and write one page that needs no server or network:
the verdicts by package, the evidence graph, the source with its clauses and counterexamples, and all
that is taken on trust. The page holds the source of the files that it covers.

The exit status is that of the build. With --json the same data goes to standard output too.`,
		Example: "  axbuild report\n  axbuild report billing -o billing.html",
		RunE:    action(func(ctx context.Context, args []string) error { return a.report(ctx, args, output) }),
	}
	command.Flags().StringVarP(&output, "output", "o", "", "write `FILE`, as JSON if it ends in .json (default "+defaultReport+" in the root)")
	return command
}

func (a *app) report(ctx context.Context, args []string, output string) error {
	if err := checkOutput("--output", output, "axbuild report", page.IsReport); err != nil {
		return err
	}
	selection, err := a.selection(args)
	if err != nil {
		return err
	}
	prepared, err := a.session.Prepare(ctx, selection, run.IfNotCached)
	if err != nil {
		return err
	}
	dossier, err := a.session.Pipeline.Dossier(ctx, prepared.Request)
	if err != nil {
		return err
	}
	build, err := a.describeBuild(ctx, selection, prepared, dossier.Report)
	if err != nil {
		return err
	}
	evidence := report.Evidence{Build: build, Dossier: dossier, Workspace: filepath.Base(a.session.Root), Arguments: args, Created: a.start, File: output}
	if output == "" {
		evidence.File = a.session.FromHere(defaultReport)
	}
	if err := a.writeReport(evidence, output); err != nil {
		return err
	}
	return a.showVerdicts(evidence, build)
}

func (a *app) writeReport(evidence report.Evidence, output string) error {
	render := evidence.Page
	if strings.HasSuffix(output, ".json") {
		render = func() ([]byte, error) { return json.Marshal(evidence.Document()) }
	}
	text, err := render()
	if err != nil {
		return err
	}
	if output == "" {
		return (&run.Result{Files: map[string]run.Output{defaultReport: {Data: text}}}).Publish(a.session.Root)
	}
	if err := os.MkdirAll(filepath.Dir(output), 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(output, text, 0o666, renameio.WithTempDir(filepath.Dir(output)))
}
