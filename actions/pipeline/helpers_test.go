package pipeline

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"axbuild/engine/source"
	"axbuild/engine/store"
)

// A checkout is a workspace on disk with a target for each folder.
type checkout struct {
	t           testing.TB
	root, cache string
	// adjust, if set, changes each request.
	adjust func(*Request)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newCheckout(t testing.TB, files source.Memory) *checkout {
	t.Helper()
	c := &checkout{t: t, root: t.TempDir(), cache: t.TempDir()}
	for name, text := range files {
		c.write(name, text)
	}
	return c
}

func (c *checkout) write(name, text string) {
	c.t.Helper()
	name = filepath.Join(c.root, name)
	must(c.t, os.MkdirAll(filepath.Dir(name), 0o700))
	must(c.t, os.WriteFile(name, []byte(text), 0o600))
}

func (c *checkout) edit(name, old, replacement string) {
	c.t.Helper()
	data, err := os.ReadFile(filepath.Join(c.root, name))
	if must(c.t, err); !strings.Contains(string(data), old) {
		c.t.Fatalf("%s does not have %q", name, old)
	}
	c.write(name, strings.Replace(string(data), old, replacement, 1))
}

func (c *checkout) remove(name string) {
	c.t.Helper()
	must(c.t, os.Remove(filepath.Join(c.root, name)))
}

// requestFor wants the named folders, or all of them if there are none.
func requestFor(files []string, folders ...string) Request {
	request := Request{Sources: files, ImportRoots: []string{"."}, Everything: true}
	for _, file := range files {
		folder := path.Dir(file)
		i := slices.IndexFunc(request.Targets, func(t Target) bool { return t.Label == "//"+folder })
		if i < 0 {
			i = len(request.Targets)
			request.Targets = append(request.Targets, Target{Label: "//" + folder, Wanted: folders == nil || slices.Contains(folders, folder)})
		}
		request.Targets[i].Files = append(request.Targets[i].Files, file)
	}
	return request
}

func (c *checkout) request(folders ...string) Request {
	c.t.Helper()
	var files []string
	must(c.t, fs.WalkDir(os.DirFS(c.root), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasPrefix(path.Ext(name), ".py") {
			files = append(files, name)
		}
		return err
	}))
	request := requestFor(files, folders...)
	if c.adjust != nil {
		c.adjust(&request)
	}
	return request
}

// use does what one process would.
func (c *checkout) use(work func(*Session)) {
	cache := store.Open(c.cache, store.Options{Warn: func(message string) { c.t.Error(message) }})
	defer cache.Close()
	s := Open(c.root, cache)
	defer s.Close()
	work(s)
}

func (c *checkout) build(folders ...string) (report *Report) {
	c.t.Helper()
	var err error
	c.use(func(s *Session) { report, err = s.Build(c.t.Context(), c.request(folders...)) })
	must(c.t, err)
	return report
}

func (c *checkout) impacted(against Comparison, folders ...string) (impact *Impact) {
	c.t.Helper()
	var err error
	c.use(func(s *Session) { impact, err = s.Impacted(c.t.Context(), c.request(folders...), against) })
	must(c.t, err)
	return impact
}

func name(id string) string {
	return id[strings.LastIndex(id, ":")+1:]
}

// verdicts reads like "f proved, g refuted*", where a star marks a proof that ran.
func verdicts(report *Report) string {
	var items []string
	for _, f := range report.Functions {
		items = append(items, name(f.ID)+" "+string(f.Verdict)+map[Origin]string{Ran: "*"}[f.Origin])
	}
	return strings.Join(items, ", ")
}

func effects(impact *Impact) string {
	var lines []string
	for _, f := range impact.Functions {
		lines = append(lines, fmt.Sprint(f.Effect, " ", strings.Join(f.Because, "; ")))
	}
	return strings.Join(lines, "\n")
}

func expect(t *testing.T, got any, want ...string) {
	t.Helper()
	if text := fmt.Sprint(got); text != strings.Join(want, "\n") {
		t.Errorf("got\n%s\nwant\n%s", text, strings.Join(want, "\n"))
	}
}

// shop has the chain bill → gross → vat, and bill also calls the stub fee.
func shop() source.Memory {
	return source.Memory{
		"tax/vat.py": `RATE = 5

#@ requires net >= 0
#@ ensures result >= 0
def vat(net: int) -> int:
    return net // RATE

#@ requires net >= 0
#@ ensures result >= net
def gross(net: int) -> int:
    return net + vat(net)

#@ ensures result == 0
def unused() -> int:
    return 0
`,
		"shop/bill.py": `from bank import fee
from tax.vat import gross

#@ requires net >= 0
#@ ensures result >= net
def bill(net: int) -> int:
    return gross(net) + fee()
`,
		"bank.pyi": "#@ ensures result >= 0\ndef fee() -> int: ...\n",
	}
}
