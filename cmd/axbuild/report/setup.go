package report

import (
	"axbuild/cmd/axbuild/terminal"
)

// Files is the result of `init` or `fmt`.
type Files struct {
	Paths []string
	// Verb says what became of each file, and Otherwise stands for an empty list.
	Verb, Otherwise string
	Locate          Locate
}

// Text implements Report.
func (f Files) Text(p *terminal.Printer) {
	for _, path := range f.Paths {
		p.Linef("%s %s", f.Verb, f.Locate(path))
	}
	if len(f.Paths) == 0 {
		p.Linef("%s", f.Otherwise)
	}
}

// Document implements Report.
func (f Files) Document() any {
	return struct {
		header
		Files []string `json:"files"`
	}{newHeader(), list(f.Paths)}
}

// Doctor is the result of `doctor`.
type Doctor []Finding

// A Finding is one thing that a build uses.
type Finding struct {
	Name, Found string
	Problem     error
	// OnlyFor says what needs it, if most builds do not.
	OnlyFor string
}

// Text implements Report.
func (d Doctor) Text(p *terminal.Printer) {
	p.Table("", each(d, func(f Finding) []terminal.Span {
		if f.Problem != nil && f.OnlyFor != "" {
			return []terminal.Span{terminal.Yellow.Of("off"), terminal.Bold.Of(f.Name), terminal.Plain.Ofs("%v\nit is only for %s", f.Problem, f.OnlyFor)}
		}
		if f.Problem != nil {
			return []terminal.Span{terminal.Red.Of("bad"), terminal.Bold.Of(f.Name), terminal.Plain.Of(f.Problem.Error() + "\n" + f.Found)}
		}
		return []terminal.Span{terminal.Green.Of("ok"), terminal.Bold.Of(f.Name), terminal.Plain.Of(f.Found)}
	}))
}

// Document implements Report.
func (d Doctor) Document() any {
	type finding struct {
		Name     string `json:"name"`
		OK       bool   `json:"ok"`
		Found    string `json:"found"`
		Problem  string `json:"problem,omitempty"`
		Optional bool   `json:"optional"`
	}
	return struct {
		header
		Findings []finding `json:"findings"`
	}{newHeader(), each(d, func(f Finding) finding {
		if f.Problem != nil {
			return finding{f.Name, false, f.Found, f.Problem.Error(), f.OnlyFor != ""}
		}
		return finding{f.Name, true, f.Found, "", f.OnlyFor != ""}
	})}
}

// Version is the result of `--version`.
type Version struct {
	Release  string `json:"release"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
	// Semantics is equal for the builds that can share a cache.
	Semantics string `json:"semantics"`
}

// Text implements Report.
func (v Version) Text(p *terminal.Printer) {
	p.Linef("axbuild %s (%s, %s, semantics %s)", v.Release, v.Platform, v.Go, v.Semantics)
}

// Document implements Report.
func (v Version) Document() any {
	type build Version // without the methods
	return struct {
		header
		build
	}{newHeader(), build(v)}
}
