package remote

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"axbuild/engine/digest"
	"axbuild/engine/memo"
	"axbuild/engine/remote/endpoint"
	"axbuild/engine/remote/signing"
	"axbuild/engine/store"
)

// A shelf is a server that anyone can write to.
type shelf struct {
	latency time.Duration
	// stubborn keeps the first value under each name.
	stubborn bool

	mu     sync.Mutex
	values map[digest.Digest][]byte
	gets   int
}

func (s *shelf) Get(ctx context.Context, name digest.Digest) ([]byte, error) {
	select {
	case <-time.After(s.latency):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gets++
	return s.values[name], nil
}

func (s *shelf) Put(_ context.Context, name digest.Digest, value []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.stubborn || s.values[name] == nil {
		s.values[name] = value
	}
	return nil
}

func (*shelf) Close() {}

type fixture struct {
	*testing.T
	shelf
	mine, theirs *signing.Key
	expected     []string
	warnings     []string
}

func newFixture(t *testing.T) *fixture {
	mine, myErr := signing.Generate()
	theirs, theirErr := signing.Generate()
	if err := errors.Join(myErr, theirErr); err != nil {
		t.Fatal(err)
	}
	return &fixture{T: t, shelf: shelf{values: map[digest.Digest][]byte{}}, mine: mine, theirs: theirs}
}

// use serves one build, which trusts only my key.
func (f *fixture) use(key *signing.Key, build func(*Cache)) {
	server, err := endpoint.Parse("http://127.0.0.1:1")
	if err != nil {
		f.Fatal(err)
	}
	local := store.Open(f.TempDir(), store.Options{})
	defer local.Close()
	c := Open(f.Context(), Options{
		Server: server, Timeout: 5 * time.Second, Trusted: map[string]bool{f.mine.Signer(): true}, Key: key, Expected: f.expected,
		Local: local, Faults: &Faults{Warn: func(message string) { f.warnings = append(f.warnings, message) }},
	})
	defer c.Close()
	c.server = &f.shelf
	build(c)
}

var firstSlot = (&Cache{}).slotName("m.py", 0)

func keyOf(name string) digest.Digest { return digest.OfParts(name) }

func (f *fixture) publish(key *signing.Key, results map[string]string) {
	made := map[digest.Digest]memo.Result{}
	for name, data := range results {
		made[keyOf(name)] = memo.Result{Entry: memo.Entry{Data: []byte(data)}}
	}
	f.use(key, func(c *Cache) { c.Publish(f.Context(), "m.py", made) })
}

func (f *fixture) fetch(names ...string) (results map[string]string) {
	var keys []digest.Digest
	for _, name := range names {
		keys = append(keys, keyOf(name))
	}
	results = map[string]string{}
	f.use(nil, func(c *Cache) {
		for key, entry := range c.Fetch(f.Context(), "m.py", keys) {
			results[names[slices.Index(keys, key)]] = string(entry.Data)
		}
	})
	return results
}

func TestForgeriesAreIgnored(t *testing.T) {
	f := newFixture(t)
	name, proved := (&Cache{}).nameOf("m.py"), map[digest.Digest][]byte{keyOf("f"): []byte("proved")}
	other := map[digest.Digest][]byte{keyOf("g"): []byte("proved")}
	altered := func(p *part, change func(*part)) *part { change(p); return p }
	withBody := func(p *part) { p.body = newPart(f.theirs, name, proved).body }
	for forgery, c := range map[string]struct {
		part *part
		says string
	}{
		"unsigned":         {altered(newPart(f.mine, name, proved), func(p *part) { p.signature = nil }), "1 unsigned"},
		"no signer":        {altered(newPart(f.mine, name, proved), func(p *part) { p.signer = "" }), "1 unsigned"},
		"untrusted":        {newPart(f.theirs, name, proved), "--remote-trust " + f.theirs.Signer()},
		"in another name":  {altered(newPart(f.theirs, name, proved), func(p *part) { p.signer = f.mine.Signer() }), "1 wrongly signed"},
		"not a key":        {altered(newPart(f.mine, name, proved), func(p *part) { p.signer = "\x1b[2J" }), "1 wrongly signed"},
		"re-keyed":         {altered(newPart(f.mine, name, other), withBody), "1 wrongly signed"},
		"another result":   {altered(newPart(f.mine, name, map[digest.Digest][]byte{keyOf("f"): []byte("open")}), withBody), "1 wrongly signed"},
		"another module's": {newPart(f.mine, keyOf("elsewhere"), other), "1 signed for another module"},
	} {
		f.values[firstSlot], f.warnings = bundle{c.part}.encode(), nil
		if got := f.fetch("f"); len(got) > 0 || len(f.warnings) != 1 || !strings.Contains(f.warnings[0], c.says) {
			t.Errorf("%s: got %v, and the warnings %q", forgery, got, f.warnings)
		}
		f.warnings = nil
		f.publish(f.mine, map[string]string{"f": "true"})
		if got := f.fetch("f"); got["f"] != "true" || len(f.warnings) > 0 {
			t.Errorf("%s: after an upload, got %v, and the warnings %q", forgery, got, f.warnings)
		}
	}
}

func TestNoChangeToABundleGivesAnotherResult(t *testing.T) {
	f, want := newFixture(t), map[string]string{"f": "proved", "g": "open"}
	f.publish(f.mine, want)
	sound := f.values[firstSlot]
	for i := range sound {
		flipped := slices.Clone(sound)
		flipped[i] ^= 1 << (i % 8)
		for _, f.values[firstSlot] = range [][]byte{flipped, sound[:i]} {
			if got := f.fetch("f", "g"); len(got) > 0 {
				t.Fatalf("with byte %d spoilt, got %v", i, got)
			}
		}
	}
	if f.values[firstSlot] = sound; !maps.Equal(f.fetch("f", "g"), want) {
		t.Error("the sound bundle is ignored too")
	}
}

func TestUploadsAddToABundle(t *testing.T) {
	f := newFixture(t)
	f.publish(f.mine, map[string]string{"stable": "wrong", "v0": "ok"})
	f.publish(f.mine, map[string]string{"stable": "right", "v0": "ok"})
	for i := range 3 * spareParts {
		f.publish(f.theirs, map[string]string{"stable": "theirs", fmt.Sprint("v", i+1): "ok"})
	}
	if got := f.fetch("stable"); got["stable"] != "right" {
		t.Errorf("got %v", got)
	}
	if b, _ := decodeBundle(f.values[firstSlot]); len(b) > spareParts+4 {
		t.Errorf("the bundle has grown to %d parts", len(b))
	}
}

func TestAServerThatNeverReplacesAValue(t *testing.T) {
	f := newFixture(t)
	f.stubborn, f.values[firstSlot] = true, []byte("junk")
	for i := range 40 {
		version := fmt.Sprint("v", i)
		f.publish(f.mine, map[string]string{"stable": "ok", version: "ok"})
		f.gets = 0
		if got := f.fetch("stable", version); len(got) != 2 || f.gets > 12 {
			t.Fatalf("after %d uploads, %d requests gave %v", i+1, f.gets, got)
		}
	}
}

// wait returns how long a build waits for some of 1000 modules of 10 functions, by a fake clock.
func (f *fixture) wait(step int) time.Duration {
	for i := range 1000 {
		f.expected = append(f.expected, fmt.Sprintf("m%03d.py", i))
	}
	start := time.Now()
	f.use(nil, func(c *Cache) {
		for i := 0; i < len(f.expected); i += step {
			c.Fetch(f.Context(), f.expected[i], make([]digest.Digest, 10))
		}
	})
	return time.Since(start)
}

func TestReadingAhead(t *testing.T) {
	for name, c := range map[string]struct {
		latency, mostWait        time.Duration
		step, mostGets, warnings int
	}{
		"a fill hides the latency":    {40 * time.Millisecond, time.Second, 1, 1000, 0},
		"scattered edits cost little": {40 * time.Millisecond, time.Second, 100, 30, 0},
		"a slow server is left":       {4 * time.Second, 10 * time.Second, 1, 100, 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			f := newFixture(t)
			f.latency = c.latency
			if wait := f.wait(c.step); wait > c.mostWait || f.gets > c.mostGets || len(f.warnings) != c.warnings {
				t.Errorf("%s: waited %v for %d bundles, with the warnings %q", name, wait, f.gets, f.warnings)
			}
		})
	}
}

func TestSlowUploadsAreLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, start := newFixture(t), time.Now()
		f.latency = time.Hour
		f.publish(f.mine, map[string]string{"f": "proved"})
		if wait := time.Since(start); wait > 11*time.Second || len(f.warnings) != 1 {
			t.Errorf("waited %v, with the warnings %q", wait, f.warnings)
		}
	})
}
