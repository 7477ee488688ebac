package pipeline

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"axbuild/engine/graph"
	"axbuild/engine/store"
)

var (
	historySteps = flag.Int("steps", 60, "the number of edits in the random history")
	historySeed  = flag.Uint64("seed", 1, "the seed of the random history")
)

// templates are the files of a workspace. Each {a|b} is a choice that an edit may change.
// The first alternatives all prove; ~ stands for a line break.
var templates = map[string]string{
	"lib/__init__.py": `from .{core|core|other} import step~`,
	"lib/core.py": `{|# A comment.~|~~}LIMIT = {5|6|7|0}
def helper(x: int) -> int:
    return x + {1|2|3|0}
{#@ requires x >= 0|#@ requires x >= 0|#@ requires x >= 1}
{#@ ensures result > x|#@ ensures result > x|#@ ensures result >= x|}
def step(x: int) -> int:
    return helper(x) + {0|1|2} * LIMIT
#@ ensures result >= 0
def size(x: int) -> int:
    return abs(x)
{|||def abs(x: int) -> int:~    return x~}`,
	"lib/other.py": `{|import lib.core~|import lib.core~lib.core.LIMIT = -1~}#@ ensures result > x
def step(x: int) -> int:
    return x + {1|2|0}
{|||||def broken(:~}`,
	"lib/shape.py": `class Shape:
    {#@ ensures result >= 0|#@ ensures result >= 1|}
    def area(self) -> int:
        return {1|2|3}
#@ ensures result >= 0
def measure(shape: Shape) -> int:
    return shape.area()
`,
	"app/square.py": `from lib.shape import Shape
class Square{(Shape)|(Shape)|}:
    def {area|area|side}(self) -> int:
        return {4|9|-1}
`,
	"app/main.py": `from {lib|lib.core|lib.other} import step
from clock import now
#@ requires x >= 0
#@ ensures result {>|>|>=} x
def twice(x: int) -> int:
    return step(step(x)) + now() * {1|2|0}
#@ requires n >= 0
#@ ensures result >= 0
def down(n: int) -> int:
    return {0|1} if n == 0 else {up(n - 1)|down(n - 1)|twice(n)}
#@ requires n >= 0
#@ ensures result >= {0|0|1}
def up(n: int) -> int:
    return {1|2} if n == 0 else down(n - 1)
`,
	"clock.pyi": `#@ ensures result >= {0|1|-1}~def now() -> int: ...~`,
	"clock.py":  `{#@ ensures result >= 0~|}def now() -> int:~    return {0|1|-1}~`,
}

// A history edits a checkout at random.
type history struct {
	*checkout
	rng *rand.Rand
	// choices has those of each file that exists, by position in its template.
	choices map[string]map[int]int
	budgets map[string]int64
	// keys has what each function's proof depended on at the last step.
	keys map[string]string
}

func (h *history) render(file string) string {
	var text strings.Builder
	for i, piece := range strings.Split(strings.ReplaceAll(templates[file], "}", "{"), "{") {
		alternatives := strings.Split(piece, "|")
		text.WriteString(alternatives[h.choices[file][i]%len(alternatives)])
	}
	return strings.ReplaceAll(text.String(), "~", "\n")
}

func (h *history) pick(files map[string]map[int]int) string {
	return slices.Sorted(maps.Keys(files))[h.rng.IntN(len(files))]
}

// rewrite changes a choice and puts the old modification time back. Many such edits keep the size too.
func (h *history) rewrite() {
	file := h.pick(h.choices)
	path := filepath.Join(h.root, file)
	before, err := os.Stat(path)
	must(h.t, err)
	h.choices[file][2*h.rng.IntN(strings.Count(templates[file], "{"))+1] = h.rng.IntN(60)
	h.write(file, h.render(file))
	must(h.t, os.Chtimes(path, before.ModTime(), before.ModTime()))
}

func (h *history) mutate() {
	file := slices.Sorted(maps.Keys(templates))[h.rng.IntN(len(templates))]
	switch choice := h.rng.IntN(12); {
	case h.choices[file] == nil:
		h.choices[file] = map[int]int{}
		h.write(file, h.render(file))
	case choice == 4 && h.choices[file] != nil && len(h.choices) > len(templates)-2:
		delete(h.choices, file)
		h.remove(file)
	case choice == 5:
		h.budgets["//"+filepath.Dir(file)] = h.rng.Int64N(3) * 500_000
	default:
		h.rewrite()
	}
}

// disturb edits a file during a build, which must give the verdicts of the files before the edit or after it.
func (h *history) disturb(clean *Session) {
	h.mutate()
	before, _ := h.truth(clean)
	var report *Report
	h.use(func(s *Session) {
		request, calls := h.request(), h.rng.IntN(3)
		request.Progress = func(Progress) {
			if calls--; calls == -1 {
				h.rewrite()
			}
		}
		var err error
		report, err = s.Build(h.t.Context(), request)
		must(h.t, err)
	})
	after, keys := h.truth(clean)
	if !sameResults(report, before) && !sameResults(report, after) {
		h.t.Fatalf("a disturbed build gave %s, between %s and %s", verdicts(report), verdicts(before), verdicts(after))
	}
	h.build()
	h.keys = keys
}

// truth builds with no stored graph, and runs every proof and replay.
func (h *history) truth(clean *Session) (*Report, map[string]string) {
	report, err := clean.Build(h.t.Context(), h.request())
	if must(h.t, err); len(report.Faults)+len(clean.call.audit.Wrong) > 0 {
		h.t.Fatalf("faults: %v; outcomes that did not repeat: %v", report.Faults, clean.call.audit.Wrong)
	}
	keys := map[string]string{}
	must(h.t, clean.run(h.t.Context(), h.request(), looking, func(c *graph.Context) error {
		for _, f := range report.Functions {
			entry, err := clean.entry(c, f.ID)
			if err != nil {
				return err
			}
			keys[f.ID] = fmt.Sprint(entry.Digest, h.budgets["//"+filepath.Dir(fileOf(f.ID))])
		}
		return nil
	}))
	return report, keys
}

func sameResults(a, b *Report) bool {
	return reflect.DeepEqual(a.Errors, b.Errors) && slices.Equal(a.Axioms, b.Axioms) &&
		slices.EqualFunc(a.Functions, b.Functions, func(f, g Function) bool {
			f.Origin = g.Origin
			return fmt.Sprint(f) == fmt.Sprint(g)
		})
}

// check compares what was foretold and then built with the truth.
func (h *history) check(clean *Session, last *Report) (*Report, error) {
	impact, foretold := h.impacted(Comparison{}), map[string]Effect{}
	for _, f := range impact.Functions {
		foretold[f.ID] = f.Effect
	}
	if h.rng.IntN(4) == 0 {
		h.build("app")
	}
	report := h.build()
	truth, keys := h.truth(clean)
	if !sameResults(report, truth) {
		return nil, fmt.Errorf("the build gave\n%+v\nbut a clean one\n%+v", report, truth)
	}
	for _, f := range report.Functions {
		i := slices.IndexFunc(last.Functions, func(g Function) bool { return g.ID == f.ID })
		changed := keys[f.ID] != h.keys[f.ID]
		if changed != (foretold[f.ID] == Reprove) || f.Origin == Ran && !changed ||
			i >= 0 && last.Functions[i].Verdict != f.Verdict && foretold[f.ID] == "" {
			return nil, fmt.Errorf("%s (%s, %s; key changed: %v) was foretold wrongly in\n%s", f.ID, f.Verdict, f.Origin, changed, effects(impact))
		}
		delete(foretold, f.ID)
	}
	for id := range h.keys {
		foretold[id] = cmp.Or(foretold[id], map[bool]Effect{true: "nothing"}[keys[id] == ""])
	}
	maps.DeleteFunc(foretold, func(id string, e Effect) bool { return e == "" || e == Removed && h.keys[id] != "" })
	if h.keys = keys; len(foretold) > 0 {
		return nil, fmt.Errorf("of the functions not built, these were foretold wrongly: %v", foretold)
	}
	return report, nil
}

func TestRandomHistoriesMatchCleanBuilds(t *testing.T) {
	h := &history{
		checkout: newCheckout(t, nil), rng: rand.New(rand.NewPCG(*historySeed, 0)),
		choices: map[string]map[int]int{}, budgets: map[string]int64{},
	}
	h.adjust = func(r *Request) {
		for i, target := range r.Targets {
			r.Targets[i].Budget = h.budgets[target.Label]
		}
	}
	for file := range templates {
		h.choices[file] = map[int]int{}
		h.write(file, h.render(file))
	}
	cache := store.Open(t.TempDir(), store.Options{})
	defer cache.Close()
	clean := open(h.root, cache, nil, "")
	defer clean.Close()
	clean.table.Audit = true

	report, seen := &Report{}, map[string]int{}
	for step := range *historySteps {
		if step%10 == 9 {
			h.disturb(clean)
			report = &Report{}
		}
		for range 1 + h.rng.IntN(2) {
			h.mutate()
		}
		var err error
		if report, err = h.check(clean, report); err != nil {
			t.Fatalf("step %d: %v", step, err)
		}
		for verdict, count := range report.Verdicts {
			seen[string(verdict)] += count
		}
	}
	if t.Log(seen); seen["proved"] == 0 || seen["conditional"] == 0 || seen["refuted"] == 0 {
		t.Error("the history is too tame")
	}
}
