package memo

import (
	"context"
	"testing"

	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/source"
	"axbuild/engine/store"
)

type team struct {
	entries   map[digest.Digest]Entry
	published map[digest.Digest]Result
	trusted   string
}

func (t *team) Fetch(context.Context, string, []digest.Digest) map[digest.Digest]Entry {
	return t.entries
}

func (t *team) Publish(_ context.Context, _ string, results map[digest.Digest]Result) {
	t.published = results
}

func (t *team) Destination() string {
	return "team"
}

func (t *team) Trusts(signer string) bool {
	return signer == t.trusted
}

// A bench has one action, which answers with the bench's text.
type bench struct {
	*Table
	graph     *graph.Graph
	answers   *graph.Kind[string]
	text      string
	transient bool
	// last is nil if the graph had the answer.
	last *Result
}

var theKey = digest.OfParts("key")

func newBench(t *testing.T) *bench {
	t.Helper()
	s := store.Open(t.TempDir(), store.Options{})
	t.Cleanup(s.Close)
	b := &bench{graph: graph.New(s), text: "mine"}
	b.Table = New(b.graph, s)
	b.answers = graph.Define(b.graph, "answer", func(c *graph.Context, _ string) (string, error) {
		results, err := b.Resolve(c, "module", []digest.Digest{theKey}, func(*graph.Context, int) ([]byte, bool, error) {
			return []byte(b.text), b.transient, nil
		})
		b.last = &results[0]
		return string(results[0].Data), err
	}, graph.OnDemand)
	return b
}

func (b *bench) expect(t *testing.T, node, want string, origin Origin) {
	t.Helper()
	var got string
	b.last = nil
	err := b.graph.Run(t.Context(), source.Memory{}, graph.Options{}, func(c *graph.Context) (err error) {
		got, err = b.answers.Get(c, node)
		return err
	})
	if err != nil || got != want || b.last == nil || b.last.Origin != origin {
		t.Fatalf("got %q by %+v (%v), want %q from %v", got, b.last, err, want, origin)
	}
}

func TestOnlyLastingResultsAreKept(t *testing.T) {
	b, shared := newBench(t), &team{}
	b.Shared, b.transient = shared, true
	if b.expect(t, "a", "mine", Ran); len(shared.published) != 0 {
		t.Error("a transient result was published")
	}
	b.transient = false
	if b.expect(t, "a", "mine", Ran); len(shared.published) != 1 {
		t.Error("a lasting result was not published")
	}
	b.expect(t, "b", "mine", Local)
}

func TestANewDestinationGetsEarlierResults(t *testing.T) {
	b, shared := newBench(t), &team{}
	b.expect(t, "a", "mine", Ran)
	b.Shared = shared
	if b.expect(t, "a", "mine", Local); len(shared.published) != 1 {
		t.Error("nothing was published")
	}
}

func TestWithdrawnTrustReachesCopiesAndWhatWasDerived(t *testing.T) {
	b, shared := newBench(t), &team{entries: map[digest.Digest]Entry{theKey: {Data: []byte("theirs"), Signer: "ci"}}, trusted: "ci"}
	b.Shared = shared
	b.expect(t, "a", "theirs", Remote)
	b.expect(t, "b", "theirs", Local)
	shared.trusted = ""
	b.expect(t, "a", "mine", Ran)
	b.expect(t, "b", "mine", Local)
}

func TestUnsignedEntriesAreIgnored(t *testing.T) {
	b := newBench(t)
	b.Shared = &team{entries: map[digest.Digest]Entry{theKey: {Data: []byte("theirs")}}}
	b.expect(t, "a", "mine", Ran)
}

func TestAuditFindsAndMendsAWrongEntry(t *testing.T) {
	b := newBench(t)
	b.expect(t, "a", "mine", Ran)
	b.Audit, b.text = true, "right"
	if b.expect(t, "b", "right", Ran); !b.last.Wrong {
		t.Error("the wrong entry passed")
	}
	if b.expect(t, "c", "right", Ran); b.last.Wrong || !b.last.Audited {
		t.Error("the entry was not mended")
	}
}
