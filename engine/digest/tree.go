package digest

import (
	"encoding/binary"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/zeebo/blake3"
)

// OfCode hashes the names and contents of embedded source trees, leaving out
// tests and interpreter caches. It lets a program name its own behaviour the
// same way on every machine, with no version to bump.
func OfCode(trees ...fs.FS) Digest {
	hasher, buffer := blake3.New(), make([]byte, 32<<10)
	for _, tree := range trees {
		err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && name != "." && !isCode(name):
				return fs.SkipDir
			case entry.IsDir() || !isCode(name):
				return nil
			}
			return hashFile(hasher, tree, name, buffer)
		})
		if err != nil {
			panic(err) // embedded files can always be read
		}
	}
	return Digest(hasher.Sum(nil))
}

func isCode(name string) bool {
	base := path.Base(name)
	return base != "testdata" && base != "__pycache__" && !strings.HasSuffix(base, "_test.go") && !strings.HasPrefix(base, ".")
}

func hashFile(hasher *blake3.Hasher, tree fs.FS, name string, buffer []byte) error {
	file, err := tree.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	size, err := io.CopyBuffer(hasher, file, buffer)
	if err != nil {
		return err
	}
	// Each length follows its part, so the stream can be split from its end.
	trailer := append(binary.BigEndian.AppendUint64(buffer[:0], uint64(size)), name...)
	_, err = hasher.Write(binary.BigEndian.AppendUint64(trailer, uint64(len(name))))
	return err
}
