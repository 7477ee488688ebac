package pipeline

import (
	"encoding/binary"

	"axbuild/engine/digest"
)

// A Shard is one of Count parts of the wanted files, numbered from 1. The zero value is all of them.
type Shard struct{ Index, Count int }

// Has reports whether a file is in the shard. That depends on the path alone, so that a file stays with its machine's cache as others come and go.
func (s Shard) Has(file string) bool {
	if s.Count == 0 {
		return true
	}
	sum := digest.Of([]byte(file))
	return binary.BigEndian.Uint64(sum[:])%uint64(s.Count) == uint64(s.Index-1)
}
