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

const (
	// A heap is not collected until it is this large. A server keeps its memory, so it gets less.
	buildRoom  = 160 << 20
	serverRoom = 48 << 20
	// leastPercent is how far a larger heap grows between collections. It bounds a large build's peak.
	leastPercent = 30
	// leastLive is what Go takes a smaller heap for.
	leastLive = 4 << 20
)

var room atomic.Uint64

// Tune is for the start of a process. It yields to $GOGC.
func Tune() {
	respectCap()
	if os.Getenv("GOGC") == "" {
		room.Store(buildRoom)
		adjust(struct{}{})
	}
}

// Serve is for a process that has been tuned, and will stay for long.
func Serve() {
	if room.CompareAndSwap(buildRoom, serverRoom) {
		setPercent()
	}
}

// adjust runs again after each collection.
func adjust(struct{}) {
	setPercent()
	runtime.AddCleanup(new(*byte), adjust, struct{}{})
}

func setPercent() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percentFor(live[0].Value.Uint64(), room.Load()))
}

func percentFor(live, room uint64) int {
	return max(leastPercent, int(100*room/max(live, leastLive))-100)
}
