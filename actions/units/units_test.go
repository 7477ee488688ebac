package units

import (
	"testing"

	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/memo"
	"axbuild/engine/source"
	"axbuild/engine/store"
	"axbuild/toolchains/python/link"
)

func TestResultIsKeyedByTheUnitsDigest(t *testing.T) {
	const header = "def f(x: int) -> int:\n '''axiomander:\n units:\n  x: [m]\n  result: [m]\n '''\n return "
	entry := func(value string) *link.Entry {
		return &link.NewMemory(map[string]string{"m.py": header + value}).Functions("m.py")[0]
	}
	wrong, right := entry("x * x"), entry("x")
	cache := store.Open(t.TempDir(), store.Options{})
	t.Cleanup(cache.Close)
	g := graph.New(cache)
	table := memo.New(g, cache)
	steps := []struct {
		entry    *link.Entry
		digest   digest.Digest
		failures int
	}{
		{wrong, wrong.Digest, 1},
		{right, right.Digest, 0},
		{right, wrong.Digest, 1}, // only the cache can give this answer
	}
	kind := graph.Define(g, "test", func(c *graph.Context, _ string) (bool, error) {
		for i, step := range steps {
			failures, err := Check(c, table, step.entry.Unit(), step.digest)
			if err != nil || len(failures) != step.failures {
				t.Errorf("step %d: %v, %v", i, failures, err)
			}
		}
		return true, nil
	}, graph.OnDemand)
	err := g.Run(t.Context(), source.Memory{}, graph.Options{}, func(c *graph.Context) error {
		_, err := kind.Get(c, "")
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
