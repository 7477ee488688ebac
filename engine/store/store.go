// Package store keeps results and graphs in one Pebble database that every
// checkout and process of a user shares.
//
// Pebble admits one process at a time, so the database is open only during
// transactions, under a lock that readers share. The store never fails a
// build: when it cannot be used it warns once, and acts as if it were empty.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2"
)

// DefaultMaxBytes is the size above which the least recently used entries are evicted.
const DefaultMaxBytes = 2 << 30

// folder holds all that axbuild makes in the cache folder. Its name changes with the layout of keys.
const folder = "store-v1"

// After a read the database stays open for some ticks, in case another follows,
// but only until the next tick if another process is waiting.
const (
	tick        = 5 * time.Millisecond
	lingerTicks = 40
)

// Options configure a Store.
type Options struct {
	// MaxBytes is DefaultMaxBytes if zero.
	MaxBytes int64
	// Warn is told, at most once, why the store cannot be used.
	Warn func(message string)
}

// A Store is a handle on the cache folder. It is safe for concurrent use.
type Store struct {
	path    string
	options Options
	warned  sync.Once
	// unreadable and unwritable save further attempts after a failure.
	unreadable, unwritable atomic.Bool

	mu      sync.RWMutex
	reading *database
	opens   uint64
	// idle counts the ticks since the last read.
	idle atomic.Int32
	// insisting counts the ticks for which a waiting process is kept waiting.
	insisting atomic.Int32

	pending pending
}

// DefaultDir returns $AXBUILD_CACHE_DIR, or else a folder in the user's cache folder.
func DefaultDir() (string, error) {
	if dir := os.Getenv("AXBUILD_CACHE_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "axbuild"), err
}

// Open returns a handle on the store in dir. It touches nothing until it is used.
func Open(dir string, options Options) *Store {
	options.MaxBytes = cmp.Or(options.MaxBytes, DefaultMaxBytes)
	return &Store{path: filepath.Join(dir, folder), options: options}
}

// Dir returns the cache folder.
func (s *Store) Dir() string {
	return filepath.Dir(s.path)
}

// Close writes what is pending and lets go of the database.
func (s *Store) Close() {
	s.Flush()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopReading()
}

// View runs read on one state of the store. It reports whether all that was
// read is right; if not, the caller must ignore it. read must not use s.
func (s *Store) View(read func(*Reader)) bool {
	if s.unreadable.Load() {
		return false
	}
	err := s.view(read)
	if err != nil && !errors.Is(err, errNoStore) {
		s.recoverFrom(err, true)
	}
	return err == nil
}

func (s *Store) view(read func(*Reader)) error {
	s.mu.RLock()
	for s.reading == nil {
		s.mu.RUnlock()
		if err := s.startReading(); err != nil {
			return err
		}
		s.mu.RLock()
	}
	defer s.mu.RUnlock()
	s.idle.Store(0)
	reader := Reader{db: s.reading.DB, state: s.opens}
	read(&reader)
	return reader.err
}

func (s *Store) startReading() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reading != nil {
		return nil
	}
	db, err := openDatabase(s.path, false)
	if err != nil {
		return err
	}
	s.reading = db
	s.opens++
	time.AfterFunc(tick, func() { s.expire(db) })
	return nil
}

// expire closes a database that is idle, or that another process is waiting for.
func (s *Store) expire(db *database) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reading != db {
		return
	}
	if s.idle.Add(1) < lingerTicks && (s.insists() || !db.lock.wanted()) {
		time.AfterFunc(tick, func() { s.expire(db) })
		return
	}
	s.stopReading()
}

// Insist keeps other processes from writing between this one's reads, for a
// moment or until it writes itself. It is for a reader that they keep overtaking.
func (s *Store) Insist() { s.insisting.Store(lingerTicks) }

func (s *Store) insists() bool { return s.insisting.Load() > 0 && s.insisting.Add(-1) >= 0 }

func (s *Store) stopReading() {
	if s.reading != nil {
		_ = s.reading.finish(func(*database) error { return nil }) // nothing was written
		s.reading = nil
	}
}

// Update runs write with the store to itself, and applies its changes and all
// pending results at once. It reports whether they were applied. write must not use s.
func (s *Store) Update(write func(*Writer)) bool {
	if s.unwritable.Load() {
		return false
	}
	err := s.exclusively(func(db *database) error {
		if err := s.apply(db, write); err != nil {
			return err
		}
		return db.tidy(s.options.MaxBytes)
	})
	if err != nil {
		s.recoverFrom(err, false)
	}
	return err == nil
}

func (s *Store) exclusively(use func(*database) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopReading()
	s.insisting.Store(0)
	db, err := openDatabase(s.path, true)
	if err != nil {
		return err
	}
	s.opens++
	return db.finish(use)
}

func (s *Store) apply(db *database, write func(*Writer)) error {
	writer := Writer{Reader: Reader{db: db.DB, state: s.opens}}
	write(&writer)
	if writer.err != nil {
		return writer.err
	}
	s.pending.drain(&writer)
	return db.commit(&writer)
}

// recoverFrom starts afresh if the data is at fault, and otherwise gives up writing, and reading too if that would fail.
func (s *Store) recoverFrom(err error, reading bool) {
	advice := "building without it"
	if !blamesMachine(err) && s.Clean() == nil {
		advice = "starting it afresh"
	} else {
		s.unreadable.CompareAndSwap(false, reading || errors.Is(err, errBusy))
		s.unwritable.Store(true)
	}
	s.warned.Do(func() {
		if s.options.Warn != nil {
			cause, _, _ := strings.Cut(err.Error(), "\n")
			s.options.Warn(fmt.Sprintf("cannot use the cache in %s (%s); %s", s.Dir(), cause, advice))
		}
	})
}

// Clean removes the database, and nothing else in the cache folder.
func (s *Store) Clean() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopReading()
	held, err := acquire(s.path, true)
	if errors.Is(err, errNoStore) {
		return nil
	} else if err != nil {
		return err
	}
	defer held.release()
	// Renaming first means that a kill cannot leave half a database behind.
	trash := filepath.Join(s.path, "trash")
	if err := os.RemoveAll(trash); err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(s.path, databaseFolder), trash); err != nil && !os.IsNotExist(err) {
		return err
	}
	return os.RemoveAll(trash)
}

// A Reader reads one state of the store.
type Reader struct {
	db    *pebble.DB
	state uint64
	err   error
}

// A Writer reads the state before its own changes, and collects those.
type Writer struct {
	Reader
	changes []change
}
