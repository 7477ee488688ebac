package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

var (
	benchProgram   = flag.String("axbuild", "axbuild", "the `program` that benchmarks time; the default is this test's larger one")
	benchFunctions = flag.Int("functions", 10_000, "the size of the benchmarks' large workspace")
)

// A subject is a workspace to time things on, with a function to edit. That has the file's first `return`.
type subject struct {
	*editor
	file, function string
}

func (s subject) id() string { return s.file + "::" + s.function }

func eachSubject(b *testing.B, bench func(*testing.B, subject)) {
	b.Run("small", func(b *testing.B) { bench(b, generated(b, 10)) })
	b.Run("ledger", func(b *testing.B) {
		s := subject{newEditor(b, map[string]string{"WORKSPACE.star": ""}), "money/cents.py", "to_cents"}
		s.must(os.CopyFS(s.root, os.DirFS(ledger)))
		bench(b, s)
	})
	b.Run("stdlib", func(b *testing.B) {
		const copyLibrary = `import os, shutil; shutil.copytree(os.path.dirname(os.__file__), ".", dirs_exist_ok=True,
			ignore=shutil.ignore_patterns("site-packages", "test", "__pycache__", "*.so", "*.a"))`
		s := subject{newEditor(b, map[string]string{"WORKSPACE.star": ""}), "colorsys.py", "rgb_to_yiq"}
		s.must(s.command("python3", "-c", copyLibrary).Run())
		bench(b, s)
	})
	b.Run("large", func(b *testing.B) { bench(b, generated(b, *benchFunctions)) })
}

func generated(b *testing.B, functions int) subject {
	middle := functions / 20 * 10
	s := subject{newEditor(b, nil), fmt.Sprintf("p%d/m%d.py", middle/100, middle/10), fmt.Sprint("f", middle)}
	s.must(exec.CommandContext(b.Context(), "testdata/bench/gen_workspace.py", s.root, "--functions", strconv.Itoa(functions)).Run())
	s.root = filepath.Join(s.root, "py")
	return s
}

// run fails unless axbuild gives its verdicts, whatever they are, and warns of nothing.
func (s subject) run(b *testing.B, args ...string) *os.ProcessState {
	var stderr bytes.Buffer
	command := s.command(*benchProgram, args...)
	command.Stderr = &stderr
	if err := command.Run(); err != nil && command.ProcessState.ExitCode() != 1 || strings.Contains(stderr.String(), "warning") {
		b.Errorf("axbuild %v: %v\n%s", args, err, &stderr)
	}
	return command.ProcessState
}

// change gives the function a body that it has not had before. It saves in one step, so that no build sees half a file.
func (s subject) change() {
	path := filepath.Join(s.root, s.file)
	text, err := os.ReadFile(path)
	s.must(err)
	text = bytes.Replace(text, []byte("\n    return "), fmt.Appendf(nil, "\n    unused = %d\n    return ", len(text)), 1)
	s.must(errors.Join(os.WriteFile(path+".new", text, 0o644), os.Rename(path+".new", path)))
}

// reportTimes takes up to 21 samples, for about two seconds.
func reportTimes(b *testing.B, sample func() time.Duration) {
	var times []time.Duration
	for start := time.Now(); len(times) < 21 && time.Since(start) < 2*time.Second; {
		times = append(times, sample())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[0].Seconds()*1000, "first-ms")
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
}

func timed(do func()) time.Duration {
	start := time.Now()
	do()
	return time.Since(start)
}

// BenchmarkCommands times each command in turn, so that all but the first find the workspace built.
func BenchmarkCommands(b *testing.B) {
	eachSubject(b, func(b *testing.B, s subject) {
		bench := func(name string, before func(), args ...string) {
			b.Run(name, func(b *testing.B) {
				var peak int64
				reportTimes(b, func() time.Duration {
					before()
					return timed(func() { peak = max(peak, s.run(b, args...).SysUsage().(*syscall.Rusage).Maxrss) })
				})
				b.ReportMetric(float64(peak>>10), "MB")
			})
		}
		bench("cold", func() { s.cache = b.TempDir() }, "//...")
		bench("no-op", func() {}, "//...")
		bench("edit", s.change, "//...")
		bench("impacted", s.change, "impacted")
		s.run(b, "//...")
		for _, args := range [][]string{
			{"verify", s.file}, {"explain", s.id()}, {"query", "rdeps(//..., " + s.id() + ")"}, {"frames", s.file}, {"check"}, {"survey"},
			{"hunt", s.id()}, {"difftest", s.id()}, {"mutate", s.id()}, {"guard", s.id()}, {"report"}, {"fmt"}, {"cache", "stats"}, {"doctor"},
		} {
			bench(args[0], func() {}, args...)
		}
	})
}

// aloneAndBeside runs benchmarks on a server, and again while the command line builds the same workspace without pause.
func (s subject) aloneAndBeside(b *testing.B, samples map[string]func() time.Duration) {
	benchAll := func(suffix string) {
		for _, name := range slices.Sorted(maps.Keys(samples)) {
			b.Run(name+suffix, func(b *testing.B) { reportTimes(b, samples[name]) })
		}
	}
	benchAll("")
	ctx, stop := context.WithCancel(b.Context())
	var building sync.WaitGroup
	building.Go(func() {
		for n := 0; ctx.Err() == nil; n++ {
			s.write("beside.py", fmt.Sprintf("#@ ensures result >= 0\ndef beside() -> int:\n    return %d\n", n))
			s.run(b, "//...")
		}
	})
	benchAll(" beside builds")
	stop()
	building.Wait()
}

// BenchmarkRemoteFill times filling an empty cache from each real server.
func BenchmarkRemoteFill(b *testing.B) {
	home, root, uploader := b.TempDir(), generated(b, *benchFunctions).root, b.TempDir()
	for _, protocol := range slices.Sorted(maps.Keys(servers)) {
		address := startServer(b, protocol)
		user{b, home}.build(root, uploader, using(protocol+"://"+address, "--remote-upload")...)
		for _, latency := range []time.Duration{0, 20 * time.Millisecond} {
			b.Run(fmt.Sprintf("%s+%v", protocol, latency), func(b *testing.B) {
				w := newWire(b, protocol, address, latency)
				for b.Loop() {
					user{b, home}.build(root, b.TempDir(), using(w.url)...).require(b, "remote", *benchFunctions)
				}
				b.ReportMetric(float64(w.requests.Load())/float64(b.N), "requests/op")
			})
		}
	}
}
