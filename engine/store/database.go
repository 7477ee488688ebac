package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"github.com/cockroachdb/pebble"
	"github.com/cockroachdb/pebble/bloom"
	"github.com/cockroachdb/pebble/vfs"
)

const databaseFolder = "pebble"

// maxLogBytes bounds the log that a transaction leaves, since every reader replays it.
const maxLogBytes = 256 << 10

// A database is Pebble, opened under the lock.
type database struct {
	*pebble.DB
	lock *lock
}

func openDatabase(path string, writable bool) (*database, error) {
	if writable {
		if err := os.MkdirAll(path, 0o700); err != nil {
			return nil, err
		}
	}
	held, err := acquire(path, writable)
	if err != nil {
		return nil, err
	}
	db, err := openPebble(filepath.Join(path, databaseFolder), writable)
	if err != nil {
		held.release()
		return nil, err
	}
	return &database{db, held}, nil
}

func openPebble(path string, writable bool) (*pebble.DB, error) {
	if _, err := os.Stat(path); err != nil && !writable {
		return nil, orNoStore(err)
	}
	cache := pebble.NewCache(32 << 20)
	defer cache.Unref()
	db, err := pebble.Open(path, &pebble.Options{
		ReadOnly:              !writable,
		FS:                    unlockedFS{vfs.Default},
		Logger:                quiet{},
		Cache:                 cache,
		L0CompactionThreshold: 8,
		L0StopWritesThreshold: 1000,
		LBaseMaxBytes:         1 << 20,
		Levels:                []pebble.LevelOptions{{FilterPolicy: bloom.FilterPolicy(10), TargetFileSize: 1 << 20}},
	})
	if errors.Is(err, pebble.ErrDBDoesNotExist) {
		return nil, errNoStore
	}
	return db, err
}

func (db *database) commit(batch *pebble.Batch) error {
	large := batch.Len() > maxLogBytes
	if err := batch.Commit(pebble.NoSync); err != nil || !large {
		return err
	}
	return db.Flush()
}

func (db *database) close() error {
	defer db.lock.release()
	return db.Close()
}

// blamesMachine reports whether an error would remain if the data were removed.
func blamesMachine(err error) bool {
	var errno syscall.Errno
	return errors.Is(err, errBusy) || errors.As(err, &errno) && errno != syscall.ENOENT
}

// unlockedFS replaces Pebble's lock, which is exclusive even for readers, by ours.
type unlockedFS struct {
	vfs.FS
}

func (unlockedFS) Lock(string) (io.Closer, error) {
	return io.NopCloser(nil), nil
}

// quiet keeps Pebble off the terminal, and from ending the process.
type quiet struct{}

func (quiet) Infof(string, ...any) {}

func (quiet) Fatalf(format string, args ...any) {
	panic(fmt.Errorf(format, args...))
}
