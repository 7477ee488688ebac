package reapi

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"sync"
	"time"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"github.com/google/uuid"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"axbuild/engine/digest"
	"axbuild/engine/remote/endpoint"
)

const metadataHeader = "build.bazel.remote.execution.v2.requestmetadata-bin"

// A Client speaks the Remote Execution API to one server. It is a Store, and can run commands.
type Client struct {
	server   *endpoint.Endpoint
	instance string
	timeout  time.Duration
	metadata metadata.MD

	// These are set by connect.
	connecting sync.Once
	failure    error
	connection *grpc.ClientConn
	hasher     hasher
	batchBytes int64
	executes   bool
}

// NewClient returns a client that connects when it is first used. The timeout is that of a small request.
func NewClient(server *endpoint.Endpoint, timeout time.Duration) *Client {
	invocation := &pb.RequestMetadata{ToolDetails: &pb.ToolDetails{ToolName: "axbuild"}, ToolInvocationId: uuid.NewString()}
	headers := metadata.Pairs(metadataHeader, string(withSHA256.message(invocation).data))
	for name, values := range server.Header {
		headers.Append(name, values...)
	}
	return &Client{server: server, instance: strings.TrimPrefix(server.URL.Path, "/"), timeout: timeout, metadata: headers}
}

// Close ends the connection.
func (c *Client) Close() {
	c.connecting.Do(func() { c.failure = errors.New("the connection is closed") })
	if c.connection != nil {
		_ = c.connection.Close()
	}
}

func (c *Client) connect(ctx context.Context) error {
	c.connecting.Do(func() {
		security := insecure.NewCredentials()
		if c.server.TLS != nil {
			security = credentials.NewTLS(c.server.TLS)
		}
		// With passthrough the address is dialled as it is, and DNS is asked for nothing else.
		c.connection, c.failure = grpc.NewClient("passthrough:///"+c.server.Address(), grpc.WithTransportCredentials(security),
			grpc.WithUserAgent("axbuild"), grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(MaxBlob+maxResult)))
		if c.failure == nil {
			c.failure = c.askCapabilities(ctx)
		}
	})
	return c.failure
}

func (c *Client) askCapabilities(ctx context.Context) error {
	var offer *pb.ServerCapabilities
	err := c.call(ctx, c.timeout, func(ctx context.Context) (err error) {
		offer, err = pb.NewCapabilitiesClient(c.connection).GetCapabilities(ctx, &pb.GetCapabilitiesRequest{InstanceName: c.instance})
		return err
	})
	if err != nil {
		return err
	}
	c.batchBytes, c.executes = maxBatchBytes, offer.GetExecutionCapabilities().GetExecEnabled()
	if most := offer.GetCacheCapabilities().GetMaxBatchTotalSizeBytes(); most > 0 {
		c.batchBytes = min(c.batchBytes, most)
	}
	c.hasher, err = chooseHasher(digestFunctions(offer))
	return err
}

// digestFunctions lists those that serve for all that the server does.
func digestFunctions(offer *pb.ServerCapabilities) []pb.DigestFunction_Value {
	switch execution := offer.GetExecutionCapabilities(); {
	case len(execution.GetDigestFunctions()) > 0:
		return execution.GetDigestFunctions()
	case execution.GetDigestFunction() != pb.DigestFunction_UNKNOWN:
		return []pb.DigestFunction_Value{execution.GetDigestFunction()}
	}
	return offer.GetCacheCapabilities().GetDigestFunctions()
}

// errNotFound is an answer that each caller gives its own meaning.
var errNotFound = errors.New("it does not have what was asked for")

func (c *Client) call(ctx context.Context, limit time.Duration, request func(context.Context) error) error {
	return try(metadata.NewOutgoingContext(ctx, c.metadata), limit, func(ctx context.Context) error {
		return explain(request(ctx))
	})
}

func explain(err error) error {
	s, isStatus := status.FromError(err)
	if err == nil || !isStatus {
		return err
	}
	err = fmt.Errorf("%v: %s", s.Code(), s.Message())
	switch s.Code() {
	case codes.NotFound:
		return errNotFound
	case codes.Unauthenticated, codes.PermissionDenied:
		return fmt.Errorf("%w (%v)", errRefused, s.Code())
	case codes.ResourceExhausted:
		return fmt.Errorf("%w (%w)", errFull, err)
	case codes.DataLoss:
		return damaged("%v", err)
	case codes.Unavailable, codes.Aborted, codes.Internal, codes.Unknown:
		return passingError{err}
	}
	return err
}

func (c *Client) resource(name string) string { return path.Join(c.instance, name) }

// Get implements Store.
func (c *Client) Get(ctx context.Context, name digest.Digest) ([]byte, error) {
	if err := c.connect(ctx); err != nil {
		return nil, err
	}
	var result *pb.ActionResult
	err := c.call(ctx, c.timeout, func(ctx context.Context) (err error) {
		result, err = pb.NewActionCacheClient(c.connection).GetActionResult(ctx, &pb.GetActionResultRequest{
			InstanceName: c.instance, DigestFunction: c.hasher.function,
			ActionDigest: actionFor(c.hasher, name)[0].digest, InlineOutputFiles: []string{valueFile},
		})
		return err
	})
	if errors.Is(err, errNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	file, err := valueIn(result)
	if err != nil {
		return nil, err
	}
	return c.content(ctx, file)
}

// Put implements Store. The protocol wants the action uploaded too, though nobody runs it.
func (c *Client) Put(ctx context.Context, name digest.Digest, value []byte) error {
	if err := c.connect(ctx); err != nil {
		return err
	}
	action, content := actionFor(c.hasher, name), c.hasher.blob(value)
	if err := c.upload(ctx, append(action, content)); err != nil {
		return err
	}
	return c.call(ctx, c.timeout, func(ctx context.Context) error {
		_, err := pb.NewActionCacheClient(c.connection).UpdateActionResult(ctx, &pb.UpdateActionResultRequest{
			InstanceName: c.instance, DigestFunction: c.hasher.function, ActionDigest: action[0].digest, ActionResult: resultOf(content),
		})
		return err
	})
}
