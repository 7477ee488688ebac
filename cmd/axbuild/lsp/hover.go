package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/terminal"
)

// point describes a position. The document is nil if there is nothing to say about it.
func (s *server) point(ctx context.Context, id protocol.TextDocumentIdentifier, at protocol.Position) (*document, view, pipeline.Spot, error) {
	d, open := s.readable(id)
	if d == nil {
		return nil, view{}, pipeline.Spot{}, nil
	}
	yield(ctx)
	v, spot, err := d.workspace.spot(ctx, open, d, at)
	return d, v, spot, err
}

func (s *server) Definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	d, v, spot, err := s.point(ctx, params.TextDocument, params.Position)
	locations := protocol.LocationSlice{}
	for _, place := range spot.Definitions {
		locations = append(locations, v.location(d, place))
	}
	return locations, err
}

// Hover describes the function that is named at a position, or whose `def` or clause is on that line.
func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	d, _, spot, err := s.point(ctx, params.TextDocument, params.Position)
	hover, f := &protocol.Hover{}, spot.Named
	if line := int(params.Position.Line); f != nil {
		hover.Range = new(d.span(spot.Name))
	} else if f = spot.Within; f == nil || line+1 != f.Place.Line && !strings.HasPrefix(strings.TrimSpace(d.line(line)), "#") {
		return nil, err
	}
	var text strings.Builder
	p := terminal.NewPrinter(&text)
	report.Brief(*f).Text(p)
	_ = p.Flush() // a builder cannot fail
	hover.Contents = &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text.String()}
	if s.can.markdown {
		hover.Contents = &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: fenced(text.String())}
	}
	return hover, nil
}

// fenced keeps the user's text from being read as Markdown.
func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + text + fence
}
