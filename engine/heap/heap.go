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

// leastLive is what Go takes a smaller heap for.
const leastLive = 4 << 20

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
	debug.SetGCPercent(max(p.percent, int(100*p.room/max(live[0].Value.Uint64(), leastLive))-100))
}
