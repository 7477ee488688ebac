package link_test

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"axbuild/actions/link"
	"axbuild/engine/graph"
	"axbuild/engine/source"
	"axbuild/engine/store"
	pure "axbuild/toolchains/python/link"
)

// A project is linked again and again on one store, each time by a new graph.
type project struct {
	t     *testing.T
	store *store.Store
	files source.Memory
	units map[string]pure.Entry
	mutex sync.Mutex
	ran   []string
}

// watch makes a step log its runs until the test ends.
func watch[V any](p *project, step *pure.Step[V]) {
	run := step.Run
	p.t.Cleanup(func() { step.Run = run })
	step.Run = func(w pure.Workspace, key string) *V {
		p.mutex.Lock()
		p.ran = append(p.ran, step.Name+"("+key+")")
		p.mutex.Unlock()
		return run(w, key)
	}
}

func newProject(t *testing.T) *project {
	p := &project{t: t, store: store.Open(t.TempDir(), store.Options{}), files: source.Memory{
		"tax.py":   "RATE = 20\n\n#@ ensures result >= 0\ndef vat(n: int) -> int:\n    return abs(n) * RATE\n",
		"bill.py":  "from tax import vat\n\n#@ ensures result >= 0\ndef total(n: int) -> int:\n    return vat(n)\n",
		"shop.py":  "import bill\n\n#@ ensures result >= 0\ndef sell(n: int) -> int:\n    return bill.total(n)\n",
		"shape.py": "class Shape:\n    def area(self) -> int:\n        return 0\n\nclass Dot(Shape):\n    pass\n\ndef a(s: Shape): s.area()\ndef b(d: Dot): d.area()\n",
	}}
	watch(p, &pure.DefinitionsStep)
	watch(p, &pure.ChangesStep)
	watch(p, &pure.HierarchyStep)
	watch(p, &pure.FlowStep)
	watch(p, &pure.LinkedStep)
	p.build()
	return p
}

// build links every file, and gives the steps that ran and the parts of units that changed.
func (p *project) build() (ran, changed string) {
	p.t.Helper()
	var workspace link.Workspace
	for _, path := range slices.Sorted(maps.Keys(p.files)) {
		if strings.HasPrefix(path, "test_") {
			workspace.Tests = append(workspace.Tests, path)
		} else {
			workspace.Sources = append(workspace.Sources, path)
		}
	}
	workspace.ImportRoots = []string{""}
	g := graph.New(p.store, "test")
	action := link.New(g, graph.Define(g, "workspace", func(*graph.Context, string) (link.Workspace, error) { return workspace, nil }, graph.Input))
	reader := graph.Define(g, "reader", func(c *graph.Context, path string) (int, error) {
		entries, err := action.Functions(c, path)
		return len(entries), err
	})
	units := map[string]pure.Entry{}
	p.ran = nil
	err := g.Run(p.t.Context(), p.files, graph.Options{}, func(c *graph.Context) error {
		if _, err := reader.GetAll(c, slices.Collect(maps.Keys(p.files))); err != nil {
			return err
		}
		// What has run so far is what the edit made stale. Units are not stored, so asking for them runs more.
		ran = strings.Join(slices.Compact(slices.Sorted(slices.Values(p.ran))), " ")
		for path := range p.files {
			entries, err := action.Functions(c, path)
			if err != nil {
				return err
			}
			for _, entry := range entries {
				units[entry.ID] = entry
			}
		}
		return nil
	})
	if err != nil {
		p.t.Fatal(err)
	}
	p.matchCleanLink(workspace.Sources, units)
	changed = differences(p.units, units)
	p.units = units
	return ran, changed
}

func (p *project) matchCleanLink(sources []string, units map[string]pure.Entry) {
	texts := map[string]string{}
	for _, path := range sources {
		texts[path] = p.files[path]
	}
	clean := pure.NewMemory(texts)
	for _, path := range sources {
		for _, entry := range clean.Functions(path) {
			if units[entry.ID].Digest != entry.Digest {
				p.t.Errorf("%s is stale", entry.ID)
			}
		}
	}
}

func differences(before, after map[string]pure.Entry) string {
	var lines []string
	for _, id := range slices.Sorted(maps.Keys(after)) {
		old, current := before[id], after[id]
		if old.Digest == current.Digest {
			continue
		}
		var names []string
		for _, part := range current.Parts() {
			if old.ID != "" && !slices.Contains(old.Parts(), part) {
				names = append(names, part.Name())
			}
		}
		lines = append(lines, id+" ["+strings.Join(names, ", ")+"]")
	}
	return strings.Join(lines, "; ")
}

func TestAnEditRerunsOnlyWhatItReaches(t *testing.T) {
	for _, edit := range []struct{ name, file, old, new, ran, changed string }{
		{"layout", "tax.py", "RATE = 20", "# per cent\nRATE = 2_0", "", ""},
		{"body", "tax.py", "abs(n) * RATE", "RATE * abs(n) + 1", "definitions(tax.py) linked(tax.py)", "tax.py::vat [body]"},
		{
			"contract", "tax.py", "result >= 0", "result >= 1",
			"definitions(bill.py) definitions(tax.py) linked(bill.py) linked(tax.py)",
			"bill.py::total [tax.py::vat: postcondition]; tax.py::vat [postcondition]",
		},
		{"constant", "tax.py", "20", "21", "definitions(bill.py) definitions(tax.py) linked(tax.py)", "tax.py::vat [tax.py::RATE: value]"},
		{
			"recursion", "bill.py", "vat(n)\n", "vat(n) + total(n)\n",
			"definitions(bill.py) definitions(shop.py) flow() linked(bill.py) linked(shop.py)",
			"bill.py::total [call cycle, body]; shop.py::sell [bill.py::total: call cycle]",
		},
		{
			"rebinding", "shop.py", "import bill", "import bill, tax\ntax.RATE = 0",
			"changes() definitions(bill.py) definitions(shop.py) definitions(tax.py) hierarchy() linked(tax.py)",
			"tax.py::vat [tax.py::RATE: type]",
		},
		{
			"subclass", "ring.py", "", "from shape import Shape\nclass Ring(Shape): pass\n",
			"changes() definitions(ring.py) definitions(shape.py) flow() hierarchy() linked(ring.py) linked(shape.py)",
			"shape.py::Shape.area [ring.py::Ring: class, shape.py::Shape: subclasses]; shape.py::a [ring.py::Ring: class, shape.py::Shape: subclasses]",
		},
		{
			"test file", "test_tax.py", "", "import tax\ndef test_zero():\n    tax.RATE = 0\n",
			"changes() definitions(bill.py) definitions(shape.py) definitions(shop.py) definitions(tax.py) definitions(test_tax.py) " +
				"flow() hierarchy() linked(test_tax.py)",
			"test_tax.py::test_zero []",
		},
	} {
		t.Run(edit.name, func(t *testing.T) {
			p := newProject(t)
			p.files[edit.file] = strings.Replace(p.files[edit.file], edit.old, edit.new, 1)
			if ran, changed := p.build(); ran != edit.ran || changed != edit.changed {
				t.Errorf("ran %q\nchanged %q", ran, changed)
			}
		})
	}
}

func TestAReplayUnitFollowsOpaqueBodies(t *testing.T) {
	files := newProject(t).files
	replay := func() (entry *pure.Entry) {
		g := graph.New(nil, "test")
		action := link.New(g, graph.Define(g, "workspace", func(*graph.Context, string) (link.Workspace, error) {
			return link.Workspace{Sources: slices.Sorted(maps.Keys(files)), ImportRoots: []string{"."}}, nil
		}, graph.Input))
		if err := g.Run(t.Context(), files, graph.Options{}, func(c *graph.Context) (err error) {
			entry, err = action.Replay(c, "shop.py::sell")
			return err
		}); err != nil {
			t.Fatal(err)
		}
		return entry
	}
	before := replay()
	files["tax.py"] = strings.Replace(files["tax.py"], "abs(n)", "n", 1)
	if after := replay(); after.Digest == before.Digest || after.Unit().Functions["tax.py::vat"].Body == nil {
		t.Error("the replay unit lacks the body of a callee's callee")
	}
	files["shop.py"] = ""
	if replay() != nil {
		t.Error("a deleted function has a replay unit")
	}
}
