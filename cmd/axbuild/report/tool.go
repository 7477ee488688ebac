package report

import "axbuild/cmd/axbuild/terminal"

// A ToolRun is what a built-in tool did for one target.
type ToolRun struct {
	Label, Tool string
	Report      Report
	Passes      bool
	// Folder holds the Outputs. All are paths from the workspace root.
	Folder  string
	Outputs []string
}

func (b Build) tools(p *terminal.Printer) {
	for i, run := range b.Tools {
		if i > 0 {
			p.Line()
		}
		p.Line(terminal.Bold.Of(run.Label))
		run.Report.Text(p)
		if len(run.Outputs) > 0 {
			p.Line(terminal.Bold.Of("outputs: "), terminal.Plain.Of(b.Locate(run.Folder)+"/"))
		}
	}
}

type toolDocument struct {
	Label   string   `json:"label"`
	Tool    string   `json:"tool"`
	Passes  bool     `json:"passes"`
	Outputs []string `json:"outputs"`
	Result  any      `json:"result"`
}

func toolOf(run ToolRun) toolDocument {
	return toolDocument{run.Label, run.Tool, run.Passes, list(run.Outputs), run.Report.Document()}
}
