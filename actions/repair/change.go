package repair

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"
)

// A Change is what the repairs do to one file. Before is nil for a new file.
type Change struct {
	Path          string
	Before, After []byte
}

func (r *Repairer) keep(before, after subject) {
	if r.changes == nil {
		r.changes = map[string]Change{}
	}
	for i, f := range before.files() {
		change, again := r.changes[f.path]
		if !again {
			change = Change{Path: f.path, Before: f.data}
		}
		if change.After = after.files()[i].data; !bytes.Equal(change.Before, change.After) {
			r.changes[f.path] = change
		}
	}
}

// Changes lists the files that the repairs so far change, by path.
func (r *Repairer) Changes() (changes []Change) {
	for _, path := range slices.Sorted(maps.Keys(r.changes)) {
		changes = append(changes, r.changes[path])
	}
	return changes
}

// Diff is in the unified format, and compares the files as text.
func (c Change) Diff() string {
	from := "a/" + c.Path
	if c.Before == nil {
		from = os.DevNull
	}
	return udiff.Unified(from, "b/"+c.Path, file{data: c.Before}.text(), file{data: c.After}.text())
}

// Write makes the changes under a root, or none if a file is no longer what was checked.
func Write(root string, changes []Change) error {
	for _, change := range changes {
		if !change.appliesAt(filepath.Join(root, change.Path)) {
			return fmt.Errorf("%s has changed since it was read, so nothing was written", change.Path)
		}
	}
	for _, change := range changes {
		if err := os.WriteFile(filepath.Join(root, change.Path), change.After, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (c Change) appliesAt(path string) bool {
	if c.Before == nil {
		_, err := os.Lstat(path)
		return errors.Is(err, fs.ErrNotExist)
	}
	now, err := os.ReadFile(path)
	return err == nil && bytes.Equal(now, c.Before)
}
