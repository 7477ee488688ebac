package reapi

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
)

// A File is an input or an output of a command. One that many commands of a
// client share by pointer, such as a compiler, is hashed and sent only once.
type File struct {
	Data       []byte
	Executable bool

	hashing sync.Once
	blob    blob
	// sending is held while a large file is looked for and sent.
	sending sync.Mutex
}

func (f *File) hashed(h hasher) blob {
	f.hashing.Do(func() { f.blob = h.blob(f.Data) })
	return f.blob
}

// tree returns the directory that holds some files, by path, and adds the directories below it to a list.
func (h hasher) tree(files map[string]*File, below *[]blob) blob {
	var directory pb.Directory
	folders := map[string]map[string]*File{}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		name, rest, nested := strings.Cut(path, "/")
		if file := files[path]; !nested {
			directory.Files = append(directory.Files, &pb.FileNode{Name: name, Digest: file.hashed(h).digest, IsExecutable: file.Executable})
		} else if folders[name] == nil {
			folders[name] = map[string]*File{rest: file}
		} else {
			folders[name][rest] = file
		}
	}
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		child := h.tree(folders[name], below)
		*below = append(*below, child)
		directory.Directories = append(directory.Directories, &pb.DirectoryNode{Name: name, Digest: child.digest})
	}
	return h.message(&directory)
}

// provide makes sure that the server has some files and other blobs.
func (c *Client) provide(ctx context.Context, files map[string]*File, small []blob) error {
	for _, file := range files {
		if b := file.hashed(c.hasher); b.digest.SizeBytes < maxBatchBytes {
			small = append(small, b)
			continue
		}
		file.sending.Lock()
		err := c.uploadMissing(ctx, []blob{file.blob})
		file.sending.Unlock()
		if err != nil {
			return err
		}
	}
	return c.uploadMissing(ctx, small)
}

func (c *Client) uploadMissing(ctx context.Context, blobs []blob) error {
	lacked, err := c.missing(ctx, blobs)
	if err != nil {
		return err
	}
	return c.upload(ctx, lacked)
}
