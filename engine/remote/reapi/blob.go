package reapi

import (
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"hash"
	"slices"
	"strconv"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"github.com/zeebo/blake3"
	"google.golang.org/protobuf/proto"
)

// A blob is content, with its name on the wire.
type blob struct {
	digest *pb.Digest
	data   []byte
}

// A hasher is a digest function of the protocol.
type hasher struct {
	function pb.DigestFunction_Value
	start    func() hash.Hash
	// segment is the function's part of a resource name. The older functions have none.
	segment string
}

var withSHA256 = hasher{function: pb.DigestFunction_SHA256, start: sha256.New}

func chooseHasher(offered []pb.DigestFunction_Value) (hasher, error) {
	for _, h := range []hasher{
		withSHA256,
		{pb.DigestFunction_BLAKE3, func() hash.Hash { return blake3.New() }, "blake3/"},
		{function: pb.DigestFunction_SHA512, start: sha512.New},
		{function: pb.DigestFunction_SHA384, start: sha512.New384},
	} {
		if len(offered) == 0 || slices.Contains(offered, h.function) {
			return h, nil
		}
	}
	return hasher{}, errors.New("it offers none of SHA-256, BLAKE3, SHA-512 and SHA-384")
}

func (h hasher) blob(data []byte) blob {
	state := h.start()
	state.Write(data)
	return blob{&pb.Digest{Hash: hex.EncodeToString(state.Sum(nil)), SizeBytes: int64(len(data))}, data}
}

// message is for one whose strings are known to be UTF-8, which is all that can go wrong.
func (h hasher) message(m proto.Message) blob {
	data, err := proto.MarshalOptions{Deterministic: true}.Marshal(m)
	if err != nil {
		panic(err)
	}
	return h.blob(data)
}

func (h hasher) resource(d *pb.Digest) string {
	return "blobs/" + h.segment + d.GetHash() + "/" + strconv.FormatInt(d.GetSizeBytes(), 10)
}

// content returns the bytes of a file that a server named. Unless they came with the name, download gets them.
func (h hasher) content(file *pb.OutputFile, download func(*pb.Digest) ([]byte, error)) (data []byte, err error) {
	d := file.GetDigest()
	// The hash goes into a path.
	if sum, err := hex.DecodeString(d.GetHash()); err != nil || len(sum) != h.start().Size() || d.GetSizeBytes() < 0 {
		return nil, damaged("a digest is malformed")
	}
	if d.GetSizeBytes() > MaxBlob {
		return nil, errOversized
	}
	if data = file.GetContents(); len(data) == 0 && d.GetSizeBytes() > 0 {
		if data, err = download(d); err != nil {
			return nil, err
		}
	}
	switch got := h.blob(data).digest; {
	case got.SizeBytes < d.SizeBytes:
		return nil, damaged("a blob is truncated")
	case got.Hash != d.Hash:
		return nil, damaged("a blob does not match its digest")
	}
	return data, nil
}
