// Package source gives one view of a tree of files, be it the disk, a git
// revision or an editor's unsaved buffers.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"syscall"

	"axbuild/engine/digest"
)

// A Source is a tree of files. Paths are slash-separated and relative to its
// root, which is ".". A Source is safe for concurrent use.
type Source interface {
	// ReadFile returns a regular file's bytes, which must not be changed.
	ReadFile(path string) ([]byte, error)
	// ReadDir lists a folder, sorted by name.
	ReadDir(path string) ([]Entry, error)
	// Stamp is a cheap stand-in for reading path. If a stamp taken before and after
	// a read is not zero and is seen again, another read would give the same answer.
	Stamp(path string) Stamp
}

// A Stamp identifies one state of a file or folder. The zero value vouches for nothing.
type Stamp [32]byte

// UnmarshalBinary spares a decoder from setting the bytes one by one.
func (s *Stamp) UnmarshalBinary(data []byte) error { return (*digest.Digest)(s).UnmarshalBinary(data) }

// An Entry is a member of a folder.
type Entry struct {
	Name string
	// Dir and Link describe a symbolic link to a folder when both are set.
	Dir  bool
	Link bool
}

// MaxFileSize bounds what is read into memory.
const MaxFileSize = 256 << 20

var (
	errTooLarge   = tooLarge(MaxFileSize)
	errNotRegular = errors.New("not a regular file")
)

type tooLarge int64

func (limit tooLarge) Error() string {
	return fmt.Sprintf("the file is larger than the limit of %d MiB", limit>>20)
}

// ReadAtMost is ReadFile with a lower limit. A file on the disk that is past it is not read.
func ReadAtMost(src Source, path string, limit int64) ([]byte, error) {
	switch src := src.(type) {
	case Disk:
		return src.read(path, limit)
	case *overlay:
		if _, above := src.files[path]; !above {
			return ReadAtMost(src.base, path, limit)
		}
	}
	data, err := src.ReadFile(path)
	if int64(len(data)) > limit {
		return nil, &fs.PathError{Op: "read", Path: path, Err: tooLarge(limit)}
	}
	return data, err
}

// IsAbsent reports whether a read failed because nothing of that kind is at the path.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.EISDIR)
}

func absent(name string) error {
	return &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// addToFolders enters a file and the folders above it in their parents' listings, unsorted.
func addToFolders(folders map[string][]Entry, name string, entry Entry) {
	for {
		parent := path.Dir(name)
		_, known := folders[parent]
		entry.Name = path.Base(name)
		folders[parent] = append(folders[parent], entry)
		if known || parent == path.Dir(parent) {
			return
		}
		name, entry = parent, Entry{Dir: true}
	}
}
