package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/session"
	"axbuild/rules/tree"
	"axbuild/toolchains/python/syntax"
)

// A document is one state of an open Python file. It never changes.
type document struct {
	uri     uri.URI
	version int32
	text
	// edit orders the documents by when they were last changed.
	edit int
	// data is the text as a file would hold it, and syntaxErrors what keeps that from being read.
	data         []byte
	syntaxErrors func() []pipeline.FileError

	location session.Location
	// name is from the workspace's root.
	name string
	// guest says that it lies in no project of the user's, and asked that the user has had it verified.
	guest, asked bool
	// workspace is nil for a guest that has no clause and was not asked for.
	workspace *workspace
}

// pathOf returns "" unless a URI names a file of this machine.
func pathOf(u uri.URI) string {
	if !u.IsFile() || u.Authority() != "" && u.Authority() != "localhost" {
		return ""
	}
	return filepath.Clean(u.Path())
}

// insists reports whether the file is wanted even if no build would verify it. A test or a
// library is full of asserts, which are contracts, but nobody meant those for a prover.
func (d *document) insists() bool {
	return d.asked || slices.ContainsFunc([]string{"#@", "# @ ", "axiomander:"}, func(sign string) bool { return strings.Contains(d.content, sign) })
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	if !tree.IsPython(pathOf(item.URI)) {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.place(s.revised(document{uri: item.URI}, item.Version, newText(s.encoding, item.Text)))
	s.proveLater(d, false)
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.documents[params.TextDocument.URI]
	if d == nil {
		return nil
	}
	t := d.text
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangePartial:
			t = t.replace(change.Range, change.Text)
		case *protocol.TextDocumentContentChangeWholeDocument:
			t = newText(s.encoding, change.Text)
		}
	}
	s.enter(s.revised(*d, params.TextDocument.Version, t))
	return nil
}

// DidSave drops the proofs that are under way, as they are of older text. What they have finished is in the cache.
func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.documents[params.TextDocument.URI]; d != nil {
		if d = s.place(*d); d.workspace != nil {
			s.cancelProofs(func(p proof) bool { return p.workspace == d.workspace })
			s.proveLater(d, true)
		}
	}
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.documents[params.TextDocument.URI]; d != nil {
		delete(s.documents, d.uri)
		d.workspace.stir()
	}
	return nil
}

func (s *server) DidChangeWatchedFiles(context.Context, *protocol.DidChangeWatchedFilesParams) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, w := range s.workspaces {
		w.stir()
	}
	return nil
}

func (s *server) revised(d document, version int32, t text) document {
	s.edits++
	d.version, d.text, d.edit = version, t, s.edits
	data, err := syntax.EncodeFor([]byte(t.content), t.content)
	if err != nil {
		// The editor could not save it either. A byte order mark makes the parser say so, at the coding line.
		data = []byte(byteOrderMark + strings.TrimPrefix(t.content, byteOrderMark))
	}
	d.data, d.syntaxErrors = data, sync.OnceValue(func() []pipeline.FileError { return pipeline.SyntaxErrors(d.name, data) })
	return d
}

// place finds a document's workspace as the command line would from the innermost of the client's folders that holds it.
func (s *server) place(d document) *document {
	path := pathOf(d.uri)
	d.location, d.name = session.LocateFile("", path)
	d.guest = len(s.folders) > 0 && !d.location.Marked
	for _, folder := range slices.Sorted(slices.Values(s.folders)) {
		if location, name := session.LocateFile(folder, path); location.Chosen() {
			d.location, d.name, d.guest = location, name, false
		}
	}
	return s.enter(d)
}

// enter makes a document the current one of its URI.
func (s *server) enter(d document) *document {
	before := d.workspace
	if d.workspace = nil; !d.guest || d.insists() {
		d.workspace = s.workspaceAt(d.location)
	}
	if before != d.workspace {
		before.stir()
	}
	old := s.documents[d.uri]
	if old != nil && old.edit == d.edit && old.workspace == d.workspace && old.name == d.name && old.asked == d.asked {
		return old
	}
	s.documents[d.uri] = &d
	if d.workspace != nil {
		signal(d.workspace.typed)
	}
	return &d
}

// A snapshot has the documents of one workspace at one moment, by name.
// Of two URIs for one file, the one that was changed last counts.
type snapshot map[string]*document

func (w *workspace) snapshot() snapshot {
	w.server.mu.Lock()
	defer w.server.mu.Unlock()
	open := snapshot{}
	for _, d := range w.server.documents {
		if other := open[d.name]; d.workspace == w && (other == nil || other.edit < d.edit) {
			open[d.name] = d
		}
	}
	return open
}

func (open snapshot) buffers() map[string]session.Buffer {
	buffers := make(map[string]session.Buffer, len(open))
	for name, d := range open {
		buffers[name] = session.Buffer{Data: d.data, Insist: d.insists()}
	}
	return buffers
}

func (s *server) document(u uri.URI) *document {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.documents[u]
}

// uriOf names a file of the document's workspace by way of the same links as the document itself.
func (d *document) uriOf(name string) uri.URI {
	if root, found := strings.CutSuffix(pathOf(d.uri), "/"+d.name); found {
		if resolved, err := filepath.EvalSymlinks(root); err == nil && resolved == d.location.Root {
			return uri.File(root + "/" + name)
		}
	}
	return uri.File(filepath.Join(d.location.Root, name))
}
