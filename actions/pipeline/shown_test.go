package pipeline

import (
	"reflect"
	"testing"

	"axbuild/engine/source"
	"axbuild/engine/store"
)

// A finding that is borrowed from its file's must be the one that the function would have had alone.
func TestShownFunctionsFollowEdits(t *testing.T) {
	c := newCheckout(t, source.Memory{
		"low.py":  "#@ ensures result > n\ndef up(n: int) -> int:\n    return n + 1\n\n#@ ensures result == 0\ndef zero() -> int:\n    return 0\n",
		"high.py": "from low import up\n\n#@ ensures result > n\ndef twice(n: int) -> int:\n    return up(up(n))\n",
	})
	cache := store.Open(c.cache, store.Options{})
	defer cache.Close()
	session := Open(c.root, cache)
	defer session.Close()
	const twice = "high.py::twice"
	check := func(request Request, want ...string) {
		t.Helper()
		request.Everything, request.Shown = false, []string{twice}
		report, err := session.Build(t.Context(), request)
		must(t, err)
		var got []string
		for _, f := range report.Functions {
			got = append(got, f.ID+" "+string(f.Verdict))
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	passing, failing := []string{twice + " proved", "low.py::up proved"}, []string{twice + " conditional", "low.py::up refuted"}
	check(c.request(), passing...)
	check(c.request().Only(twice), passing...)
	c.edit("low.py", "n + 1", "n - 1")
	check(c.request().Only(twice), failing...)
	check(c.request(), failing...)
	c.edit("low.py", "n - 1", "n + 2")
	check(c.request().Only(twice), passing...)
}
