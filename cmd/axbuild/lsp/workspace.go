package lsp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/session"
	"axbuild/engine/graph"
)

// pause is how long a buffer must stay unreadable before the other files hear of it. Half of
// all keystrokes break the syntax, and each such break would index much of the workspace again.
const pause = 700 * time.Millisecond

// A workspace has three sessions, so that neither a proof nor a suggestion holds up a keystroke.
type workspace struct {
	server                   *server
	checker, prover, adviser lane

	// typed and stirred ask for a look: after a change to a buffer, and after any other.
	typed, stirred chan struct{}
	// indexed is closed after the first look, from which the prover starts.
	indexed     chan struct{}
	markIndexed func()

	// The rest belongs to whoever holds the checker.
	view      view
	published map[uri.URI]publication
	lenses    map[uri.URI][]string
}

// A lane is a session that serves one caller at a time.
type lane struct {
	*session.Editor
	mode run.Mode
	busy chan struct{}
}

func (l lane) use(ctx context.Context, work func() error) error {
	select {
	case l.busy <- struct{}{}:
		defer func() { <-l.busy }()
		return graph.Guard(work)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l lane) prepare(ctx context.Context, open snapshot) (*session.Prepared, error) {
	l.Refresh()
	return l.PrepareBuffers(ctx, open.buffers(), l.mode)
}

// A view is what the checker last found.
type view struct {
	open     snapshot
	prepared *session.Prepared
	sheets   map[string]pipeline.Sheet
	// err is why there are no sheets.
	err error
}

// workspaceAt opens a workspace if need be. The caller holds the lock.
func (s *server) workspaceAt(location session.Location) *workspace {
	if i := slices.IndexFunc(s.workspaces, func(w *workspace) bool { return w.checker.Same(location) }); i >= 0 {
		return s.workspaces[i]
	}
	board := &pipeline.Board{}
	open := func(mode run.Mode) lane {
		return lane{session.OpenEditor(location, s.cache, s.options, board), mode, make(chan struct{}, 1)}
	}
	w := &workspace{
		server: s, checker: open(run.Never), prover: open(run.IfNotCached), adviser: open(run.Never),
		typed: make(chan struct{}, 1), stirred: make(chan struct{}, 1), indexed: make(chan struct{}),
	}
	w.markIndexed = sync.OnceFunc(func() { close(w.indexed) })
	s.workspaces = append(s.workspaces, w)
	s.spawn(w.follow)
	s.spawn(w.watch)
	return w
}

func (w *workspace) close() {
	for _, l := range []lane{w.checker, w.prover, w.adviser} {
		l.busy <- struct{}{} // a request that was cancelled may still be winding up
		w.server.log(l.Leave())
		l.Close()
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// stir takes nil.
func (w *workspace) stir() {
	if w != nil {
		signal(w.stirred)
	}
}

// follow looks at the buffers after each change. Changes that come during a look make one more.
func (w *workspace) follow() error {
	ctx := w.server.ctx
	var later <-chan time.Time
	for {
		disk := reread
		select {
		case <-ctx.Done():
			return nil
		case <-w.typed:
			disk = trusted
			if skimmed, alone := w.skim(ctx); skimmed {
				if !alone {
					later = time.After(pause)
				}
				continue
			}
		case <-w.stirred:
		case <-later:
		}
		later = nil
		_, err := w.look(ctx, disk)
		w.server.log(err)
		w.markIndexed()
	}
}

// watch does not leave changes on the disk to the client, since few report them all.
func (w *workspace) watch() error {
	ctx := w.server.ctx
	err := w.checker.Watch(ctx, func() (prepared *session.Prepared, err error) {
		w.stir()
		err = w.checker.use(ctx, func() error {
			prepared = w.view.prepared
			return nil
		})
		return prepared, err
	})
	if ctx.Err() == nil {
		w.server.options.Warn(fmt.Sprintf("changes to files that are not open may not show until the next save: %v", err))
	}
	return nil
}

// A diskUse says whether a look checks the files that are not open. A keystroke leaves that to the watcher.
type diskUse bool

const (
	reread  diskUse = true
	trusted diskUse = false
)

// look brings the view up to date with the buffers and the disk, and shows it.
// The files named by again are published even if nothing in them has changed.
func (w *workspace) look(ctx context.Context, disk diskUse, again ...string) (v view, err error) {
	err = w.checker.use(ctx, func() error {
		if disk == reread {
			w.checker.Refresh()
		}
		if v.open = w.snapshot(); len(v.open) > 0 {
			v.err = graph.Guard(func() (err error) {
				if v.prepared, err = w.checker.PrepareBuffers(ctx, v.open.buffers(), w.checker.mode); err == nil {
					v.sheets, err = w.checker.Engine.Glance(ctx, v.prepared.Request)
				}
				return err
			})
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		w.show(v, again)
		return nil
	})
	return v, err
}

// skim stands in for a look if each buffer that has changed is now unreadable. It
// shows the syntax errors, and takes away the verdicts that rest on those files.
func (w *workspace) skim(ctx context.Context) (skimmed, alone bool) {
	w.server.log(w.checker.use(ctx, func() error {
		v := view{open: w.snapshot(), prepared: w.view.prepared, sheets: maps.Clone(w.view.sheets)}
		for name, d := range v.open {
			if d == w.view.open[name] {
				continue
			}
			if _, wanted := v.sheets[name]; !wanted || len(d.syntaxErrors()) == 0 {
				skimmed = false
				return nil
			}
			for other, sheet := range v.sheets {
				v.sheets[other] = sheet.Without(name)
			}
			v.sheets[name], skimmed = pipeline.Sheet{Errors: d.syntaxErrors()}, true
		}
		if alone = len(v.sheets) == 1; skimmed {
			w.show(v, nil)
		}
		return nil
	}))
	return skimmed, alone
}

// spot describes a position in a document, among the other buffers of its moment.
func (w *workspace) spot(ctx context.Context, open snapshot, d *document, at protocol.Position) (v view, spot pipeline.Spot, err error) {
	v.open = open
	err = w.checker.use(ctx, func() (err error) {
		if v.prepared, err = w.checker.prepare(ctx, open); err != nil || !v.prepared.Wants(d.name) {
			return err
		}
		line, column := d.locate(at)
		spot, err = w.checker.Engine.Point(ctx, v.prepared.Request, d.name, line, column)
		return err
	})
	if err != nil && !errors.Is(err, context.Canceled) { // the diagnostics say what is wrong
		w.server.log(err)
		return v, pipeline.Spot{}, nil
	}
	return v, spot, err
}
