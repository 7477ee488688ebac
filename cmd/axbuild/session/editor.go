package session

import (
	"context"
	"maps"
	"slices"

	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/engine/source"
	"axbuild/engine/store"
	"axbuild/rules"
)

// An Editor is a session on an editor's buffers; see pipeline.Editor.
type Editor struct {
	*Session
	Engine *pipeline.Editor
	files  source.Steady
}

// A Buffer is the text of a Python file, which need not be on the disk.
type Buffer struct {
	Data []byte
	// Insist wants the file even if no build of the workspace would verify it, as with a test.
	Insist bool
}

// OpenEditor starts an editor's session.
func OpenEditor(location Location, cache *store.Store, options Options, board *pipeline.Board) *Editor {
	e := &Editor{Session: Open(location, cache, options), Engine: pipeline.OpenEditor(location.Root, cache, board)}
	e.Pipeline, e.files.Source = e.Engine.Session, e.Disk()
	return e
}

// Refresh makes the next request see the changes on the disk. Checking every file is a third of a keystroke's cost.
func (e *Editor) Refresh() { e.files.Forget() }

// PrepareBuffers lays some buffers over the disk as of the last Refresh, and wants them. Their names are from the root.
func (e *Editor) PrepareBuffers(ctx context.Context, buffers map[string]Buffer, mode run.Mode) (*Prepared, error) {
	var selection rules.Selection
	files := map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(buffers)) {
		selection.Paths, files[name] = append(selection.Paths, rules.Path{Name: name}), buffers[name].Data
	}
	src := source.Overlay(&e.files, files)
	e.loader.Detach()
	plan, err := e.loader.Plan(ctx, src, selection, e.options.Warn)
	if err != nil {
		return nil, err
	}
	prepared, err := e.realise(ctx, src, plan, mode)
	if err != nil {
		return nil, err
	}
	prepared.Request.Targets = slices.DeleteFunc(slices.Clone(plan.Targets), func(t pipeline.Target) bool {
		return t.Wanted && !buffers[t.Files[0]].Insist && !verifies(plan, t.Files[0])
	})
	return prepared, nil
}

// verifies reports whether a file is a verified source, or in a target that a BUILD.star declares.
func verifies(plan *rules.Plan, file string) bool {
	_, found := slices.BinarySearch(plan.Sources, file)
	return found || slices.ContainsFunc(plan.Targets, func(t pipeline.Target) bool { return !t.Wanted && slices.Contains(t.Files, file) })
}

// Wants reports whether a file is in a target that is to be built.
func (p *Prepared) Wants(file string) bool {
	return slices.ContainsFunc(p.Request.Targets, func(t pipeline.Target) bool { return t.Wanted && slices.Contains(t.Files, file) })
}
