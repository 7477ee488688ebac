// Package digest names content by its BLAKE3 hash.
package digest

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"os"

	"github.com/zeebo/blake3"
)

// A Digest is a BLAKE3 hash. The zero value names no content.
type Digest [32]byte

// Of hashes data.
func Of(data []byte) Digest {
	return blake3.Sum256(data)
}

// OfFile hashes a file of this machine, without holding it in memory.
func OfFile(path string) (Digest, error) {
	file, err := os.Open(path)
	if err != nil {
		return Digest{}, err
	}
	hasher := blake3.New()
	_, err = io.Copy(hasher, file)
	return Digest(hasher.Sum(nil)), errors.Join(err, file.Close())
}

// OfParts hashes a sequence. Lengths are hashed too, so moving a boundary changes the digest.
func OfParts(parts ...string) Digest {
	size := 0
	for _, part := range parts {
		size += len(part) + binary.MaxVarintLen32
	}
	data := make([]byte, 0, size)
	for _, part := range parts {
		data = append(binary.AppendUvarint(data, uint64(len(part))), part...)
	}
	return Of(data)
}

// UnmarshalBinary spares a decoder from setting the bytes one by one.
func (d *Digest) UnmarshalBinary(data []byte) error {
	if copy(d[:], data); len(data) != len(d) {
		return errors.New("a digest has the wrong length")
	}
	return nil
}

// Raw returns the digest's bytes, for use in keys and in OfParts.
func (d Digest) Raw() string {
	return string(d[:])
}

// String returns the digest in hexadecimal.
func (d Digest) String() string {
	return hex.EncodeToString(d[:])
}

// Short returns enough of the digest for people to tell two apart.
func (d Digest) Short() string {
	return hex.EncodeToString(d[:6])
}
