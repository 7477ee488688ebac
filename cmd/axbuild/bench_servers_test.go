package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// BenchmarkLSP times the server from a message to the diagnostics or the verdict that answer it.
func BenchmarkLSP(b *testing.B) {
	eachSubject(b, func(b *testing.B, s subject) {
		const place = "\n    return "
		s.run(b, "//...")
		s.start().open(s.file)
		s.verify()
		step := 0
		insert := func(format string) (undo func()) {
			step++
			typed := fmt.Sprintf(format, step) + place
			s.edit(s.file, place, typed)
			return func() { s.edit(s.file, typed, place) }
		}
		typing := func(format string) func() time.Duration {
			return func() time.Duration {
				start := time.Now()
				defer insert(format)()
				return time.Since(start)
			}
		}
		s.aloneAndBeside(b, map[string]func() time.Duration{
			"body":   typing("\n    unused = %d"),
			"clause": typing("\n    #@ assert misspelt%d"),
			"syntax": typing("\n    (%d"),
			"save": func() time.Duration {
				defer insert("\n    unused = %d")()
				return timed(func() {
					for s.save(s.file); strings.Contains(s.lenses(s.file), ": verify"); {
						s.hears("workspace/codeLens/refresh")
					}
				})
			},
		})
	})
}

// BenchmarkMCP times a call after an edit to one body.
func BenchmarkMCP(b *testing.B) {
	eachSubject(b, func(b *testing.B, s subject) {
		s.run(b, "//...")
		transport := &mcp.CommandTransport{Command: s.command(*benchProgram, "mcp")}
		server, err := mcp.NewClient(&mcp.Implementation{Name: "benchmark"}, nil).Connect(b.Context(), transport, nil)
		s.must(err)
		defer func() { _ = server.Close() }()
		samples, function := map[string]func() time.Duration{}, map[string]any{"id": s.id()}
		for tool, arguments := range map[string]map[string]any{"check-function": function, "verify-function": function, "verify-changed": {}} {
			samples[tool] = func() time.Duration {
				s.change()
				return timed(func() {
					if result, err := server.CallTool(b.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments}); err != nil || result.IsError {
						b.Errorf("%s: %v %+v", tool, err, result)
					}
				})
			}
		}
		s.aloneAndBeside(b, samples)
	})
}
