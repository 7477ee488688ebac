package heap

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func percent() uint64 {
	samples := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}

func TestTheFirstCollectionTightensTheRest(t *testing.T) {
	t.Setenv("GOGC", "")
	if Tune(); percent() != firstPercent {
		t.Errorf("the percentage starts at %d", percent())
	}
	for runtime.GC(); percent() != laterPercent; {
		time.Sleep(time.Millisecond)
	}
}
