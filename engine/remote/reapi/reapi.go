// Package reapi speaks Bazel's protocols: the HTTP cache, and version 2 of the Remote Execution API.
package reapi

import (
	"context"
	"errors"
	"fmt"
	"time"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"

	"axbuild/engine/digest"
	"axbuild/engine/remote/endpoint"
)

// MaxBlob is the size of the largest thing that is downloaded.
const MaxBlob = 64 << 20

// Connections is how many requests a client should have under way at once.
const Connections = 64

// ErrDamaged marks a fault in one answer, after which the server may still be of use.
var ErrDamaged = errors.New("bad data")

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

var (
	errEvicted   = damaged("a blob has been evicted")
	errOversized = damaged("an answer is too large")
	errRefused   = errors.New("it refused the credentials")
	errFull      = errors.New("it is full, or over a quota")
)

// A Store keeps one value under each name. It is safe for concurrent use.
type Store interface {
	// Get returns nil if the name has no value.
	Get(ctx context.Context, name digest.Digest) ([]byte, error)
	Put(ctx context.Context, name digest.Digest, value []byte) error
	Close()
}

// Open returns the store at an endpoint, and connects when it is first used. The timeout is that of a small request.
func Open(server *endpoint.Endpoint, timeout time.Duration) Store {
	if server.IsGRPC() {
		return NewClient(server, timeout)
	}
	return newHTTPStore(server, timeout)
}

// valueFile is the one output of the action that stands for a name.
const valueFile = "bundle"

// actionFor returns the blobs of the action whose result holds a name's value. The action itself is first.
func actionFor(h hasher, name digest.Digest) []blob {
	command, root := h.message(newCommand([]string{"axbuild", name.String()}, []string{valueFile})), h.message(&pb.Directory{})
	return []blob{h.message(&pb.Action{CommandDigest: command.digest, InputRootDigest: root.digest}), command, root}
}

// newCommand lists the sorted outputs twice, since a server of version 2.0 knows only the old field.
func newCommand(arguments, outputs []string) *pb.Command {
	return &pb.Command{Arguments: arguments, OutputPaths: outputs, OutputFiles: outputs} //nolint:staticcheck // as said above
}

func resultOf(value blob) *pb.ActionResult {
	return &pb.ActionResult{OutputFiles: []*pb.OutputFile{{Path: valueFile, Digest: value.digest}}}
}

func valueIn(result *pb.ActionResult) (*pb.OutputFile, error) {
	if files := result.GetOutputFiles(); len(files) == 1 {
		return files[0], nil
	}
	return nil, damaged("an entry is not one that axbuild wrote")
}
