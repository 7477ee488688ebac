// Package trace records where a build's time goes, in Chrome's trace event format.
package trace

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"sync"
	"time"
)

// A Profile collects spans.
type Profile struct {
	start  time.Time
	mu     sync.Mutex
	events []event
	lanes  int
	idle   []int
}

type event struct {
	Name     string  `json:"name"`
	Category string  `json:"cat"`
	Phase    string  `json:"ph"`
	Start    float64 `json:"ts"`
	Duration float64 `json:"dur"`
	Process  int     `json:"pid"`
	Lane     int     `json:"tid"`
}

// A lane is a row of the chart. Spans in it nest, so each goroutine needs its own.
type lane struct {
	profile *Profile
	id      int
}

type laneKey struct{}

// Start returns a context under which spans are recorded in a new profile.
func Start(ctx context.Context) (context.Context, *Profile) {
	p := &Profile{start: time.Now()}
	return context.WithValue(ctx, laneKey{}, lane{p, 0}), p
}

// Span starts a span and returns what ends it. Without a profile it does nothing.
func Span(ctx context.Context, category, name string) (end func()) {
	l, ok := ctx.Value(laneKey{}).(lane)
	if !ok {
		return func() {}
	}
	p, start := l.profile, time.Now()
	return func() {
		e := event{category + " " + name, category, "X", micros(start.Sub(p.start)), micros(time.Since(start)), 1, l.id}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.events = append(p.events, e)
	}
}

// Fork returns the context for a new goroutine, and what it calls when it is done.
func Fork(ctx context.Context) (_ context.Context, done func()) {
	l, ok := ctx.Value(laneKey{}).(lane)
	if !ok {
		return ctx, func() {}
	}
	p := l.profile
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		l.id, p.idle = p.idle[last], p.idle[:last]
	} else {
		p.lanes++
		l.id = p.lanes
	}
	return context.WithValue(ctx, laneKey{}, l), func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle = append(p.idle, l.id)
	}
}

// Write writes the profile as JSON, for chrome://tracing or Perfetto.
func (p *Profile) Write(w io.Writer) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return json.NewEncoder(w).Encode(map[string]any{"traceEvents": append([]event{}, p.events...)})
}

// IsProfile reports whether Write wrote a text.
func IsProfile(text []byte) bool { return bytes.HasPrefix(text, []byte(`{"traceEvents":`)) }

func micros(d time.Duration) float64 {
	return float64(d) / float64(time.Microsecond)
}
