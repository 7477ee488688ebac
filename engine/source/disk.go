package source

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

// Disk is the tree under a folder of this machine.
type Disk string

// A file can change again within one tick of its file system's clock and keep
// its times, so a status this young proves nothing.
const (
	fineTick   = 50 * time.Millisecond
	coarseTick = 3 * time.Second
)

func (d Disk) join(path string) string {
	return string(d) + "/" + path
}

// ReadFile implements Source.
func (d Disk) ReadFile(path string) ([]byte, error) { return d.read(path, MaxFileSize) }

func (d Disk) read(path string, limit int64) ([]byte, error) {
	// Without O_NONBLOCK, opening a named pipe would wait for a writer.
	file, err := os.OpenFile(d.join(path), os.O_RDONLY|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, absent(path)
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: path, Err: errNotRegular}
	case info.Size() > limit:
		return nil, &fs.PathError{Op: "read", Path: path, Err: tooLarge(limit)}
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(file)
	return data.Bytes(), err
}

// ReadDir implements Source.
func (d Disk) ReadDir(path string) ([]Entry, error) {
	found, err := os.ReadDir(d.join(path))
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(found))
	for i, entry := range found {
		entries[i] = Entry{Name: entry.Name(), Dir: entry.IsDir(), Link: entry.Type()&fs.ModeSymlink != 0}
		if entries[i].Link {
			target, err := os.Stat(filepath.Join(d.join(path), entry.Name()))
			entries[i].Dir = err == nil && target.IsDir()
		}
	}
	return entries, nil
}

// Stamp implements Source.
func (d Disk) Stamp(path string) Stamp {
	return StampOf(d.join(path))
}

// StampOf stamps a file of this machine. Its change time and inode give away an
// edit that keeps the size and restores the modification time.
func StampOf(path string) Stamp {
	var status unix.Stat_t
	if err := unix.Stat(path, &status); IsAbsent(err) {
		return Stamp{0: 1}
	} else if err != nil {
		return Stamp{}
	}
	tick := fineTick
	if status.Ctim.Nsec%int64(time.Millisecond) == 0 {
		tick = coarseTick
	}
	if time.Since(time.Unix(status.Ctim.Unix())) < tick {
		return Stamp{}
	}
	var stamp Stamp
	for i, field := range [...]int64{status.Size, status.Mtim.Nano(), status.Ctim.Nano(), int64(status.Ino)} {
		binary.LittleEndian.PutUint64(stamp[8*i:], uint64(field))
	}
	return stamp
}
