package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"axbuild/cmd/axbuild/session"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/engine/heap"
)

func (a *app) watchCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "watch [PATTERN|PATH|ID...]",
		Short: "Build again on every save",
		Long:  "Build some targets or files (default //...), and again on every save, until Ctrl-C. With --json each build is one line.",
		RunE:  action(a.watch),
	}
}

func (a *app) watch(ctx context.Context, args []string) error {
	heap.Serve()
	selection, err := a.selection(args)
	if err != nil {
		return err
	}
	err = a.session.Watch(ctx, func() (*session.Prepared, error) {
		a.start, a.reported = time.Now(), false
		prepared, err := a.buildSelection(ctx, selection)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		a.conclude(err)
		a.conclude(a.session.Leave())
		a.cache.Flush()
		a.status.Print(func(p *terminal.Printer) {
			p.Line(terminal.Dim.Ofs("[%s] waiting for changes; Ctrl-C stops", time.Now().Format(time.TimeOnly)))
			p.Line()
		})
		return prepared, nil
	})
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}
