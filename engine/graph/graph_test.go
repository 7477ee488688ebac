package graph

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"axbuild/engine/source"
	"axbuild/engine/store"
)

// A sheet is a spreadsheet with a file for each cell. A cell holds terms, and its
// value is their sum modulo 3. "b" stands for the value of cell b; "b?c" for that
// of c, if b's is not 0. The first letter of a cell's name gives its traits.
type sheet struct {
	*Graph
	kinds map[byte]*Kind[int]
	// clock is the value of the term "now", which makes its cell transient.
	clock int

	mu  sync.Mutex
	ran []string
}

func newSheet(s *store.Store) *sheet {
	sh := &sheet{Graph: New(s, "sheet")}
	sh.kinds = map[byte]*Kind[int]{
		'e': Define(sh.Graph, "eager", sh.compute),
		'u': Define(sh.Graph, "unstored", sh.compute, Unstored),
		'd': Define(sh.Graph, "demand", sh.compute, OnDemand),
	}
	return sh
}

func (sh *sheet) compute(c *Context, cell string) (int, error) {
	sh.mu.Lock()
	sh.ran = append(sh.ran, cell)
	sh.mu.Unlock()
	file, err := sh.Files.Get(c, cell)
	if err != nil {
		return 0, err
	}
	sum := 0
	for term := range strings.FieldsSeq(string(file.Data)) {
		value, err := sh.term(c, term)
		if err != nil {
			return 0, err
		}
		sum += value
	}
	return sum % 3, nil
}

func (sh *sheet) term(c *Context, term string) (int, error) {
	if test, then, ok := strings.Cut(term, "?"); ok {
		if value, err := sh.term(c, test); value == 0 {
			return 0, err
		}
		term = then
	}
	switch term {
	case "now":
		c.Transient()
		return sh.clock, nil
	case "fail":
		return 0, errors.New("failed")
	case "panic":
		panic("bug")
	}
	if kind := sh.kinds[term[0]]; kind != nil {
		values, err := kind.GetAll(c, strings.Split(term, "+"))
		sum := 0
		for _, value := range values {
			sum += value
		}
		return sum, err
	}
	return strconv.Atoi(term)
}

func (sh *sheet) get(ctx context.Context, src source.Source, cell string) (value int, err error) {
	sh.ran = nil
	err = sh.Run(ctx, src, Options{Jobs: 3}, func(c *Context) error {
		value, err = sh.term(c, cell)
		return err
	})
	slices.Sort(sh.ran)
	return value, err
}

func (sh *sheet) expect(t *testing.T, src source.Source, cell string, want int, wantRan string) {
	t.Helper()
	got, err := sh.get(t.Context(), src, cell)
	if ran := strings.Join(sh.ran, " "); err != nil || got != want || ran != wantRan {
		t.Fatalf("%s is %d (%v) after running %q; want %d after %q", cell, got, err, ran, want, wantRan)
	}
}

func openStore(t *testing.T, dir string) *store.Store {
	t.Helper()
	s := store.Open(dir, store.Options{Warn: func(message string) { t.Error(message) }})
	t.Cleanup(s.Close)
	return s
}

func TestOnlyWhatChangedRuns(t *testing.T) {
	sh := newSheet(openStore(t, t.TempDir()))
	files := source.Memory{"e1": "1", "e2": "e1", "u1": "1", "d1": "e2 u1", "d2": "e2"}
	sh.expect(t, files, "d1+d2", 3, "d1 d2 e1 e2 u1")
	sh.expect(t, files, "d1+d2", 3, "")
	files["e1"] = "4"
	sh.expect(t, files, "d1", 2, "e1")
	files["e1"] = "2"
	sh.expect(t, files, "d1", 0, "d1 e1 e2 u1")
	sh.expect(t, files, "d2", 2, "d2")
}

func TestADetachedGraphStartsFromTheStoreAndLeavesItAlone(t *testing.T) {
	s := openStore(t, t.TempDir())
	saved, edited := source.Memory{"e1": "e2 1", "e2": "2"}, source.Memory{"e1": "e2 5", "e2": "2"}
	newSheet(s).expect(t, saved, "e1", 0, "e1 e2")
	detached := newSheet(s)
	detached.Detach()
	detached.expect(t, edited, "e1", 1, "e1")
	detached.expect(t, edited, "e1", 1, "")
	newSheet(s).expect(t, saved, "e1", 0, "")
}

func TestTransientValuesAreNeverReused(t *testing.T) {
	sh := newSheet(openStore(t, t.TempDir()))
	files := source.Memory{"d1": "now", "d2": "d1", "d3": "d2"}
	sh.expect(t, files, "d3", 0, "d1 d2 d3")
	sh.expect(t, files, "d3", 0, "d1")
	sh.clock = 1
	sh.expect(t, files, "d3", 1, "d1 d2 d3")
}

func TestFaults(t *testing.T) {
	sh := newSheet(nil)
	for cell, want := range map[string]string{
		"e1": "cycle: eager: e1 → eager: e2 → eager: e1", "e3": "internal error: bug (in graph.(*sheet).term, graph_test.go:",
		"e4+e5": "cycle: ",
	} {
		files := source.Memory{"e1": "e2", "e2": "e1", "e3": "panic", "e4": "e5", "e5": "e4"}
		if _, err := sh.get(t.Context(), files, cell); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", cell, err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := sh.get(ctx, source.Memory{}, "e1"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gives %v", err)
	}
}

func TestDeepChain(t *testing.T) {
	sh, files := newSheet(openStore(t, t.TempDir())), source.Memory{}
	for i := range 5000 {
		files[fmt.Sprint("e", i+1)] = fmt.Sprint("e", i)
	}
	for want := range 2 {
		files["e0"] = strconv.Itoa(want)
		if got, err := sh.get(t.Context(), files, "e5000"); got != want || err != nil {
			t.Fatalf("got %d, %v", got, err)
		}
	}
}

func TestAFileThatChangesDuringARunIsReadOnce(t *testing.T) {
	root := t.TempDir()
	write := func(text string) {
		if err := os.WriteFile(filepath.Join(root, "u1"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("1")
	for source.Disk(root).Stamp("u1") == (source.Stamp{}) {
		time.Sleep(10 * time.Millisecond)
	}
	sh := newSheet(openStore(t, t.TempDir()))
	files := source.Overlay(source.Disk(root), map[string][]byte{"e1": []byte("u1")})
	sh.expect(t, files, "e1", 1, "e1 u1")
	var stored, reread int
	err := sh.Run(t.Context(), files, Options{}, func(c *Context) (err error) {
		write("2")
		stored, _ = sh.term(c, "e1")
		reread, err = sh.term(c, "u1")
		return err
	})
	if err != nil || stored != 2 || reread != 2 {
		t.Errorf("one run saw %d and %d (%v)", stored, reread, err)
	}
}

func TestAnotherCommitDuringARun(t *testing.T) {
	dir := t.TempDir()
	first, second := newSheet(openStore(t, dir)), newSheet(openStore(t, dir))
	mine, theirs := source.Memory{"e1": "1", "e2": "e1"}, source.Memory{"e1": "2", "e2": "e1"}
	first.expect(t, mine, "e2", 1, "e1 e2")
	calls := 0
	err := first.Run(t.Context(), mine, Options{}, func(c *Context) error {
		calls++
		if _, err := second.get(t.Context(), theirs, "e2"); err != nil {
			return err
		}
		theirs["e1"] += " 1"
		value, err := first.term(c, "e2")
		if err == nil && value != 1 {
			t.Errorf("saw %d, from the other process's files", value)
		}
		return err
	})
	if err != nil || calls < 2 {
		t.Errorf("%d calls, %v", calls, err)
	}
}

func TestUnneededNodesAreRemoved(t *testing.T) {
	s := openStore(t, t.TempDir())
	sh, files := newSheet(s), source.Memory{"d1": "e1", "e1": "e2", "e2": "1"}
	sh.expect(t, files, "d1", 1, "d1 e1 e2")
	files["d1"] = "2"
	sh.expect(t, files, "d1", 2, "d1")
	area := sh.area()
	s.View(func(r *store.Reader) {
		r.Scan(area, func(key string, value []byte) {
			if text := key + string(value); strings.Contains(text, " e1") || strings.Contains(text, " e2") {
				t.Errorf("%q is still stored", key)
			}
		})
	})
}

// randomCell writes a cell that reads only cells earlier in names, whose order changes with time.
func randomCell(rng *rand.Rand, names []string, i int) string {
	pick := func() string {
		if name := names[rng.IntN(i+1)]; name != names[i] && (name[0] != 'd' || names[i][0] == 'd') {
			return name
		}
		return strconv.Itoa(rng.IntN(3))
	}
	var terms []string
	for range rng.IntN(4) {
		a, b := pick(), pick()
		switch choice := rng.IntN(40); {
		case choice == 0:
			terms = append(terms, a+"?fail")
		case choice == 1:
			terms = append(terms, "now")
		case choice < 15:
			terms = append(terms, a+"?"+b)
		case a[0] == b[0] && a[0] > '9':
			terms = append(terms, a+"+"+b)
		default:
			terms = append(terms, a)
		}
	}
	return strings.Join(terms, " ")
}

func TestRandomHistoriesMatchCleanRuns(t *testing.T) {
	for seed := range uint64(4) {
		rng := rand.New(rand.NewPCG(seed, 0))
		sh, clean, files := newSheet(openStore(t, t.TempDir())), newSheet(nil), source.Memory{}
		var names []string
		for i := range 24 {
			names = append(names, fmt.Sprint("eeeudd"[i%6:][:1], i))
		}
		for step := range 150 {
			if seed%2 == 1 && step == 40 {
				sh.Detach()
			}
			edits := 1 + rng.IntN(3)
			if step%30 == 0 {
				rng.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
				edits = len(names)
			}
			for _, i := range rng.Perm(len(names))[:edits] {
				files[names[i]] = randomCell(rng, names, i)
			}
			sh.clock, clean.clock = step/2, step/2
			cells := slices.Clone(names)
			rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
			cells = cells[:1+rng.IntN(len(cells))]
			if got, want := sh.values(t, files, cells), clean.values(t, files, cells); got != want {
				t.Fatalf("seed %d, step %d:\n got %s\nwant %s\n%v", seed, step, got, want, files)
			}
		}
	}
}

func (sh *sheet) values(t *testing.T, files source.Source, cells []string) (text string) {
	t.Helper()
	err := sh.Run(t.Context(), files, Options{Jobs: 3}, func(c *Context) error {
		text = ""
		for _, cell := range cells {
			value, err := sh.term(c, cell)
			text += fmt.Sprintln(cell, value, err)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return text
}
