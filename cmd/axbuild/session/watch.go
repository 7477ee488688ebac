package session

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"axbuild/engine/source"
	"axbuild/rules/label"
	"axbuild/rules/tree"
)

// settle is how long the files must be quiet: an editor's save or a checkout is many events.
const settle = 40 * time.Millisecond

// Watch calls build, and again after each change that can matter, until the context ends or
// build fails. What build returns, which may be nil, names further files to watch.
func (s *Session) Watch(ctx context.Context, build func() (*Prepared, error)) error {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer func() { _ = notifier.Close() }()
	w := watcher{Session: s, notifier: notifier, named: map[string]bool{}}
	for {
		// Folders are watched before they are read, so that no change falls between.
		if err := w.addTree(ctx); err != nil {
			return err
		}
		prepared, err := build()
		if err == nil && prepared != nil {
			err = w.addFiles(prepared)
		}
		if err == nil {
			err = w.wait(ctx)
		}
		if err != nil {
			return err
		}
	}
}

type watcher struct {
	*Session
	notifier *fsnotify.Watcher
	// named holds the absolute paths of the watched folders, and of the files that a plan named.
	named map[string]bool
}

func (w watcher) addTree(ctx context.Context) error {
	listing, err := w.Listing(ctx)
	if err != nil {
		return err
	}
	for folder := range listing.Root.All() {
		if err := w.addFolder(folder.Path); err != nil {
			return err
		}
	}
	// A change to a linked file is an event only in the folder that it really lies in.
	for _, link := range listing.Links {
		if target, err := filepath.EvalSymlinks(filepath.Join(w.Root, link)); err == nil && tree.Shapes(filepath.Base(link)) {
			w.named[target] = true
			if err := w.watch(filepath.Dir(target)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w watcher) addFolder(folder string) error {
	path := filepath.Join(w.Root, folder)
	w.named[path] = true
	return w.watch(path)
}

func (w watcher) watch(path string) error {
	if err := w.notifier.Add(path); err != nil && !source.IsAbsent(err) {
		return fmt.Errorf("cannot watch %s: %w", path, err)
	}
	return nil
}

// addFiles takes in the inputs of actions, and wanted files that the tree leaves out.
func (w watcher) addFiles(prepared *Prepared) error {
	var files []string
	for _, action := range prepared.Plan.Actions {
		files = append(files, action.Inputs...)
	}
	for _, target := range prepared.Plan.Targets {
		files = append(files, target.Files...)
	}
	for _, file := range slices.DeleteFunc(files, isOutput) {
		w.named[filepath.Join(w.Root, file)] = true
		if folder, _ := label.Split(file); !w.named[filepath.Join(w.Root, folder)] {
			if err := w.addFolder(folder); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w watcher) wait(ctx context.Context) error {
	var quiet <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-quiet:
			return nil
		case <-w.notifier.Errors: //nolint:errcheck // Whatever it is, events were lost, so anything may have changed.
			quiet = time.After(settle)
		case event := <-w.notifier.Events:
			if w.matters(event) {
				quiet = time.After(settle)
			}
		}
	}
}

// matters keeps a log or a cache inside the workspace from starting builds for ever.
func (w watcher) matters(event fsnotify.Event) bool {
	name := filepath.Base(event.Name)
	if w.named[event.Name] || tree.Shapes(name) {
		return true
	}
	info, err := os.Stat(event.Name)
	return err == nil && info.IsDir() && event.Has(fsnotify.Create) && !tree.IsForeign(name) &&
		!strings.HasPrefix(event.Name, w.Cache.Dir())
}
