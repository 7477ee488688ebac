// Package graph memoises computations that read files and each other, and keeps
// them in the store so that the next process redoes only what a change reaches.
//
// A run has two phases. The sweep compares the inputs with their snapshot and
// pushes each change up the reverse edges, lowest nodes first, stopping wherever
// a node comes out as it was. Nodes that it does not reach are never loaded. It
// does not compute OnDemand nodes, but marks the edges into and above them as
// dirty. Then the caller asks for nodes, and only dirty edges are followed.
package graph

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"axbuild/engine/codec"
	"axbuild/engine/source"
	"axbuild/engine/store"
)

// A Graph is a set of kinds of node, and their place in a store.
type Graph struct {
	// Files and Folders read the run's source by path.
	Files   *Kind[File]
	Folders *Kind[Folder]

	store *store.Store
	name  []string
	kinds map[string]*kind
	// resident is set by Detach, and then stands in for the store.
	resident *resident
}

// A File is what was read at a path.
type File struct {
	Found bool
	Data  []byte
	// Problem says why a file that was found cannot be read.
	Problem string
}

// A Folder is what was listed at a path.
type Folder struct {
	Found   bool
	Entries []source.Entry
	// Problem says why a folder that was found cannot be listed.
	Problem string
}

// New returns a graph that is kept in a store under a name, or nowhere if the
// store is nil. The name must change whenever the code of a kind does.
func New(s *store.Store, name ...string) *Graph {
	g := &Graph{store: s, name: name, kinds: map[string]*kind{}}
	g.Files = Define(g, "file", readFile, Input)
	g.Folders = Define(g, "folder", readFolder, Input)
	g.Files.stamped, g.Folders.stamped = true, true
	return g
}

// maxFileSize bounds a file that a node reads, which is then held for the whole run.
const maxFileSize = 8 << 20

func readFile(c *Context, path string) (File, error) {
	data, err := source.ReadAtMost(c.run.source, path, maxFileSize)
	found, problem := c.classify(err)
	return File{found, data, problem}, nil
}

func readFolder(c *Context, path string) (Folder, error) {
	entries, err := c.run.source.ReadDir(path)
	for _, entry := range entries {
		// What a link leads to can change while the folder does not.
		c.unstamped = c.unstamped || entry.Link
	}
	found, problem := c.classify(err)
	return Folder{found, entries, problem}, nil
}

func (c *Context) classify(err error) (found bool, problem string) {
	if err == nil || source.IsAbsent(err) {
		return err == nil, ""
	}
	c.unstamped = true
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return true, err.Error()
}

// A Trait changes how the nodes of a kind are kept up to date.
type Trait uint8

const (
	// Unstored keeps only the digest of a value, which is computed again when needed.
	Unstored Trait = 1 << iota
	// OnDemand nodes are computed only when asked for. It is for those that are
	// costly or start programs; only other OnDemand nodes may read them.
	OnDemand
	// Input nodes read the world instead of other nodes. Every run computes them
	// again, so they must be cheap.
	Input
)

// A Kind is a function from keys to values, each key being one node. Values are
// plain data (see package codec), and must not be changed.
type Kind[V any] struct {
	*kind
}

type kind struct {
	name    string
	traits  Trait
	stamped bool
	compute func(*Context, string) (any, error)
	decode  func([]byte) (any, error)
}

func (k *kind) has(traits Trait) bool {
	return k.traits&traits != 0
}

// Define adds a kind to a graph. Unless it is an Input, compute must depend only
// on its key and on the nodes that it reads. It may be run for a key that nobody
// needs any more. Its errors are never stored, so a fault in the user's files
// belongs in the value.
func Define[V any](g *Graph, name string, compute func(c *Context, key string) (V, error), traits ...Trait) *Kind[V] {
	if g.kinds[name] != nil || strings.Contains(name, separator) {
		panic(fmt.Sprintf("graph: cannot define a kind named %q", name))
	}
	k := &kind{
		name:    name,
		compute: func(c *Context, key string) (any, error) { return compute(c, key) },
		decode:  func(data []byte) (any, error) { return codec.Decode[V](data) },
	}
	for _, trait := range traits {
		k.traits |= trait
	}
	g.kinds[name] = k
	return &Kind[V]{k}
}

// Get returns a node's value, and makes the caller depend on it.
func (k *Kind[V]) Get(c *Context, key string) (V, error) {
	values, err := k.GetAll(c, []string{key})
	if err != nil {
		var none V
		return none, err
	}
	return values[0], nil
}

// GetAll is Get for several keys, in parallel.
func (k *Kind[V]) GetAll(c *Context, keys []string) ([]V, error) {
	values := make([]V, len(keys))
	err := c.read(k.kind, keys, func(c *Context, i int, n *node) error {
		value, err := c.valueOf(n)
		if err == nil {
			values[i] = value.(V)
		}
		return err
	})
	return values, err
}
