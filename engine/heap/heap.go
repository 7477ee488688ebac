// Package heap fits Go's collector to builds, which are either over in
// milliseconds or hold a whole workspace's syntax trees.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// A policy says that a heap is not collected until it fills some room, and has grown by some percent.
type policy struct {
	room    uint64
	percent int
}

// A build's peak is what counts. A server keeps its memory, and its pauses show.
var (
	build  = policy{160 << 20, 30}
	server = policy{48 << 20, 100}

	current atomic.Pointer[policy]
)

const (
	// leastLive is what Go takes a smaller heap for.
	leastLive = 4 << 20
	// hugePercent is for a heap so large that marking it is a good part of a build's time.
	hugePercent = 70
)

// Tune is for the start of a process. It yields to $GOGC.
func Tune() {
	respectCap()
	if os.Getenv("GOGC") == "" {
		current.Store(&build)
		adjust(struct{}{})
	}
}

// Serve is for a process that has been tuned, and will stay for long.
func Serve() {
	if current.CompareAndSwap(&build, &server) {
		server.apply()
	}
}

// adjust runs again after each collection.
func adjust(struct{}) {
	current.Load().apply()
	runtime.AddCleanup(new(*byte), adjust, struct{}{})
}

func (p *policy) apply() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	size, percent := max(live[0].Value.Uint64(), leastLive), p.percent
	if size > 2*build.room {
		percent = max(percent, hugePercent)
	}
	debug.SetGCPercent(max(percent, int(100*p.room/size)-100))
}
