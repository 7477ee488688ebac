package source

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, root string, files Memory) {
	t.Helper()
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o600))
	}
}

func git(t *testing.T, folder string, arguments ...string) {
	t.Helper()
	command := repository{t.Context(), folder}.command(append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com"}, arguments...)...)
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", arguments, err, output)
	}
}

func commit(t *testing.T, root string, files Memory) {
	t.Helper()
	write(t, root, files)
	git(t, root, "add", ".")
	git(t, root, "commit", "-m", "change")
}

func newRepository(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	git(t, root, "init", "-b", "main")
	return root
}

func openGit(t *testing.T, folder, revision string) *Git {
	t.Helper()
	g, err := OpenGit(t.Context(), folder, revision)
	must(t, err)
	t.Cleanup(g.Close)
	return g
}

func read(t *testing.T, s Source, path string) string {
	t.Helper()
	data, err := s.ReadFile(path)
	must(t, err)
	return string(data)
}

func TestAllSourcesAgree(t *testing.T) {
	files := Memory{"a.py": "a", "pkg/é b.py": "b\r\n", "pkg/deep/c.py": "", "pkg.py": "d"}
	top := newRepository(t)
	root := filepath.Join(top, "sub")
	write(t, root, files)
	commit(t, top, Memory{"outside.py": ""})
	for name, s := range map[string]Source{
		"memory": files, "disk": Disk(root), "git": openGit(t, root, "HEAD"),
		"overlay": Overlay(Memory{"a.py": "old", "pkg/é b.py": "b\r\n", "pkg.py": "d"}, map[string][]byte{"a.py": []byte("a"), "pkg/deep/c.py": nil}),
	} {
		for path, want := range files {
			if got := read(t, s, path); got != want {
				t.Errorf("%s: %s holds %q, want %q", name, path, got, want)
			}
		}
		for path, want := range map[string][]Entry{
			".":   {{Name: "a.py"}, {Name: "pkg", Dir: true}, {Name: "pkg.py"}},
			"pkg": {{Name: "deep", Dir: true}, {Name: "é b.py"}},
		} {
			if got, err := s.ReadDir(path); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: %s lists %v (%v), want %v", name, path, got, err, want)
			}
		}
		for _, path := range []string{"none.py", "pkg", "a.py/x"} {
			if _, err := s.ReadFile(path); !IsAbsent(err) {
				t.Errorf("%s: reading %s gives %v", name, path, err)
			}
		}
		if _, err := s.ReadDir("a.py"); !IsAbsent(err) {
			t.Errorf("%s: listing a file gives %v", name, err)
		}
	}
}

func settledStamp(path string) Stamp {
	for {
		if stamp := StampOf(path); stamp != (Stamp{}) {
			return stamp
		}
		time.Sleep(fineTick / 5)
	}
}

func TestStampSeesAnEditThatKeepsSizeAndTime(t *testing.T) {
	root := t.TempDir()
	path := filepath.Join(root, "a.py")
	write(t, root, Memory{"a.py": "one"})
	info, err := os.Stat(path)
	must(t, err)
	before := settledStamp(path)
	if StampOf(path) != before {
		t.Error("the stamp of an unchanged file changed")
	}
	start := time.Now()
	write(t, root, Memory{"a.py": "two"})
	must(t, os.Chtimes(path, info.ModTime(), info.ModTime()))
	if StampOf(path) != (Stamp{}) && time.Since(start) < fineTick/2 {
		t.Error("a file that has only just changed has a stamp")
	}
	if settledStamp(path) == before {
		t.Error("the stamp missed the edit")
	}
}

func TestDiskRefusesAPipe(t *testing.T) {
	root := t.TempDir()
	must(t, syscall.Mkfifo(filepath.Join(root, "pipe.py"), 0o600))
	if _, err := Disk(root).ReadFile("pipe.py"); !errors.Is(err, errNotRegular) {
		t.Errorf("got %v", err)
	}
}

func TestGitRevisions(t *testing.T) {
	root := newRepository(t)
	must(t, os.Symlink("a.py", filepath.Join(root, "link.py")))
	must(t, os.Symlink("none", filepath.Join(root, "dangling.py")))
	commit(t, root, Memory{"a.py": "base"})
	git(t, root, "branch", "topic")
	commit(t, root, Memory{"a.py": "main"})
	git(t, root, "checkout", "topic")
	commit(t, root, Memory{"a.py": "topic"})

	for revision, want := range map[string]string{"main": "main", "main...": "base", "main...HEAD": "base", "HEAD~1": "base"} {
		g := openGit(t, root, revision)
		if _, err := g.ReadFile("dangling.py"); !IsAbsent(err) {
			t.Errorf("a dangling link gives %v", err)
		}
		if got := read(t, g, "link.py"); got != want || g.Warning != "" {
			t.Errorf("%s has %q and warns %q, want %q", revision, got, g.Warning, want)
		}
	}
	if openGit(t, root, "main").Stamp("link.py") == openGit(t, root, "topic").Stamp("link.py") {
		t.Error("a link's stamp missed a change of its target")
	}

	shallow := filepath.Join(t.TempDir(), "clone")
	git(t, root, "clone", "--depth=1", "--no-single-branch", "file://"+root, shallow)
	if g := openGit(t, shallow, "origin/main..."); read(t, g, "a.py") != "main" || !strings.Contains(g.Warning, "--unshallow") {
		t.Errorf("without the merge base, the warning is %q", g.Warning)
	}
	for folder, want := range map[string]string{shallow: "shallow clone", root: "no revision", t.TempDir(): "cannot compare"} {
		_, err := OpenGit(t.Context(), folder, "HEAD~5")
		if _, ok := errors.AsType[*RevisionError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
