package cli

import (
	"context"
	"maps"
	"path"
	"slices"

	"axbuild/actions/run"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/session"
	"axbuild/rules"
)

// A tool is what `ctx.actions.run_builtin` runs. The request that it is given wants the files of its target alone.
type tool func(ctx context.Context, prepared *session.Prepared, builtin rules.Builtin) (toolResult, error)

type toolResult struct {
	Report report.Report
	Passes bool
	// Files are by path from the target's output folder, which is left with no others.
	Files map[string][]byte
}

func (a *app) tools() map[string]tool {
	return map[string]tool{"difftest": a.difftestTool, "guard": a.guardTool, "mutate": a.mutateTool}
}

// runBuiltins runs the tools of the wanted targets, and publishes their outputs.
func (a *app) runBuiltins(ctx context.Context, prepared *session.Prepared) (runs []report.ToolRun, err error) {
	for _, builtin := range prepared.Plan.Builtins {
		result, err := a.tools()[builtin.Tool](ctx, prepared.For(builtin), builtin)
		if err != nil {
			return nil, err
		}
		if err := run.PublishFolder(a.session.Root, builtin.Folder, result.Files); err != nil {
			return nil, err
		}
		finished := report.ToolRun{Label: builtin.Owner, Tool: builtin.Tool, Report: result.Report, Passes: result.Passes, Folder: builtin.Folder}
		for _, file := range slices.Sorted(maps.Keys(result.Files)) {
			finished.Outputs = append(finished.Outputs, path.Join(builtin.Folder, file))
		}
		runs = append(runs, finished)
	}
	return runs, nil
}
