package heap

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func goal() uint64 {
	samples := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}

func TestTheGoalFollowsWhatIsLive(t *testing.T) {
	t.Setenv("GOGC", "")
	if Tune(); goal() < build.room*9/10 || goal() > build.room*3/2 {
		t.Errorf("a build is first collected at %d", goal())
	}
	if Serve(); goal() > server.room*3/2 {
		t.Errorf("a server is first collected at %d", goal())
	}
	live := make([]byte, 2*server.room)
	for runtime.GC(); goal() > 3*uint64(len(live)); {
		time.Sleep(time.Millisecond)
	}
	runtime.KeepAlive(live)
}
