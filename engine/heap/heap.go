// Package heap fits Go's collector to builds, which are either over in
// milliseconds or hold a whole workspace's syntax trees.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
)

// The first collection comes at 4 MB times the first percentage, which is more
// than a build after an edit allocates. The second bounds a large build's peak.
const (
	firstPercent = 1000
	laterPercent = 60
)

// Tune is for the start of a process. It yields to $GOGC.
func Tune() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(firstPercent)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, laterPercent)
}
