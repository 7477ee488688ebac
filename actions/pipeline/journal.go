package pipeline

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"strconv"

	"axbuild/actions"
	"axbuild/actions/prove"
	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/store"
	pylink "axbuild/toolchains/python/link"
)

// A journal remembers the key with which each function of a checkout was last
// built. Impacted and Explain compare with it; no verdict depends on it.
type journal struct {
	session *Session
	area    string
}

// The keys of a journal's area. All but the first are followed by a path.
const (
	// filesKey holds the digest of the list of files.
	filesKey = "f"
	// sealKey holds the file's seal if all that matters of it was built with its present keys, and else zero.
	sealKey = "s"
	// pageKey holds a page.
	pageKey = "p"
)

// A page lists the functions of one file as they were built.
type page []built

type built struct {
	_     struct{} `cbor:",toarray"`
	ID    string
	Key   digest.Digest
	Parts []part
	// Checked is as in outline. Relied says that it was built by itself, as for a caller.
	Checked, Relied bool
	// Changed says how the key differed from the one before.
	Changed []string
}

// A part is a pylink.Part with enough of its digest to say which one differs.
type part struct {
	_              struct{} `cbor:",toarray"`
	Symbol, Aspect string
	Digest         [8]byte
}

func (p page) byID() map[string]*built {
	byID := make(map[string]*built, len(p))
	for i := range p {
		byID[p[i].ID] = &p[i]
	}
	return byID
}

// tools are the parts of a key that are not in the unit.
type tools struct {
	identity string
	budget   int64
	// ladder is empty for Z3 alone; see ladderOf.
	ladder string
}

func (t tools) parts() []Part {
	parts := []Part{
		{"prover", t.identity}, {"budget", strconv.FormatInt(t.budget, 10)}, {"axbuild", actions.Semantics().Short()},
	}
	if t.ladder != "" {
		parts = append(parts, Part{"later provers or written proofs", t.ladder})
	}
	return parts
}

// seal digests the keys of all the functions in a file with this fingerprint.
func (t tools) seal(fingerprint digest.Digest) digest.Digest {
	return prove.Key(fingerprint, t.identity+t.ladder, t.budget)
}

func (t tools) build(entry *pylink.Entry) built {
	b := built{ID: entry.ID, Key: t.seal(entry.Digest), Checked: checkedByDefault(entry)}
	ofUnit, ofTools := entry.Parts(), t.parts()
	b.Parts = make([]part, 0, len(ofUnit)+len(ofTools))
	for _, p := range ofUnit {
		b.Parts = append(b.Parts, part{Symbol: p.Symbol, Aspect: p.Aspect, Digest: [8]byte(p.Digest[:])})
	}
	for _, p := range ofTools {
		sum := digest.Of([]byte(p.Value))
		b.Parts = append(b.Parts, part{Aspect: p.Name, Digest: [8]byte(sum[:])})
	}
	return b
}

// toolsFor leaves the identity empty if only starting the solver would give it.
func (s *Session) toolsFor(c *graph.Context, o prove.Options) (tools, error) {
	identity, err := s.prove.Identity(c, o.Solver)
	if _, missing := errors.AsType[*ToolError](err); missing || errors.Is(err, prove.ErrUnknownSolver) {
		err = nil
	}
	return tools{identity: identity, budget: o.Budget}, err
}

func (s *Session) journal() *journal {
	return &journal{s, s.store.Area(s.journalName, s.root)}
}

func (j *journal) seals(*graph.Context) (map[string]digest.Digest, error) {
	seals := map[string]digest.Digest{}
	j.session.store.View(func(r *store.Reader) {
		r.Scan(j.area+sealKey, func(file string, seal []byte) {
			if len(seal) == len(digest.Digest{}) {
				seals[file] = digest.Digest(seal)
			}
		})
	})
	return seals, nil
}

func (j *journal) get(key, file string) (data []byte) {
	j.session.store.View(func(r *store.Reader) { data = r.Get(j.area + key + file) })
	return data
}

func (j *journal) page(_ *graph.Context, file string) (page, error) {
	p, _ := codec.Decode[page](j.get(pageKey, file)) // a file that was never built has none
	return p, nil
}

func (j *journal) tools(c *graph.Context, o prove.Options) (tools, error) {
	return j.session.toolsFor(c, o)
}

// update enters what a build has just brought up to date.
func (j *journal) update(c *graph.Context) error {
	due := j.followFiles(c)
	for _, key := range j.session.findings.Refreshed(c) {
		due = append(due, selection(key))
	}
	byFile := groupByFile(slices.DeleteFunc(due, func(s selection) bool { return isBuiltIn(s.file()) }))
	files := slices.Collect(maps.Keys(byFile))
	return c.Parallel(len(files), func(c *graph.Context, i int) error {
		if err := j.updateFile(c, files[i], byFile[files[i]]); !isBug(err) { // the findings have reported a bug
			return err
		}
		return nil
	})
}

// followFiles forgets the files that have left the workspace, and returns the wanted selections of those that have entered it.
func (j *journal) followFiles(c *graph.Context) []selection {
	call := j.session.call
	files := filesOf(call.workspace)
	sum := digest.OfParts(files...)
	if !j.set(filesKey, "", sum[:]) {
		return nil
	}
	seals, _ := j.seals(c)
	for file := range seals {
		if _, present := slices.BinarySearch(files, file); !present {
			j.session.store.Stage(j.area+sealKey+file, nil)
			j.session.store.Stage(j.area+pageKey+file, nil)
		}
	}
	return slices.DeleteFunc(slices.Clone(call.wanted), func(s selection) bool {
		_, known := seals[s.file()]
		return known
	})
}

func (j *journal) updateFile(c *graph.Context, file string, selections []selection) error {
	s := j.session
	entries, err := s.link.Functions(c, file)
	if err != nil {
		return err
	}
	fingerprint, err := s.fingerprints.Get(c, file)
	if err != nil {
		return err
	}
	t, err := s.toolsFor(c, s.call.settings.of(file).Prove)
	if err != nil {
		return err
	}
	if t.ladder, err = s.ladderOf(c, file); err != nil {
		return err
	}
	old, _ := j.page(c, file)
	next, complete := turn(old.byID(), entries, selections, t)
	var seal digest.Digest
	if complete {
		seal = t.seal(fingerprint)
	}
	j.set(pageKey, file, codec.Encode(next))
	j.set(sealKey, file, seal[:])
	return nil
}

func (j *journal) set(key, file string, data []byte) (changed bool) {
	if changed = !bytes.Equal(j.get(key, file), data); changed {
		j.session.store.Stage(j.area+key+file, data)
	}
	return changed
}

// turn returns a file's page after some selections were built, and whether it has the present key of all that is checked.
func turn(old map[string]*built, entries []pylink.Entry, selections []selection, t tools) (next page, complete bool) {
	alone := map[string]bool{}
	groups := slices.DeleteFunc(slices.Clone(selections), func(s selection) bool {
		id, single := s.function()
		alone[id] = single
		return single
	})
	complete = true
	for i := range entries {
		now, before := t.build(&entries[i]), old[entries[i].ID]
		switch {
		case alone[now.ID] || anySelects(groups, now.ID, now.Checked):
			now.Relied = alone[now.ID] || before != nil && before.Relied
			if now.Changed = describeChanges(before, &now); before != nil && before.Key == now.Key {
				now.Changed = before.Changed
			}
			next = append(next, now)
		case before == nil || before.Checked && !now.Checked:
			complete = complete && !now.Checked
		default:
			next = append(next, *before)
			complete = complete && before.Key == now.Key
		}
	}
	return next, complete
}
