package store

import (
	"io"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"
)

// fencedFS is the file system behind a fence. Pebble never sees a write fail,
// because for its log it would panic in a way that cannot be recovered from.
type fencedFS struct {
	vfs.FS
	fence *fence
}

func newFencedFS(f *fence) fencedFS {
	return fencedFS{errorfs.Wrap(vfs.Default, errorfs.InjectorFunc(func(errorfs.Op) error { return f.check(nil) })), f}
}

// Lock replaces Pebble's lock, which is exclusive even for readers, by ours.
func (fencedFS) Lock(string) (io.Closer, error) {
	return io.NopCloser(nil), nil
}

func (fs fencedFS) Create(name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	file, err := fs.FS.Create(name, category)
	return fencedFile{file, fs.fence}, fs.fence.check(err)
}

func (fs fencedFS) ReuseForWrite(old, name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	file, err := fs.FS.ReuseForWrite(old, name, category)
	return fencedFile{file, fs.fence}, fs.fence.check(err)
}

type fencedFile struct {
	vfs.File
	fence *fence
}

func (f fencedFile) Write(data []byte) (int, error) {
	n, err := f.File.Write(data)
	return n, f.fence.check(err)
}

func (f fencedFile) Sync() error {
	return f.fence.check(f.File.Sync())
}

func (f fencedFile) SyncData() error {
	return f.fence.check(f.File.SyncData())
}
