package store

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"axbuild/engine/digest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func key(i int) digest.Digest {
	return digest.OfParts(strconv.Itoa(i))
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.Read(data)
	return data
}

// session uses a store as one process would, and returns its warnings.
func session(dir string, maxBytes int64, use func(*Store)) (warnings string) {
	s := Open(dir, Options{MaxBytes: maxBytes, Warn: func(message string) { warnings += message + "\n" }})
	use(s)
	s.Close()
	return warnings
}

func quietSession(t *testing.T, dir string, use func(*Store)) {
	t.Helper()
	if warnings := session(dir, 0, use); warnings != "" {
		t.Error(warnings)
	}
}

func has(s *Store, i int) bool {
	_, ok := s.Get(key(i))
	return ok
}

func files(t *testing.T, dir string) (paths []string, state string) {
	t.Helper()
	must(t, filepath.Walk(dir, func(path string, info os.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			paths, state = append(paths, path), state+fmt.Sprintln(path, info.Size(), info.ModTime())
		}
		return err
	}))
	return paths, state
}

func TestReadingWritesNothing(t *testing.T) {
	dir := t.TempDir()
	quietSession(t, dir, func(s *Store) { has(s, 1) })
	if paths, _ := files(t, dir); len(paths) > 0 {
		t.Errorf("reading an empty store made %v", paths)
	}
	quietSession(t, dir, func(s *Store) { s.Put(key(1), []byte("one")); s.Stage(s.Area("a")+"k", []byte("v")) })
	_, before := files(t, dir)
	quietSession(t, dir, func(s *Store) {
		area := s.Area("a")
		var staged []byte
		s.View(func(r *Reader) { staged = r.Get(area + "k") })
		if value, _ := s.Get(key(1)); string(value) != "one" || string(staged) != "v" {
			t.Errorf("got %q and %q", value, staged)
		}
	})
	if _, after := files(t, dir); after != before {
		t.Errorf("the files changed from\n%s to\n%s", before, after)
	}
}

func TestResultsAreWrittenWithoutClosing(t *testing.T) {
	dir := t.TempDir()
	quietSession(t, dir, func(writer *Store) {
		writer.Put(key(1), nil)
		quietSession(t, dir, func(reader *Store) {
			for !has(reader, 1) {
				time.Sleep(time.Millisecond)
			}
		})
	})
}

func TestHandlesTakeTurns(t *testing.T) {
	dir := t.TempDir()
	count := func(r *Reader) int { return len(r.Get("x")) }
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			quietSession(t, dir, func(s *Store) {
				for range 5 {
					s.View(func(r *Reader) { count(r) })
					s.Update(func(w *Writer) { w.Set("x", make([]byte, count(&w.Reader)+1)) })
				}
			})
		})
	}
	all.Wait()
	quietSession(t, dir, func(s *Store) {
		got := 0
		if s.View(func(r *Reader) { got = count(r) }); got != 40 {
			t.Errorf("40 increments gave %d", got)
		}
	})
}

func TestDamageNeverGivesAWrongValue(t *testing.T) {
	values := [][]byte{noise(maxLogBytes * 2), noise(100)}
	fill := func(s *Store) {
		for i, value := range values {
			s.Put(key(i), value)
			s.Flush()
		}
	}
	damages := map[string]func([]byte) []byte{
		"emptied":   func([]byte) []byte { return nil },
		"cut":       func(data []byte) []byte { return data[:len(data)/2] },
		"scrambled": func(data []byte) []byte { return noise(len(data) + 1) },
		"flipped":   func(data []byte) []byte { data = append(data, 0); data[len(data)/2] ^= 1; return data[:len(data)-1] },
	}
	model := t.TempDir()
	quietSession(t, model, fill)
	paths, _ := files(t, model)
	for name, damage := range damages {
		for _, path := range paths {
			dir := t.TempDir()
			must(t, os.CopyFS(dir, os.DirFS(model)))
			data, err := os.ReadFile(path)
			must(t, err)
			must(t, os.WriteFile(dir+strings.TrimPrefix(path, model), damage(data), 0o600))
			check := func(s *Store, mayLose bool) {
				for i, want := range values {
					if got, ok := s.Get(key(i)); ok && !bytes.Equal(got, want) || !ok && !mayLose {
						t.Errorf("%s %s: value %d is wrong (found: %v)", filepath.Base(path), name, i, ok)
					}
				}
			}
			if warnings := session(dir, 0, func(s *Store) { check(s, true); fill(s) }); strings.Count(warnings, "\n") > 1 {
				t.Error(warnings)
			}
			quietSession(t, dir, func(s *Store) { check(s, false) })
		}
	}
}

func TestAFolderThatCannotBeWritten(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	warnings := session(file, 0, func(s *Store) {
		s.Put(key(1), nil)
		if s.Flush(); !has(s, 1) || has(s, 2) {
			t.Error("results of this process were lost")
		}
	})
	if strings.Count(warnings, "building without it") != 1 {
		t.Errorf("the warnings are %q", warnings)
	}
}

// TestMain lets the test binary act as a writer whose disk is nearly full. A limit on file size binds a whole process.
func TestMain(m *testing.M) {
	dir := os.Getenv("FULL_STORE")
	if dir == "" {
		os.Exit(m.Run())
	}
	size, _ := strconv.Atoi(os.Args[1])
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: maxLogBytes / 4, Max: maxLogBytes / 4}); err != nil {
		panic(err)
	}
	fmt.Print(session(dir, 0, func(s *Store) { s.Put(key(2), noise(size)) }))
}

func TestAFullDiskKeepsWhatWasStored(t *testing.T) {
	for _, size := range []int{maxLogBytes / 2, maxLogBytes * 20} {
		dir := t.TempDir()
		quietSession(t, dir, func(s *Store) { s.Put(key(1), nil) })
		writer := exec.CommandContext(t.Context(), os.Args[0], strconv.Itoa(size))
		writer.Env = []string{"FULL_STORE=" + dir}
		if warnings, err := writer.CombinedOutput(); err != nil || bytes.Count(warnings, []byte("building without it")) != 1 {
			t.Errorf("the writer said %q (%v)", warnings, err)
		}
		quietSession(t, dir, func(s *Store) {
			if s.Put(key(3), nil); !has(s, 1) || has(s, 2) {
				t.Error("the failed write changed the store")
			}
		})
	}
}

func TestTheLeastRecentlyUsedGo(t *testing.T) {
	const size = 100 << 10
	dir := t.TempDir()
	quietSession(t, dir, func(s *Store) { s.Stage(s.Area("old")+"k", noise(size)) })
	for i := range 4 {
		quietSession(t, dir, func(s *Store) { has(s, 0); s.Put(key(i), noise(size)) })
	}
	quietSession(t, dir, func(s *Store) {
		evicted, err := s.GC(size * 5 / 2)
		if must(t, err); evicted.Results != 2 || evicted.Graphs != 1 || !has(s, 0) || !has(s, 3) {
			t.Errorf("evicted %+v", evicted)
		}
	})
	for i := range 20 {
		session(dir, 5*size, func(s *Store) { s.Put(key(10+i), noise(size)) })
	}
	quietSession(t, dir, func(s *Store) {
		stats, err := s.Stats()
		if must(t, err); stats.DiskBytes > 6*size || stats.Results == 0 || !has(s, 29) {
			t.Errorf("under a cap of %d there is %+v", 5*size, stats)
		}
	})
}

func TestCleanLeavesOtherFiles(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "notes"), nil, 0o600))
	quietSession(t, dir, func(s *Store) { must(t, s.Clean()); s.Put(key(1), nil) })
	quietSession(t, dir, func(s *Store) {
		if must(t, s.Clean()); has(s, 1) {
			t.Error("a result survived")
		}
	})
	_, err := os.Stat(filepath.Join(dir, "notes"))
	must(t, err)
}

func TestAStoreOfALaterPebbleIsStartedAfresh(t *testing.T) {
	dir := t.TempDir()
	quietSession(t, dir, func(s *Store) { s.Put(key(1), nil) })
	must(t, os.WriteFile(filepath.Join(dir, folder, databaseFolder, "marker.format-version.000099.099"), nil, 0o600))
	if warnings := session(dir, 0, func(s *Store) { has(s, 1); s.Put(key(2), nil) }); strings.Count(warnings, "starting it afresh") != 1 {
		t.Errorf("the warnings are %q", warnings)
	}
	quietSession(t, dir, func(s *Store) {
		if !has(s, 2) {
			t.Error("the new store does not work")
		}
	})
}
