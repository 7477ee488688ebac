package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"axbuild/cmd/axbuild/lsp"
	"axbuild/cmd/axbuild/session"
	"axbuild/engine/heap"
)

func (a *app) lspCommand() *cobra.Command {
	var runActions bool
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor, by the Language Server Protocol",
		Long: `Serve an editor on standard input and output, by the Language Server Protocol.
Each keystroke is checked with no solver. A file is proved when it is opened or saved, and on request.`,
		Args: arguments(0, 0),
	}
	command.RunE = action(func(ctx context.Context, _ []string) error {
		heap.Serve()
		a.reported = true // standard output belongs to the protocol
		if err := a.openCache(); err != nil {
			return err
		}
		err := lsp.Serve(ctx, os.Stdin, command.OutOrStdout(), a.cache, session.Options{Request: a.request, Team: a.team, Distrust: !runActions})
		if errors.Is(err, lsp.ErrNoShutdown) {
			return exitStatus(1) // as the protocol asks
		}
		return err
	})
	command.Flags().BoolVar(&runActions, "run-actions", false, "run the programs that the workspace chooses: its rules' actions, its own provers and its written proofs")
	command.Flags().Bool("stdio", true, "changes nothing; some clients pass it")
	_ = command.Flags().MarkHidden("stdio")
	return command
}
