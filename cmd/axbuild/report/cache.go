package report

import (
	"fmt"

	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/engine/store"
)

// A Cache is the result of `cache stats`, `cache gc` or `cache clean`.
type Cache struct {
	Dir   string
	Stats store.Stats
	// Removed is nil if the command removes nothing.
	Removed *store.Stats
}

// Usage says how full a cache is.
func Usage(s store.Stats) string { return size(s.Bytes) + " of " + size(s.MaxBytes) }

func size(bytes int64) string {
	amount, units := float64(bytes), []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for ; amount >= 1024 && len(units) > 1; units = units[1:] {
		amount /= 1024
	}
	return fmt.Sprintf("%.4g %s", amount, units[0])
}

func entries(s store.Stats) string {
	return terminal.Count(s.Results, "result") + ", " + terminal.Count(s.Graphs, "graph")
}

// Text implements Report.
func (c Cache) Text(p *terminal.Printer) {
	var rows fields
	if c.Removed != nil {
		rows.add("removed", entries(*c.Removed)+" ("+size(c.Removed.Bytes)+")")
	}
	rows.add("folder", c.Dir)
	rows.add("entries", entries(c.Stats))
	rows.add("size", Usage(c.Stats)+"; "+size(c.Stats.DiskBytes)+" on disk")
	p.Table("", rows)
}

// Document implements Report.
func (c Cache) Document() any {
	type contents struct {
		Results int   `json:"results"`
		Graphs  int   `json:"graphs"`
		Bytes   int64 `json:"bytes"`
	}
	var removed *contents
	if c.Removed != nil {
		removed = &contents{c.Removed.Results, c.Removed.Graphs, c.Removed.Bytes}
	}
	return struct {
		header
		Dir string `json:"dir"`
		contents
		DiskBytes int64     `json:"disk_bytes"`
		MaxBytes  int64     `json:"max_bytes"`
		Removed   *contents `json:"removed,omitempty"`
	}{newHeader(), c.Dir, contents{c.Stats.Results, c.Stats.Graphs, c.Stats.Bytes}, c.Stats.DiskBytes, c.Stats.MaxBytes, removed}
}

// An Audit is the result of `cache audit`.
type Audit struct{ *pipeline.Audit }

// Text implements Report.
func (a Audit) Text(p *terminal.Printer) {
	listing(p, terminal.Red.Of("Wrong in the cache, and now replaced"), a.Wrong)
	p.Linef("%s computed again, %d wrong", terminal.Count(a.Checked, "cached result"), len(a.Wrong))
}

// Document implements Report.
func (a Audit) Document() any {
	return struct {
		header
		Checked int      `json:"checked"`
		Wrong   []string `json:"wrong"`
	}{newHeader(), a.Checked, list(a.Wrong)}
}
