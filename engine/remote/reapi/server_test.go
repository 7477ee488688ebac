package reapi

import (
	"context"
	"errors"
	"io"
	"net"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/genproto/googleapis/bytestream"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"axbuild/engine/remote/endpoint"
)

// A fake is a strict server with what the reference server lacks: BLAKE3, instances, inlining, TLS, and faults on demand.
type fake struct {
	t      *testing.T
	inline bool
	// spoil changes a blob that is read. A nil result stands for an eviction.
	spoil func([]byte) []byte
	// intercept, if it returns an error, answers a call in place of the server.
	intercept func(method string, stream grpc.ServerStream) error

	mu      sync.Mutex
	blobs   map[string][]byte
	results map[string]*pb.ActionResult
	calls   []string
}

const (
	instance = "team/main"
	token    = "Bearer abc123"
)

var withBLAKE3, _ = chooseHasher([]pb.DigestFunction_Value{pb.DigestFunction_BLAKE3})

// errAnswered is how intercept says that it has sent a good answer.
var errAnswered = errors.New("answered")

func newFake(t *testing.T) *fake {
	return &fake{t: t, blobs: map[string][]byte{}, results: map[string]*pb.ActionResult{}}
}

func (f *fake) listen(options ...grpc.ServerOption) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		f.t.Fatal(err)
	}
	server := grpc.NewServer(append(options, grpc.UnknownServiceHandler(f.handle))...)
	go func() { _ = server.Serve(listener) }()
	f.t.Cleanup(server.Stop)
	return listener.Addr().String()
}

func (f *fake) client() *Client {
	client := NewClient(authorised(f.t, "grpc://"+f.listen()+"/"+instance, endpoint.Credential{}), time.Minute)
	f.t.Cleanup(client.Close)
	return client
}

func authorised(t *testing.T, url string, credential endpoint.Credential) *endpoint.Endpoint {
	credential.Headers = map[string]string{"Authorization": token}
	server, err := endpoint.Parse(url)
	if err != nil || server.Authorise([]endpoint.Credential{credential}) != nil {
		t.Fatalf("%s: %v", url, err)
	}
	return server
}

func (f *fake) handle(_ any, stream grpc.ServerStream) error {
	method, _ := grpc.MethodFromServerStream(stream)
	method = path.Base(method)
	if !authentic(stream.Context()) {
		return status.Error(codes.Unauthenticated, "who?")
	}
	f.mu.Lock()
	f.calls = append(f.calls, method)
	f.mu.Unlock()
	if f.intercept != nil {
		if err := f.intercept(method, stream); errors.Is(err, errAnswered) {
			return nil
		} else if err != nil {
			return err
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return map[string]func(grpc.ServerStream) error{
		"GetCapabilities": unary(f.capabilities), "GetActionResult": unary(f.getResult), "UpdateActionResult": unary(f.updateResult),
		"FindMissingBlobs": unary(f.findMissing), "BatchUpdateBlobs": unary(f.batchUpdate), "Read": unary(f.read), "Write": f.write,
		"CancelOperation": unary(func(r *longrunningpb.CancelOperationRequest) (proto.Message, error) { return r, nil }),
	}[method](stream)
}

func authentic(ctx context.Context) bool {
	headers, _ := metadata.FromIncomingContext(ctx)
	return strings.Join(headers.Get("authorization"), "") == token && len(headers.Get(metadataHeader)) == 1
}

func unary[R any](answer func(*R) (proto.Message, error)) func(grpc.ServerStream) error {
	return func(stream grpc.ServerStream) error {
		request := new(R)
		if err := stream.RecvMsg(request); err != nil {
			return err
		}
		if r, ok := any(request).(interface{ GetInstanceName() string }); ok && r.GetInstanceName() != instance {
			return status.Error(codes.InvalidArgument, "no such instance")
		}
		if r, ok := any(request).(interface {
			GetDigestFunction() pb.DigestFunction_Value
		}); ok && r.GetDigestFunction() != withBLAKE3.function {
			return status.Error(codes.InvalidArgument, "no such digest function")
		}
		response, err := answer(request)
		if err != nil {
			return err
		}
		return stream.SendMsg(response)
	}
}

func (f *fake) capabilities(*pb.GetCapabilitiesRequest) (proto.Message, error) {
	return &pb.ServerCapabilities{
		CacheCapabilities:     &pb.CacheCapabilities{DigestFunctions: []pb.DigestFunction_Value{pb.DigestFunction_MD5, withBLAKE3.function}, MaxBatchTotalSizeBytes: 4096},
		ExecutionCapabilities: &pb.ExecutionCapabilities{ExecEnabled: true},
	}, nil
}

func (f *fake) store(data []byte) *pb.Digest {
	d := withBLAKE3.blob(data).digest
	f.blobs[d.Hash] = data
	return d
}

func (f *fake) getResult(r *pb.GetActionResultRequest) (proto.Message, error) {
	if f.results[r.ActionDigest.Hash] == nil {
		return nil, status.Error(codes.NotFound, "no such action")
	}
	result := proto.CloneOf(f.results[r.ActionDigest.Hash])
	if file := result.OutputFiles[0]; f.inline && r.InlineOutputFiles[0] == file.Path {
		file.Contents = f.blobs[file.Digest.Hash]
	}
	return result, nil
}

func (f *fake) updateResult(r *pb.UpdateActionResultRequest) (proto.Message, error) {
	var action pb.Action
	if proto.Unmarshal(f.blobs[r.ActionDigest.Hash], &action) != nil ||
		f.blobs[action.GetCommandDigest().GetHash()] == nil || f.blobs[r.ActionResult.OutputFiles[0].Digest.Hash] == nil {
		return nil, status.Error(codes.FailedPrecondition, "the action, its command or its output is missing")
	}
	f.results[r.ActionDigest.Hash] = r.ActionResult
	return r.ActionResult, nil
}

func (f *fake) findMissing(r *pb.FindMissingBlobsRequest) (proto.Message, error) {
	var response pb.FindMissingBlobsResponse
	for _, d := range r.BlobDigests {
		if _, has := f.blobs[d.Hash]; !has {
			response.MissingBlobDigests = append(response.MissingBlobDigests, d)
		}
	}
	return &response, nil
}

func (f *fake) batchUpdate(r *pb.BatchUpdateBlobsRequest) (proto.Message, error) {
	if proto.Size(r) > 4096 {
		return nil, status.Error(codes.InvalidArgument, "the batch is too large")
	}
	for _, request := range r.Requests {
		f.store(request.Data)
	}
	return &pb.BatchUpdateBlobsResponse{}, nil
}

func (f *fake) read(r *bytestream.ReadRequest) (proto.Message, error) {
	data := f.blobs[path.Dir(strings.TrimPrefix(r.ResourceName, instance+"/blobs/blake3/"))]
	if f.spoil != nil {
		data = f.spoil(data)
	}
	if data == nil {
		return nil, status.Error(codes.NotFound, "no such blob")
	}
	return &bytestream.ReadResponse{Data: data}, nil
}

func (f *fake) write(stream grpc.ServerStream) error {
	var data []byte
	for {
		var r bytestream.WriteRequest
		if err := stream.RecvMsg(&r); err != nil || r.WriteOffset != int64(len(data)) {
			return errors.Join(io.ErrUnexpectedEOF, err)
		}
		if data = append(data, r.Data...); !r.FinishWrite {
			continue
		}
		if ok, _ := path.Match(instance+"/uploads/*/"+withBLAKE3.resource(f.store(data)), r.ResourceName); !ok {
			return status.Error(codes.InvalidArgument, "bad resource name")
		}
		return stream.SendMsg(&bytestream.WriteResponse{CommittedSize: int64(len(data))})
	}
}
