package report

import (
	"encoding/json"
	"strings"

	"axbuild/cmd/axbuild/terminal"
	"axbuild/engine/query"
)

// A Query is the result of `query`.
type Query struct {
	Result query.Result
	Format query.Format
}

func (q Query) in(format query.Format) string {
	var text strings.Builder
	_ = q.Result.Write(&text, format) // The format has been checked, and a Builder cannot fail.
	return text.String()
}

// Text implements Report.
func (q Query) Text(p *terminal.Printer) {
	if text := q.in(q.Format); text != "" {
		p.Hanging(terminal.Plain.Of(text))
	}
}

// Document implements Report.
func (q Query) Document() any { return json.RawMessage(q.in(query.JSON)) }
