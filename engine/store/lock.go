package store

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

// patience bounds the wait for a process that was suspended inside a transaction.
const patience = 20 * time.Second

var (
	errNoStore = errors.New("there is no store yet")
	errBusy    = errors.New("another process has held it for too long")
)

// A lock is held on the store's folder; the kernel drops it when a process dies.
// Whoever waits for it holds the gate, which keeps new readers from starving a
// writer and shows the holder that someone is waiting.
type lock struct {
	gate, folder *os.File
}

func acquire(path string, exclusive bool) (*lock, error) {
	folder, err := os.Open(path)
	if err != nil {
		return nil, orNoStore(err)
	}
	gate, err := os.OpenFile(filepath.Join(path, "gate"), os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	l, mode := &lock{gate, folder}, unix.LOCK_SH
	if exclusive {
		mode = unix.LOCK_EX
	}
	deadline := time.Now().Add(patience)
	if err = wait(gate, unix.LOCK_EX, deadline); err == nil {
		err = errors.Join(wait(folder, mode, deadline), flock(gate, unix.LOCK_UN))
	}
	if err != nil {
		l.release()
		return nil, err
	}
	return l, nil
}

func orNoStore(err error) error {
	if os.IsNotExist(err) {
		return errNoStore
	}
	return err
}

func wait(file *os.File, mode int, deadline time.Time) error {
	for {
		if err := flock(file, mode); !errors.Is(err, unix.EWOULDBLOCK) {
			return err
		}
		if time.Now().After(deadline) {
			return errBusy
		}
		time.Sleep(time.Millisecond)
	}
}

func flock(file *os.File, mode int) error {
	return unix.Flock(int(file.Fd()), mode|unix.LOCK_NB)
}

// wanted reports whether another process is waiting.
func (l *lock) wanted() bool {
	return flock(l.gate, unix.LOCK_EX) != nil || flock(l.gate, unix.LOCK_UN) != nil
}

func (l *lock) release() {
	// A child between fork and exec shares the descriptor, so closing alone would not unlock it.
	_ = flock(l.folder, unix.LOCK_UN)
	_ = flock(l.gate, unix.LOCK_UN)
	_, _ = l.folder.Close(), l.gate.Close()
}
