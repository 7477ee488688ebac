package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	lspWorkspace = flag.String("lsp-workspace", "", "the workspace that BenchmarkLSP copies, instead of 10,000 generated functions")
	lspFile      = flag.String("lsp-file", "m20.py", "the file that BenchmarkLSP edits")
)

// BenchmarkLSP times the server from a message to the diagnostics that answer it, first by
// itself, and then while the command line builds the same workspace again and again.
func BenchmarkLSP(b *testing.B) {
	e, file := newEditor(b, nil), *lspFile
	if *lspWorkspace == "" {
		e.root = generate(b, 1000)
	} else {
		e.must(os.CopyFS(e.root, os.DirFS(*lspWorkspace)))
	}
	e.must(e.command("axbuild", "//...").Run())
	e.start().open(file)
	e.verify()

	step := 0
	typing := func(old string, text func() string) func() time.Duration {
		return func() time.Duration {
			step++
			typed, start := text(), time.Now()
			e.edit(file, old, typed)
			took := time.Since(start)
			e.edit(file, typed, old)
			return took
		}
	}
	numbered := func(format string) func() string { return func() string { return fmt.Sprintf(format, step) } }
	cases := []struct {
		name string
		do   func() time.Duration
	}{
		{"body", typing("    return ", numbered("    return %d + "))},
		{"clause", typing("#@ ensures ", numbered("#@ ensures misspelt%d and "))},
		{"syntax", typing("    return ", numbered("    return (%d "))},
		{"definition", typing("\n#@ requires", numbered("\ndef new%d() -> None: pass\n#@ requires"))},
		{"save", func() time.Duration {
			step++
			e.edit(file, "    return ", fmt.Sprintf("    unused = %d\n    return ", step))
			start := time.Now()
			e.save(file)
			for strings.Contains(e.lenses(file), ": verify") {
				e.hears("workspace/codeLens/refresh")
			}
			took := time.Since(start)
			e.edit(file, fmt.Sprintf("    unused = %d\n", step), "")
			return took
		}},
	}
	for _, company := range []string{"alone", "beside a build"} {
		if company != "alone" {
			defer e.keepBuilding()()
		}
		for _, c := range cases {
			b.Run(c.name+" "+company, func(b *testing.B) {
				var times []time.Duration
				for b.Loop() {
					times = append(times, c.do())
				}
				slices.Sort(times)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
				b.ReportMetric(times[len(times)*9/10].Seconds()*1000, "p90-ms")
			})
		}
	}
}

// keepBuilding edits a file and builds the workspace, again and again until it is told to stop.
func (e *editor) keepBuilding() (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for n := 0; ; n++ {
			select {
			case <-stopping:
				return
			default:
			}
			text := fmt.Appendf(nil, "#@ ensures result >= 0\ndef beside() -> int:\n    return %d\n", n)
			if err := os.WriteFile(filepath.Join(e.root, "beside.py"), text, 0o644); err != nil {
				e.Error(err)
			}
			if out, err := e.command("axbuild", "//...").CombinedOutput(); err != nil || strings.Contains(string(out), "warning") {
				e.Errorf("the build beside the server: %v\n%s", err, out)
			}
		}
	}()
	return func() { close(stopping); <-stopped }
}
