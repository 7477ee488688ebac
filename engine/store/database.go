package store

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/bloom"
)

const databaseFolder = "pebble"

// maxLogBytes bounds the log that a transaction leaves, since every reader replays it.
const maxLogBytes = 256 << 10

// A database is Pebble, opened under the lock.
type database struct {
	*pebble.DB
	lock  *lock
	fence *fence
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
	db := &database{lock: held, fence: newFence()}
	err = db.fence.run(func() (err error) {
		db.DB, err = openPebble(filepath.Join(path, databaseFolder), writable, db.fence)
		return err
	})
	if err != nil {
		held.release()
		return nil, err
	}
	return db, nil
}

func openPebble(path string, writable bool, f *fence) (*pebble.DB, error) {
	if _, err := os.Stat(path); err != nil && !writable {
		return nil, orNoStore(err)
	}
	options := &pebble.Options{
		ReadOnly:              !writable,
		FS:                    newFencedFS(f),
		Logger:                f,
		EventListener:         &pebble.EventListener{BackgroundError: f.park, DataCorruption: func(pebble.DataCorruptionInfo) {}},
		CacheSize:             8 << 20,
		L0CompactionThreshold: 8,
		L0StopWritesThreshold: 1000,
		LBaseMaxBytes:         1 << 20,
	}
	options.Levels[0].FilterPolicy = bloom.FilterPolicy(10)
	options.Levels[0].BlockSizeThreshold = 1 // a large value gets a block to itself, so that reading its neighbours is cheap
	options.TargetFileSizes[0] = 1 << 20
	db, err := pebble.Open(path, options)
	if errors.Is(err, pebble.ErrDBDoesNotExist) {
		return nil, errNoStore
	}
	return db, err
}

func (db *database) commit(w *Writer) error {
	batch := w.batch()
	if w.err != nil {
		return w.err
	}
	large := batch.Len() > maxLogBytes
	if err := batch.Commit(pebble.NoSync); err != nil || !large {
		return err
	}
	return db.Flush()
}

// finish runs the last use of the database, and closes it.
func (db *database) finish(use func(*database) error) error {
	defer db.lock.release()
	return db.fence.run(func() error { return errors.Join(use(db), db.Close()) })
}

// blamesMachine reports whether an error would remain if the data were removed.
func blamesMachine(err error) bool {
	var errno syscall.Errno
	return errors.Is(err, errBusy) || errors.As(err, &errno) && errno != syscall.ENOENT
}
