package lsp

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/report"
	"axbuild/rules"
	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
)

func (v view) publications() map[uri.URI]publication {
	all := map[uri.URI]publication{}
	for _, d := range v.open {
		if v.err == nil {
			all[d.uri] = publication{d, v.diagnostics(d)}
			continue
		}
		notice := diagnostic(d.span(pipeline.Place{Line: 1, Column: 1, EndColumn: len(d.content) + 1}),
			protocol.DiagnosticSeverityWarning, "workspace", "nothing is checked: "+describe(v.err))
		if at, found := starlarkPlace(d, v.err); found {
			notice.RelatedInformation = []protocol.DiagnosticRelatedInformation{{Location: at, Message: v.err.Error()}}
			all[at.URI] = publication{nil, []protocol.Diagnostic{diagnostic(at.Range, protocol.DiagnosticSeverityError, "workspace", describe(v.err))}}
		}
		all[d.uri] = publication{d, append(fileErrors(d, d.syntaxErrors()), notice)}
	}
	return all
}

func describe(err error) string {
	if mistake, ok := errors.AsType[*rules.Error](err); ok && mistake.Hint != "" {
		return mistake.Message + "\nhint: " + mistake.Hint
	}
	return err.Error()
}

// starlarkPlace finds the innermost place of a mistake that is in the user's files.
func starlarkPlace(d *document, err error) (protocol.Location, bool) {
	if mistake, ok := errors.AsType[*rules.Error](err); ok {
		for _, frame := range slices.Backward(mistake.Stack) {
			if !frame.Builtin() {
				data, _ := d.workspace.checker.Disk().ReadFile(frame.File)
				at := newText(d.encoding, string(rules.Text(data))).span(pipeline.Place{Line: frame.Line, Column: frame.Column})
				return protocol.Location{URI: d.uriOf(frame.File), Range: at}, true
			}
		}
	}
	return protocol.Location{}, false
}

func diagnostic(at protocol.Range, severity protocol.DiagnosticSeverity, code, message string) protocol.Diagnostic {
	return protocol.Diagnostic{
		Range: at, Severity: severity, Code: protocol.String(code), Source: protocol.NewOptional("axbuild"), Message: protocol.String(message),
	}
}

func fileErrors(d *document, faults []pipeline.FileError) (all []protocol.Diagnostic) {
	for _, fault := range faults {
		all = append(all, diagnostic(d.span(fault.Place), protocol.DiagnosticSeverityError, "syntax", fault.Message))
	}
	return all
}

func (v view) diagnostics(d *document) []protocol.Diagnostic {
	sheet := v.sheets[d.name]
	all := fileErrors(d, sheet.Errors)
	for _, f := range sheet.Functions {
		for _, remark := range report.Brief(f).Remarks() {
			all = append(all, v.remark(d, f.Place, remark))
		}
	}
	return all
}

// remark marks the postcondition that fails, and for any other failure the code of this function that leads to it.
func (v view) remark(d *document, function pipeline.Place, r report.Remark) protocol.Diagnostic {
	at, related, label := r.Place, r.Via, r.ViaLabel
	if r.Place.File != d.name || r.Via.File == d.name && r.Kind != program.KindPostcondition {
		if at, related, label = r.Via, r.Place, "this is what fails"; at.File != d.name {
			at = function
		}
	}
	severity := protocol.DiagnosticSeverityWarning
	if r.Verdict.IsFault() {
		severity = protocol.DiagnosticSeverityError
	} else if r.Verdict == evidence.Conditional {
		severity = protocol.DiagnosticSeverityInformation
	}
	result := diagnostic(d.span(at), severity, cmp.Or(string(r.Kind), string(r.Verdict)), r.Text)
	if related.Line > 0 && !strings.HasPrefix(related.File, link.Stdlib) {
		result.RelatedInformation = []protocol.DiagnosticRelatedInformation{{Location: v.location(d, related), Message: label}}
	}
	return result
}

// location gives a place in any file of a document's workspace.
func (v view) location(d *document, p pipeline.Place) protocol.Location {
	if other := v.open[p.File]; other != nil {
		return protocol.Location{URI: other.uri, Range: other.span(p)}
	}
	return protocol.Location{URI: d.uriOf(v.prepared.FileOnDisk(p.File)), Range: d.encoding.span(p)}
}
