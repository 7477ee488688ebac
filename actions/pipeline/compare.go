package pipeline

import (
	"maps"
	"path"
	"slices"

	"axbuild/actions/prove"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	pylink "axbuild/toolchains/python/link"
)

// A baseline is an earlier state of the workspace's keys.
type baseline interface {
	// seals has an entry for each file; see sealKey.
	seals(c *graph.Context) (map[string]digest.Digest, error)
	page(c *graph.Context, file string) (page, error)
	// tools gives what the present keys are to be made with.
	tools(c *graph.Context, o prove.Options) (tools, error)
}

// A difference is a function whose key is not what it was. Either side may be nil.
type difference struct {
	before, now *built
	entry       *pylink.Entry
}

// compare enters the functions whose keys differ from a baseline's, and returns the differences.
func (a *analysis) compare(c *graph.Context, base baseline) ([]difference, error) {
	files, err := a.staleFiles(c, base)
	if err != nil {
		return nil, err
	}
	byFile := make([][]difference, len(files))
	err = c.Parallel(len(files), func(c *graph.Context, i int) (err error) {
		byFile[i], err = a.compareFile(c, base, files[i])
		return err
	})
	differences := slices.Concat(byFile...)
	a.enter(differences)
	return differences, err
}

// staleFiles lists the files that concern the request, and whose seals do not match.
func (a *analysis) staleFiles(c *graph.Context, base baseline) ([]string, error) {
	seals, err := base.seals(c)
	if err != nil {
		return nil, err
	}
	call := a.session.call
	known := map[prove.Options]tools{}
	var stale []string
	for file, fingerprint := range a.fingerprints {
		o := call.settings.of(file).Prove
		if _, ok := known[o]; !ok {
			if known[o], err = base.tools(c, o); err != nil {
				return nil, err
			}
		}
		t := known[o]
		if t.ladder, err = a.session.ladderOf(c, file); err != nil {
			return nil, err
		}
		span := a.spans[file]
		concerns := a.selections[file] != nil || slices.Contains(a.reached[span[0]:span[1]], true)
		if concerns && (seals[file] != t.seal(fingerprint) || a.needsUnchecked(span)) {
			stale = append(stale, file)
		}
		delete(seals, file)
	}
	return sortedSet(append(stale, call.wantedOfDeleted(slices.Collect(maps.Keys(seals)))...)), nil
}

// needsUnchecked reports whether a file has functions that matter but that its seal does not speak for.
func (a *analysis) needsUnchecked(span [2]int32) bool {
	for i := span[0]; i < span[1]; i++ {
		if !a.calls.Checked[i] && a.matters(i) {
			return true
		}
	}
	return false
}

// wantedOfDeleted leaves out the files whose folders now belong only to targets that are not wanted.
func (c *call) wantedOfDeleted(files []string) []string {
	if len(files) == 0 {
		return nil
	}
	wanted := map[string]bool{}
	for _, t := range c.Targets {
		for _, file := range t.Files {
			wanted[path.Dir(file)] = wanted[path.Dir(file)] || t.Wanted
		}
	}
	return slices.DeleteFunc(files, func(file string) bool {
		isWanted, owned := wanted[path.Dir(file)]
		return owned && !isWanted
	})
}

func (a *analysis) compareFile(c *graph.Context, base baseline, file string) ([]difference, error) {
	s := a.session
	old, err := base.page(c, file)
	if err != nil {
		return nil, err
	}
	t, err := base.tools(c, s.call.settings.of(file).Prove)
	if err != nil {
		return nil, err
	}
	if t.ladder, err = s.ladderOf(c, file); err != nil {
		return nil, err
	}
	var entries []pylink.Entry
	if _, present := a.spans[file]; present {
		entries, err = s.link.Functions(c, file)
	} else if _, verified := slices.BinarySearch(filesOf(s.call.workspace), file); !verified {
		// A test that was built once and is not wanted now has not been removed.
		var content graph.File
		if content, err = s.graph.Files.Get(c, file); content.Found {
			return nil, err
		}
	}
	var differences []difference
	left := old.byID()
	for i := range entries {
		now := t.build(&entries[i])
		if before := left[now.ID]; before == nil || before.Key != now.Key {
			differences = append(differences, difference{before, &now, &entries[i]})
		}
		delete(left, now.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(left)) {
		differences = append(differences, difference{before: left[id]})
	}
	return differences, err
}

func (a *analysis) enter(differences []difference) {
	index := map[string]int32{}
	// One that is not wanted and was never built is left out, unless a stale proof may come to rely on it.
	unbuilt := map[int32]bool{}
	for _, d := range differences {
		if d.now == nil {
			if d.before.Checked || a.session.call.All {
				a.remove(d.before.ID, "deleted")
			}
			continue
		}
		switch i := a.indexOf(d.now.ID, index); {
		case d.before == nil && !a.wanted[i]:
			unbuilt[i] = a.matters(i)
		case a.matters(i) || a.reached[i] && d.before.Relied && !d.before.Checked:
			a.reprove(i, changesBetween(d.before, d.now))
		case d.before.Checked && !d.now.Checked:
			a.remove(d.now.ID, "contract deleted")
		}
	}
	spread(slices.Collect(maps.Keys(a.causes)), a.calls.reads, func(_, i int32) bool {
		needed := unbuilt[i]
		if delete(unbuilt, i); needed {
			a.reprove(i, changesBetween(nil, nil))
		}
		return needed
	})
}

// indexOf finds a function, and keeps the indexes of its file in known.
func (a *analysis) indexOf(id string, known map[string]int32) int32 {
	if _, ok := known[id]; !ok {
		for span := a.spans[fileOf(id)]; span[0] < span[1]; span[0]++ {
			known[a.calls.IDs[span[0]]] = span[0]
		}
	}
	return known[id]
}

func (a *analysis) remove(id, why string) {
	a.Functions = append(a.Functions, Impacted{id, Removed, []string{id + ": " + why}})
}
