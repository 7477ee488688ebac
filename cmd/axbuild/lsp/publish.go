package lsp

import (
	"maps"
	"reflect"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// A publication is the diagnostics of one file, whose document is nil if it is a Starlark file.
type publication struct {
	document    *document
	diagnostics []protocol.Diagnostic
}

// show sends what differs between a view and the last one. The caller holds the checker.
func (w *workspace) show(v view, again []string) {
	s := w.server
	publications, lenses := v.publications(), map[uri.URI][]string{}
	for u, p := range publications {
		before, known := w.published[u]
		d := p.document
		if d != nil {
			lenses[u] = v.verdictTitles(d)
		}
		switch {
		case d != nil && s.document(u) != d: // a newer look is due
			publications[u] = publication{diagnostics: before.diagnostics}
		case !known || before.document != d || !reflect.DeepEqual(before.diagnostics, p.diagnostics) || d != nil && slices.Contains(again, d.name):
			s.publish(u, p)
		}
	}
	for u, before := range w.published {
		_, still := publications[u]
		if d := s.document(u); !still && len(before.diagnostics) > 0 && (d == nil || d.workspace == nil || d.workspace == w) {
			s.publish(u, publication{})
		}
	}
	if s.can.refreshLenses && !maps.EqualFunc(lenses, w.lenses, slices.Equal) {
		s.mu.Lock()
		s.spawn(func() error { return s.client.CodeLensRefresh(s.ctx) })
		s.mu.Unlock()
	}
	w.view, w.published, w.lenses = v, publications, lenses
}

func (s *server) publish(u uri.URI, p publication) {
	params := &protocol.PublishDiagnosticsParams{URI: u, Diagnostics: append([]protocol.Diagnostic{}, p.diagnostics...)}
	if p.document != nil {
		params.Version.Set(p.document.version)
	}
	_ = s.client.PublishDiagnostics(s.ctx, params) // it fails only if the client has gone
}
