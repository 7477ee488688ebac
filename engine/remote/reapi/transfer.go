package reapi

import (
	"context"
	"errors"
	"io"
	"slices"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"github.com/google/uuid"
	"google.golang.org/genproto/googleapis/bytestream"
	"google.golang.org/grpc/status"
)

const (
	// maxBatchBytes is well within gRPC's usual limit on a message, 4 MiB.
	maxBatchBytes = 1 << 20
	// batchOverhead is more than a blob's digest and framing add to a batch.
	batchOverhead = 200
	chunkBytes    = 256 << 10
	// maxDigests is how many blobs are asked about at once.
	maxDigests = 4096
)

// content uses ByteStream, which every server has, and not BatchReadBlobs.
func (c *Client) content(ctx context.Context, file *pb.OutputFile) ([]byte, error) {
	return c.hasher.content(file, func(d *pb.Digest) (data []byte, err error) {
		err = c.call(ctx, c.timeout+TransferTime(d.SizeBytes), func(ctx context.Context) (err error) {
			data, err = c.read(ctx, d)
			return err
		})
		if errors.Is(err, errNotFound) {
			return nil, errEvicted
		}
		return data, err
	})
}

func (c *Client) read(ctx context.Context, d *pb.Digest) (data []byte, err error) {
	stream, err := bytestream.NewByteStreamClient(c.connection).Read(ctx, &bytestream.ReadRequest{ResourceName: c.resource(c.hasher.resource(d))})
	if err != nil {
		return nil, err
	}
	for int64(len(data)) <= d.SizeBytes {
		chunk, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return data, nil
		} else if err != nil {
			return nil, err
		}
		data = append(data, chunk.GetData()...)
	}
	return nil, errOversized
}

// upload sends small blobs in batches, and large ones as streams.
func (c *Client) upload(ctx context.Context, blobs []blob) error {
	var batch []*pb.BatchUpdateBlobsRequest_Request
	var size int64
	for _, b := range blobs {
		cost := b.digest.SizeBytes + batchOverhead
		if cost > c.batchBytes {
			if err := c.call(ctx, c.timeout+TransferTime(cost), func(ctx context.Context) error { return c.write(ctx, b) }); err != nil {
				return err
			}
			continue
		}
		if size+cost > c.batchBytes {
			if err := c.sendBatch(ctx, batch, size); err != nil {
				return err
			}
			batch, size = nil, 0
		}
		batch, size = append(batch, &pb.BatchUpdateBlobsRequest_Request{Digest: b.digest, Data: b.data}), size+cost
	}
	return c.sendBatch(ctx, batch, size)
}

func (c *Client) sendBatch(ctx context.Context, batch []*pb.BatchUpdateBlobsRequest_Request, size int64) error {
	if len(batch) == 0 {
		return nil
	}
	return c.call(ctx, c.timeout+TransferTime(size), func(ctx context.Context) error {
		answer, err := pb.NewContentAddressableStorageClient(c.connection).BatchUpdateBlobs(ctx,
			&pb.BatchUpdateBlobsRequest{InstanceName: c.instance, DigestFunction: c.hasher.function, Requests: batch})
		for _, response := range answer.GetResponses() {
			if err := status.ErrorProto(response.GetStatus()); err != nil {
				return err
			}
		}
		return err
	})
}

func (c *Client) write(ctx context.Context, b blob) error {
	stream, err := bytestream.NewByteStreamClient(c.connection).Write(ctx)
	if err != nil {
		return err
	}
	name, size := c.resource("uploads/"+uuid.NewString()+"/"+c.hasher.resource(b.digest)), b.digest.SizeBytes
	for start := int64(0); start < size; start += chunkBytes {
		end := min(start+chunkBytes, size)
		// Sending fails when the server has answered early, as it may if it has the blob. The answer says why.
		if stream.Send(&bytestream.WriteRequest{ResourceName: name, WriteOffset: start, Data: b.data[start:end], FinishWrite: end == size}) != nil {
			break
		}
	}
	answer, err := stream.CloseAndRecv()
	if err == nil && answer.GetCommittedSize() != size {
		return errors.New("it kept only part of an upload")
	}
	return err
}

// missing returns those of some blobs that the server lacks, each once.
func (c *Client) missing(ctx context.Context, blobs []blob) ([]blob, error) {
	lacks := map[string]bool{}
	for some := range slices.Chunk(blobs, maxDigests) {
		request := &pb.FindMissingBlobsRequest{InstanceName: c.instance, DigestFunction: c.hasher.function}
		for _, b := range some {
			request.BlobDigests = append(request.BlobDigests, b.digest)
		}
		err := c.call(ctx, c.timeout, func(ctx context.Context) error {
			answer, err := pb.NewContentAddressableStorageClient(c.connection).FindMissingBlobs(ctx, request)
			for _, d := range answer.GetMissingBlobDigests() {
				lacks[d.GetHash()] = true
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	var lacked []blob
	for _, b := range blobs {
		if lacks[b.digest.Hash] {
			lacked, lacks[b.digest.Hash] = append(lacked, b), false
		}
	}
	return lacked, nil
}
