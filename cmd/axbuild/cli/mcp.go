package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"axbuild/cmd/axbuild/agent"
	"axbuild/cmd/axbuild/session"
	"axbuild/engine/heap"
)

func (a *app) mcpCommand() *cobra.Command {
	var runActions bool
	command := &cobra.Command{
		Use:   "mcp [FOLDER]",
		Short: "Serve a coding agent over the Model Context Protocol",
		Long: `Serve the workspace of a folder (default: the current one) to a coding agent, over standard input and output.

The tools are check-file, check-function, verify-function, verify-changed, verify-impacted,
explain-cache and frame-report. They refuse paths outside the workspace, and change no source file.`,
		Args: arguments(0, 1),
		RunE: action(func(ctx context.Context, args []string) error {
			if err := os.Chdir(orHere(args)[0]); err != nil {
				return usagef("cannot serve that folder: %v", err)
			}
			location, err := session.Locate(nil)
			if err != nil {
				return err
			}
			if err := a.openCache(); err != nil {
				return err
			}
			heap.Serve()
			a.reported = true // Standard output is the protocol's.
			return agent.Serve(ctx, location, a.cache, session.Options{Request: a.request, Team: a.team, Distrust: !runActions})
		}),
	}
	command.Flags().BoolVar(&runActions, "run-actions", false, "run the programs and provers that the workspace chooses")
	return command
}
