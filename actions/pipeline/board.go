package pipeline

import (
	"maps"
	"slices"
	"sync"

	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
)

// A Board holds the latest verdict of each function, with a digest of all that it rests on.
// A verdict is shown only while that digest is the same. It is safe for concurrent use.
type Board struct {
	mu       sync.Mutex
	postings map[string]posting
}

// A posting has sites rather than places, so it outlives an edit that only moves its function.
type posting struct {
	judged
	inferred []program.Inferred
	unit     pylink.Digest
	basis    digest.Digest
	files    []string
}

func (b *Board) post(postings map[string]posting) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.postings == nil {
		b.postings = map[string]posting{}
	}
	maps.Copy(b.postings, postings)
}

func (b *Board) get(id string) posting {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.postings[id]
}

// A tie is one function's share of a basis.
type tie struct {
	_ struct{} `cbor:",toarray"`
	// Key covers the unit, and the options that it is proved under.
	Key digest.Digest
	// Reads is as in outline.
	Reads []string
}

func (e *Editor) computeTies(c *graph.Context, file string) (map[string]tie, error) {
	entries, err := e.link.Functions(c, file)
	if err != nil {
		return nil, err
	}
	o, err := e.options.Get(c, file)
	ties, under := make(map[string]tie, len(entries)), codec.Digest(o).Raw()
	for i := range entries {
		entry := &entries[i]
		ties[entry.ID] = tie{Key: digest.OfParts(digest.Digest(entry.Digest).Raw(), under), Reads: readsOf(entry)}
	}
	return ties, err
}

// basis digests the keys of a function and of all that it reaches. Those hold each contract
// that its verdict may rely on, and each body that a replay may run.
func (v *viewer) basis(id string) (basis digest.Digest, files []string) {
	var keys []string
	seen, read := map[string]bool{id: true}, map[string]bool{}
	for queue := []string{id}; len(queue) > 0 && v.places.err == nil; queue = queue[1:] {
		file := fileOf(queue[0])
		if file == "" || isBuiltIn(file) {
			continue
		}
		if read[file] = true; v.tied[file] == nil {
			v.tied[file], v.places.err = v.ties.Get(v.places.c, file)
		}
		t := v.tied[file][queue[0]] // a class or a variable has none, and is all in its readers' keys
		keys = append(keys, t.Key.Raw())
		for _, symbol := range t.Reads {
			if !seen[symbol] {
				seen[symbol], queue = true, append(queue, symbol)
			}
		}
	}
	return digest.OfParts(keys...), sortedKeys(read)
}

// standing returns a function's posting, if nothing that it rests on has changed.
func (v *viewer) standing(entry *pylink.Entry) (posting, bool) {
	p := v.board.get(entry.ID)
	if p.unit != entry.Digest {
		return posting{}, false
	}
	basis, _ := v.basis(entry.ID)
	return p, basis == p.basis
}

func (v *viewer) posting(j judged) (posting, error) {
	id, c := j.Finding.Claim.ID, v.places.c
	entry, err := v.entry(c, id)
	if err != nil {
		return posting{}, err
	}
	p := posting{judged: j, unit: entry.Digest}
	p.basis, p.files = v.basis(id)
	if before := v.board.get(id); before.basis == p.basis && !before.broke() {
		p.inferred = before.inferred
	} else if !p.broke() {
		proofs, err := v.proveAll(c, fileOf(id), []*pylink.Entry{entry}, v.call.settings.of(fileOf(id)).Prove)
		if err != nil {
			return posting{}, err
		}
		p.inferred = proofs[0].Outcome.Inferred
	}
	return p, nil
}

// broke reports whether a tool failed on the function, so that no cache has its proof.
func (p posting) broke() bool {
	return slices.ContainsFunc(p.Finding.Failures, func(f program.Failure) bool { return f.Kind == KindInternal })
}
