package trace

import (
	"bytes"
	"encoding/json"
	"testing"
)

func TestGoroutinesHaveTheirOwnLanes(t *testing.T) {
	Span(t.Context(), "not", "recorded")()
	ctx, profile := Start(t.Context())
	end := Span(ctx, "build", "all")
	for _, name := range []string{"f", "g"} {
		worker, done := Fork(ctx)
		Span(worker, "prove", name)()
		done()
	}
	end()
	var text bytes.Buffer
	var file struct{ TraceEvents []event }
	if err := profile.Write(&text); err != nil || json.Unmarshal(text.Bytes(), &file) != nil || len(file.TraceEvents) != 3 {
		t.Fatalf("wrote %s (%v)", &text, err)
	}
	f, g, all := file.TraceEvents[0], file.TraceEvents[1], file.TraceEvents[2]
	if f.Name != "prove f" || f.Lane != g.Lane || f.Lane == all.Lane || g.Start+g.Duration > all.Start+all.Duration {
		t.Errorf("wrote %s", &text)
	}
}
