package rules

import (
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"axbuild/engine/digest"
	"axbuild/engine/source"
	"axbuild/engine/store"
	"axbuild/rules/label"
	"axbuild/rules/tree"
)

// stamped vouches for what it holds, as a disk does, and counts its reads.
type stamped struct {
	source.Memory
	reads *atomic.Int32
}

func (s stamped) ReadFile(path string) ([]byte, error) {
	s.reads.Add(1)
	return s.Memory.ReadFile(path)
}

func (s stamped) ReadDir(path string) ([]source.Entry, error) {
	s.reads.Add(1)
	return s.Memory.ReadDir(path)
}

func (s stamped) Stamp(path string) source.Stamp {
	text, isFile := s.Memory[path]
	entries, _ := s.Memory.ReadDir(path)
	return source.Stamp(digest.OfParts(fmt.Sprint(isFile, entries), text))
}

func TestRememberedPlansEqualFreshOnes(t *testing.T) {
	const build = loadPython + "load('//:defs.star', 'N')\npy_library(name = 'l', srcs = glob(['**/*.py']))\npy_verify(name = 'v', deps = [':l'], budget = N)"
	versions := [][]string{
		{"a/x.py", ""}, {"a/b/y.py", ""}, {"c/z.py", ""}, {"c/pyvenv.cfg", ""}, {"c/pyproject.toml", ""},
		{"a/BUILD.star", build, "print('hello')"}, {"a/b/BUILD.star", build}, {"defs.star", "N = 1", "N = 2"},
		{".gitignore", "b/", "z.py"}, {"WORKSPACE.star", "", "workspace(exclude = ['c'])"},
	}
	selections := []Selection{{Patterns: []label.Pattern{label.Everything}}, {Paths: []Path{{Name: "a/x.py"}}}}
	cache := store.Open(t.TempDir(), store.Options{Warn: func(message string) { t.Error(message) }})
	defer cache.Close()
	src, random := stamped{source.Memory{}, new(atomic.Int32)}, rand.New(rand.NewPCG(1, 2))
	for step := range 300 {
		file := versions[random.IntN(len(versions))]
		if i := random.IntN(len(file)); i == 0 {
			delete(src.Memory, file[0])
		} else {
			src.Memory[file[0]] = file[i]
		}
		selection := selections[random.IntN(len(selections))]
		outcome := func(cache *store.Store) (string, error) {
			var messages []string
			plan, err := newLoader(cache, tree.Scope{}).Plan(t.Context(), src, selection, func(m string) { messages = append(messages, m) })
			return fmt.Sprintf("%+v %q %v", plan, messages, err), err
		}
		want, err := outcome(nil)
		if got, _ := outcome(cache); got != want {
			t.Fatalf("step %d, in %v:\n got %s\nwant %s", step, src.Memory, got, want)
		}
		src.reads.Store(0)
		if again, _ := outcome(cache); again != want || err == nil && src.reads.Load() > 0 {
			t.Fatalf("step %d: with no change it made %d reads, and gave %s", step, src.reads.Load(), again)
		}
	}
}
