package session

import (
	"context"
	"slices"
	"sync"

	"axbuild/actions/pipeline"
	"axbuild/engine/source"
	"axbuild/rules"
	"axbuild/rules/label"
)

// Coverage says what one build has seen of the workspace. It tells a function that
// was deleted from one that the build was merely not asked about.
type Coverage struct {
	disk      source.Source
	selection rules.Selection
	shard     pipeline.Shard
	// read has the files that were built whole, and faulty those with errors of their own.
	read, faulty map[string]bool
	// functions has the id of every function, and sources every file that a build of the root would verify.
	functions func() (map[string]bool, error)
	sources   func() ([]string, error)
}

// Coverage describes a finished build.
func (s *Session) Coverage(ctx context.Context, selection rules.Selection, prepared *Prepared, report *pipeline.Report) *Coverage {
	c := &Coverage{disk: s.Disk(), selection: selection, shard: prepared.Request.Shard, read: map[string]bool{}, faulty: map[string]bool{}}
	for _, target := range prepared.Request.Targets {
		if target.Wanted && len(target.Functions) == 0 {
			for _, file := range target.Files {
				c.read[file] = c.shard.Has(file)
			}
		}
	}
	for _, fault := range report.Errors {
		c.faulty[fault.Place.File] = true
	}
	c.functions = sync.OnceValues(func() (map[string]bool, error) {
		vertices, err := s.Pipeline.CallGraph(ctx, prepared.Request)
		ids := make(map[string]bool, len(vertices))
		for _, vertex := range vertices {
			ids[vertex.ID] = true
		}
		return ids, err
	})
	c.sources = sync.OnceValues(func() ([]string, error) {
		plan, err := s.loader.Plan(ctx, c.disk, rules.Selection{Paths: []rules.Path{{Folder: true}}}, func(string) {})
		if err != nil {
			return nil, err
		}
		return plan.Sources, nil
	})
	return c
}

// Read reports whether the build took in the whole of a file.
func (c *Coverage) Read(file string) bool { return c.read[file] }

// Gone reports whether a function or a file would have been built, if it still existed.
func (c *Coverage) Gone(name string) (bool, error) {
	file := fileOf(name)
	if c.read[file] {
		if c.faulty[file] || file == name {
			return false, nil
		}
		ids, err := c.functions()
		return !ids[name], err
	}
	if !c.shard.Has(file) || !c.selects(file) {
		return false, nil
	}
	if _, err := c.disk.ReadFile(file); !source.IsAbsent(err) {
		return false, nil
	}
	// It may be a generated file that this build had no need of. If a broken BUILD.star keeps that from being known, it stays.
	sources, err := c.sources()
	return err == nil && !slices.Contains(sources, file), nil
}

func (c *Coverage) selects(file string) bool {
	selected := slices.ContainsFunc(c.selection.Paths, func(p rules.Path) bool { return p.Folder && label.Within(file, p.Name) })
	folder, _ := label.Split(file)
	for _, pattern := range c.selection.Patterns {
		if pattern.Covers(folder) {
			selected = !pattern.Negative
		}
	}
	return selected
}
