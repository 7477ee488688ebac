package heap

/*
#include <stdlib.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>

// Each thread's arena reserves 64 MiB of addresses, which under `ulimit -v` would leave Go none. This runs before any thread.
__attribute__((constructor)) static void share_one_arena(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
}
#endif
*/
import "C"

import (
	"math"
	"os"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// reserved is about the address space that Go's runtime, the threads and the program take before any heap.
const reserved = 800 << 20

// respectCap has the collector work harder as the process nears a `ulimit` on its memory. It yields to $GOMEMLIMIT.
func respectCap() {
	room := uint64(math.MaxInt64)
	for resource, taken := range map[int]uint64{unix.RLIMIT_DATA: 0, unix.RLIMIT_AS: reserved} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil && limit.Cur > taken {
			room = min(room, limit.Cur-taken)
		}
	}
	if room < 1<<50 && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(room / 2)) // the rest is for C, and for what the collector cannot give back
	}
}
