package graph

import (
	"cmp"
	"maps"
	"slices"

	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/source"
)

// maxAmendments is how many inputs may differ from the stored list before it is written anew.
const maxAmendments = 128

// A snapshot has the state of each input that a stored node read. It is stored as
// a whole list and a few amendments, so that an edit writes little.
type snapshot struct {
	// inputs is sorted by name, and has the amendments applied.
	inputs     []input
	amendments map[string]input
}

type input struct {
	_      struct{} `cbor:",toarray"`
	Name   string
	Stamp  source.Stamp
	Digest digest.Digest
}

func decodeSnapshot(base, amendments []byte) (s snapshot, err error) {
	if s.inputs, err = codec.Decode[[]input](base); err != nil || amendments == nil {
		return s, err
	}
	s.amendments, err = codec.Decode[map[string]input](amendments)
	for name, amended := range s.amendments {
		if in := s.find(name); in != nil {
			*in = amended
		}
	}
	return s, err
}

func (s *snapshot) find(name string) *input {
	i, ok := slices.BinarySearchFunc(s.inputs, name, func(in input, name string) int { return cmp.Compare(in.Name, name) })
	if !ok {
		return nil
	}
	return &s.inputs[i]
}

// inputChanges is the difference between a snapshot and a finished run.
type inputChanges struct {
	added   []input
	amended map[string]input
	removed map[string]bool
	// due says that they must be written even if no record is.
	due bool
}

func (ch *change) inputs() inputChanges {
	r := ch.run
	changes := inputChanges{amended: map[string]input{}, removed: map[string]bool{}}
	for _, n := range r.nodes {
		if !n.kind.has(Input) || !n.isSettled() {
			continue
		}
		before, now := r.snapshot.find(n.name), input{Name: n.name, Stamp: n.stamp, Digest: n.current.Digest}
		if before == nil && len(ch.dependents[n.name]) > 0 {
			changes.added = append(changes.added, now)
		} else if before != nil && *before != now {
			changes.amended[n.name] = now
			changes.due = changes.due || before.Digest != now.Digest
		}
	}
	for name, dependents := range ch.dependents {
		if len(dependents) == 0 && r.snapshot.find(name) != nil {
			changes.removed[name] = true
		}
	}
	changes.due = changes.due || len(changes.amended) >= worthKeeping
	return changes
}

func (s *snapshot) write(tx writer, area string, changes inputChanges) {
	amendments := map[string]input{}
	maps.Copy(amendments, s.amendments)
	maps.Copy(amendments, changes.amended)
	if len(s.inputs) > 0 && len(changes.added)+len(changes.removed) == 0 && len(amendments) <= maxAmendments {
		tx.Set(area+amendmentsKey, codec.Encode(amendments))
		return
	}
	for name, amended := range changes.amended {
		*s.find(name) = amended
	}
	inputs := slices.DeleteFunc(slices.Concat(s.inputs, changes.added), func(in input) bool { return changes.removed[in.Name] })
	slices.SortFunc(inputs, func(a, b input) int { return cmp.Compare(a.Name, b.Name) })
	tx.Set(area+snapshotKey, codec.Encode(inputs))
	tx.Delete(area + amendmentsKey)
}
