// Package cli is the command line: it reads arguments, asks a session, and prints a report.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/session"
	"axbuild/cmd/axbuild/team"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/engine/graph"
	"axbuild/engine/store"
	"axbuild/engine/trace"
	"axbuild/rules"
)

// An app is one run of the program.
type app struct {
	out    *terminal.Printer
	status *terminal.Status
	start  time.Time

	json, verbose bool
	profilePath   string
	outputFormat  report.Format
	baselineFlag  string
	request       pipeline.Request
	team          team.Settings

	// These are opened when a command needs them.
	cache   *store.Store
	session *session.Session
	profile *trace.Profile
	// reported is set once standard output has its JSON document.
	reported bool
}

// Main runs a command, and returns the exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // A second Ctrl-C ends the process at once.

	a := &app{out: terminal.NewPrinter(stdout), status: terminal.NewStatus(stderr), start: time.Now()}
	finished := make(chan int, 1)
	go func() { finished <- a.run(ctx, args, stdout) }()
	select {
	case status := <-finished:
		return status
	case <-ctx.Done():
	}
	select {
	case status := <-finished:
		return status
	case <-time.After(grace):
		a.status.Print(interrupted().Text)
		return int(exitInterrupted)
	}
}

// grace is how long an interrupted command may take to wind up. Leaving one
// behind is safe: the cache survives a kill, and solvers end with this process.
const grace = 2 * time.Second

func (a *app) run(ctx context.Context, args []string, stdout io.Writer) int {
	root := a.rootCommand()
	root.SetArgs(shieldNegatives(args))
	root.SetOut(stdout)
	// Go's own exit status for a panic would read as bad usage.
	err := graph.Guard(func() error { return root.ExecuteContext(ctx) })
	if ctx.Err() != nil && err != nil {
		err = ctx.Err()
	}
	status := a.conclude(err)
	if a.session != nil {
		status = max(status, a.conclude(a.session.Leave()))
	}
	return max(status, a.conclude(a.close()))
}

func (a *app) close() error {
	a.status.Print(nil)
	if a.session != nil {
		a.session.Close()
	}
	if a.cache != nil {
		a.cache.Close()
	}
	if a.profile == nil {
		return nil
	}
	file, err := os.Create(a.profilePath)
	if err != nil {
		return fmt.Errorf("cannot write the profile: %w", err)
	}
	return errors.Join(a.profile.Write(file), file.Close())
}

func (a *app) openCache() (err error) {
	options := store.Options{Warn: a.status.Warn}
	if size := os.Getenv("AXBUILD_CACHE_MAX"); size != "" {
		if options.MaxBytes, err = parseSize(size); err != nil {
			return usagef("AXBUILD_CACHE_MAX: %v", err)
		}
	}
	dir, err := store.DefaultDir()
	if err != nil {
		dir = filepath.Join(os.DevNull, "axbuild") // The store warns that it cannot be used, and acts as if empty.
	}
	a.cache = store.Open(dir, options)
	return nil
}

// open starts the session on the workspace that some arguments lie in.
func (a *app) open(args []string) error {
	location, err := session.Locate(args)
	if err != nil {
		return err
	}
	if err := a.openCache(); err != nil {
		return err
	}
	a.showLoading()
	a.request.Everything = a.json || a.verbose || a.outputFormat == report.JUnit || a.baselinePath(location) != ""
	a.request.Progress = a.showProgress
	a.session = session.Open(location, a.cache, session.Options{Request: a.request, Team: a.team, Warn: a.status.Warn})
	return nil
}

// selection opens the session, and reads arguments that are patterns, paths or ids.
func (a *app) selection(args []string) (rules.Selection, error) {
	if err := a.open(args); err != nil {
		return rules.Selection{}, err
	}
	return a.session.Select(args)
}

// prepare takes such arguments as far as a request.
func (a *app) prepare(ctx context.Context, args []string, mode run.Mode) (*session.Prepared, error) {
	selection, err := a.selection(args)
	if err != nil {
		return nil, err
	}
	return a.session.Prepare(ctx, selection, mode)
}

func (a *app) showLoading() {
	start := a.start
	a.status.Progress(func() string { return fmt.Sprintf("reading the workspace, %.0f s", time.Since(start).Seconds()) })
}

func (a *app) showProgress(p pipeline.Progress) {
	start := a.start
	a.status.Progress(func() string {
		const width = 20
		done := min(width, width*p.Files/max(1, p.TotalFiles))
		counted := "files, " + terminal.Count(p.Ran, "proof")
		if p.Testing {
			counted = "functions tested"
		}
		return fmt.Sprintf("[%s%s] %d/%d %s, %.0f s  %s", strings.Repeat("=", done), strings.Repeat(" ", width-done),
			p.Files, p.TotalFiles, counted, time.Since(start).Seconds(), p.Current)
	})
}

// locate names files from the current folder. A generated file, known to prepared, is in the output folder.
func (a *app) locate(prepared *session.Prepared) report.Locate {
	return func(file string) string {
		if prepared != nil {
			file = prepared.FileOnDisk(file)
		}
		return a.session.FromHere(file)
	}
}

// show prints a command's result on standard output.
func (a *app) show(r report.Report) error {
	a.status.Print(nil)
	a.reported = true
	if a.outputFormat.ForCI() {
		return a.showForCI(r)
	} else if !a.json {
		r.Text(a.out)
	} else if err := a.out.JSON(r.Document()); err != nil {
		return err
	}
	return a.out.Flush()
}

// judge shows a result, and fails the command unless it passes.
func (a *app) judge(r report.Report, passes bool) error {
	if err := a.show(r); err != nil || passes {
		return err
	}
	return exitUnproved
}
