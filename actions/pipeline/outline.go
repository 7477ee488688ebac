package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"axbuild/engine/digest"
	"axbuild/engine/graph"
	pylink "axbuild/toolchains/python/link"
)

// An outline is a function's place in the call graph. Most edits of a body leave it as it is.
type outline struct {
	_                        struct{} `cbor:",toarray"`
	ID                       string
	Checked, Stub, Recursive bool
	Callees                  []string
	// Reads lists every other definition in the function's unit, sorted.
	Reads []string
}

func (s *Session) computeOutline(c *graph.Context, file string) ([]outline, error) {
	entries, err := s.link.Functions(c, file)
	outlines := make([]outline, len(entries))
	for i := range entries {
		entry := &entries[i]
		outlines[i] = outline{
			ID: entry.ID, Checked: checkedByDefault(entry), Stub: entry.Stub, Callees: entry.Callees, Reads: readsOf(entry),
			Recursive: entry.Unit().Functions[entry.ID].Cycle != "",
		}
	}
	return outlines, err
}

func readsOf(entry *pylink.Entry) (reads []string) {
	for _, part := range entry.Parts() {
		if part.Symbol != "" {
			reads = append(reads, part.Symbol)
		}
	}
	return sortedSet(reads)
}

// computeFingerprint digests all the units of a file.
func (s *Session) computeFingerprint(c *graph.Context, file string) (digest.Digest, error) {
	entries, err := s.link.Functions(c, file)
	parts := make([]string, len(entries))
	for i := range entries {
		parts[i] = digest.Digest(entries[i].Digest).Raw()
	}
	return digest.OfParts(parts...), err
}

// describe has a file's outline and fingerprint made while its units are at hand.
func (s *Session) describe(c *graph.Context, file string) error {
	if _, err := s.outlines.Digests(c, []string{file}); err != nil {
		return err
	}
	_, err := s.fingerprints.Digests(c, []string{file})
	return err
}

// shardNames divide the fingerprints, so that reading all of them after an edit takes few nodes.
const shardNames = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+-"

type fingerprint struct {
	_      struct{} `cbor:",toarray"`
	File   string
	Digest digest.Digest
}

func (s *Session) computeShard(c *graph.Context, name string) ([]fingerprint, error) {
	workspace, err := s.workspace.Get(c, "")
	if err != nil {
		return nil, err
	}
	var files []string
	all := filesOf(workspace)
	for i := strings.Index(shardNames, name); i < len(all); i += len(shardNames) {
		files = append(files, all[i])
	}
	digests, err := s.fingerprints.GetAll(c, files)
	shard := make([]fingerprint, len(files))
	for i, file := range files {
		shard[i] = fingerprint{File: file, Digest: digests[i]}
	}
	return shard, err
}

func (s *Session) allFingerprints(c *graph.Context) (map[string]digest.Digest, error) {
	shards, err := s.shards.GetAll(c, strings.Split(shardNames, ""))
	all := make(map[string]digest.Digest, len(s.call.workspace.Sources))
	for _, shard := range shards {
		for _, f := range shard {
			all[f.File] = f.Digest
		}
	}
	return all, err
}

// allOutlines lists every function of the workspace, by file and then in source order.
func (s *Session) allOutlines(c *graph.Context) ([]outline, error) {
	workspace, err := s.workspace.Get(c, "")
	if err != nil {
		return nil, err
	}
	byFile, err := s.outlines.GetAll(c, filesOf(workspace))
	return slices.Concat(byFile...), err
}

// A callGraph says, by index, which functions each one's unit holds.
type callGraph struct {
	IDs                []string
	Checked, Recursive []bool
	// Reads[Starts[i]:Starts[i+1]] are read by function i.
	Starts, Reads []int32
}

func (s *Session) computeCallGraph(c *graph.Context, _ string) (callGraph, error) {
	outlines, err := s.allOutlines(c)
	index := make(map[string]int32, len(outlines))
	for i, o := range outlines {
		index[o.ID] = int32(i)
	}
	g := callGraph{Starts: []int32{0}}
	for _, o := range outlines {
		g.IDs, g.Checked, g.Recursive = append(g.IDs, o.ID), append(g.Checked, o.Checked), append(g.Recursive, o.Recursive)
		for _, id := range o.Reads {
			if j, ok := index[id]; ok {
				g.Reads = append(g.Reads, j)
			}
		}
		g.Starts = append(g.Starts, int32(len(g.Reads)))
	}
	return g, err
}

func (g *callGraph) reads(i int32) []int32 {
	return g.Reads[g.Starts[i]:g.Starts[i+1]]
}

// readers returns the reverse of reads.
func (g *callGraph) readers() [][]int32 {
	readers := make([][]int32, len(g.IDs))
	for i := range int32(len(g.IDs)) {
		for _, j := range g.reads(i) {
			readers[j] = append(readers[j], i)
		}
	}
	return readers
}

// A Vertex is a function in the call graph.
type Vertex struct {
	ID, File      string
	Checked, Stub bool
	// Callees lists the functions that it names or may dispatch to.
	Callees []string
}

// CallGraph lists every function of the workspace, sorted by id. It starts no program.
func (s *Session) CallGraph(ctx context.Context, request Request) (vertices []Vertex, err error) {
	err = s.run(ctx, request, looking, func(c *graph.Context) error {
		outlines, err := s.allOutlines(c)
		vertices = make([]Vertex, len(outlines))
		for i, o := range outlines {
			vertices[i] = Vertex{o.ID, fileOf(o.ID), o.Checked, o.Stub, o.Callees}
		}
		return err
	})
	slices.SortFunc(vertices, func(a, b Vertex) int { return cmp.Compare(a.ID, b.ID) })
	return vertices, err
}

// entry returns one function's entry.
func (s *Session) entry(c *graph.Context, id string) (*pylink.Entry, error) {
	entries, err := s.link.Functions(c, fileOf(id))
	if err != nil {
		return nil, err
	}
	for i := range entries {
		if entries[i].ID == id {
			return &entries[i], nil
		}
	}
	return nil, s.noFunction(c, id)
}
