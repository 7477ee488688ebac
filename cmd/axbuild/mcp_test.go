package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestMCPWithTheTypeScriptSDK(t *testing.T) {
	python, err := findPython()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "node", "--test", "client.test.ts")
	command.Dir = "testdata/mcp"
	command.Env = append(command.Environ(), "AXBUILD_PYTHON="+python.Path)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v; `.ci/get-tools mcp` installs the SDK\n%s", err, output)
	}
}

var (
	mcpWorkspace = flag.String("mcp-workspace", "", "a workspace for BenchmarkMCP to edit, instead of 10,000 generated functions")
	mcpFile      = flag.String("mcp-file", "m500.py", "the file in it whose first function is edited")
)

// BenchmarkMCP times a verdict after an edit to one body, alone and while command-line builds run without pause.
func BenchmarkMCP(b *testing.B) {
	me, root, cache := user{b, b.TempDir()}, *mcpWorkspace, b.TempDir()
	if root == "" {
		root = generate(b, 1000)
	}
	me.build(root, cache)
	axbuild := func(args ...string) *exec.Cmd {
		command := exec.Command("axbuild", args...)
		command.Dir, command.Env = root, append(command.Environ(), "AXBUILD_CACHE_DIR="+cache)
		return command
	}
	server, err := mcp.NewClient(&mcp.Implementation{Name: "benchmark"}, nil).Connect(b.Context(), &mcp.CommandTransport{Command: axbuild("mcp")}, nil)
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = server.Close() }()
	id, edit := bodyEditor(b, filepath.Join(root, *mcpFile))
	for _, beside := range []string{"alone", "beside builds"} {
		for _, call := range []*mcp.CallToolParams{{Name: "verify-function", Arguments: map[string]any{"id": *mcpFile + "::" + id}}, {Name: "verify-changed"}} {
			b.Run(call.Name+"/"+beside, func(b *testing.B) {
				first := timeCall(b, server, call)
				if beside != "alone" {
					defer buildAgainAndAgain(b, func() *exec.Cmd { return axbuild("//...") })()
				}
				var times []float64
				for b.Loop() {
					edit()
					times = append(times, timeCall(b, server, call))
				}
				slices.Sort(times)
				b.ReportMetric(first, "first-ms")
				b.ReportMetric(times[len(times)/2], "median-ms")
				b.ReportMetric(times[len(times)-1], "worst-ms")
			})
		}
	}
}

// bodyEditor names a file's first function, and gives its body a new statement at each edit.
func bodyEditor(b *testing.B, path string) (name string, edit func()) {
	original, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	save := func(text []byte) { // in one step, so that a build never sees half a file
		if err := errors.Join(os.WriteFile(path+".new", text, 0o644), os.Rename(path+".new", path)); err != nil {
			b.Error(err)
		}
	}
	b.Cleanup(func() { save(original) })
	def, edits := regexp.MustCompile(`(?m)^def (\w+).*\n`).FindSubmatch(original), 0
	return string(def[1]), func() {
		edits++
		save(bytes.Replace(original, def[0], fmt.Appendf(nil, "%s    unused = %d\n", def[0], edits), 1))
	}
}

// timeCall gives the milliseconds that a call takes to say that all is proved.
func timeCall(b *testing.B, server *mcp.ClientSession, call *mcp.CallToolParams) float64 {
	start := time.Now()
	result, err := server.CallTool(b.Context(), call)
	took := time.Since(start)
	if err != nil {
		b.Fatal(err)
	}
	var document struct {
		Passes   bool
		Warnings []string
	}
	if text := result.Content[0].(*mcp.TextContent).Text; json.Unmarshal([]byte(text), &document) != nil || !document.Passes || document.Warnings != nil {
		b.Fatal(text)
	}
	return took.Seconds() * 1000
}

// buildAgainAndAgain fails the benchmark if a build fails or warns.
func buildAgainAndAgain(b *testing.B, build func() *exec.Cmd) (stop func()) {
	ctx, cancel := context.WithCancel(b.Context())
	var building sync.WaitGroup
	building.Go(func() {
		for ctx.Err() == nil {
			var stderr bytes.Buffer
			command := build()
			command.Stderr = &stderr
			if err := command.Run(); err != nil || stderr.Len() > 0 {
				b.Errorf("a build beside the server: %v\n%s", err, &stderr)
			}
		}
	})
	return func() {
		cancel()
		building.Wait()
	}
}
