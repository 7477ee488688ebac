package reapi

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/anypb"
)

// A step answers one call of Execute or WaitExecution.
type step func(grpc.ServerStream) error

func finishing(response *pb.ExecuteResponse) step {
	return func(stream grpc.ServerStream) error {
		packed, err := anypb.New(response)
		return errors.Join(err, stream.SendMsg(&longrunningpb.Operation{Done: true, Result: &longrunningpb.Operation_Response{Response: packed}}), errAnswered)
	}
}

func refusing(code codes.Code) step {
	return func(grpc.ServerStream) error { return status.Error(code, "no") }
}

func queueing(then step) step {
	return func(stream grpc.ServerStream) error {
		if err := stream.SendMsg(&longrunningpb.Operation{Name: "operations/1"}); err != nil {
			return err
		}
		return then(stream)
	}
}

func hanging(stream grpc.ServerStream) error {
	<-stream.Context().Done()
	return stream.Context().Err()
}

// run returns what a command gave, and the calls that concerned its execution.
func (f *fake) run(ctx context.Context, limit time.Duration, steps ...step) (outcome, calls string) {
	f.store([]byte("made"))
	next := make(chan step, len(steps))
	for _, s := range steps {
		next <- s
	}
	f.intercept = func(method string, stream grpc.ServerStream) error {
		if !strings.Contains(method, "Execut") {
			return nil
		}
		return (<-next)(stream)
	}
	files, err := f.client().Run(ctx, Command{
		Arguments: []string{"./tool"}, Outputs: []string{"out"}, Limit: limit,
		Inputs: map[string]*File{"tool": {Data: make([]byte, maxBatchBytes), Executable: true}, "a/b/c": {Data: []byte("c")}},
	})
	f.mu.Lock()
	defer f.mu.Unlock()
	calls = strings.Join(slices.DeleteFunc(f.calls, func(call string) bool { return !strings.Contains(call, "Execut") && call != "CancelOperation" }), " ")
	if err != nil {
		return err.Error(), calls
	}
	return string(files[0].Data), calls
}

func TestExecution(t *testing.T) {
	result := &pb.ActionResult{OutputFiles: []*pb.OutputFile{{Path: "out", Digest: withBLAKE3.blob([]byte("made")).digest}}}
	good := finishing(&pb.ExecuteResponse{Result: result})
	for name, c := range map[string]struct {
		steps          []step
		outcome, calls string
	}{
		"busy":            {[]step{refusing(codes.Unavailable), good}, "made", "Execute Execute"},
		"a broken stream": {[]step{queueing(refusing(codes.Unavailable)), good}, "made", "Execute WaitExecution"},
		"a lost operation": {
			[]step{queueing(refusing(codes.Unavailable)), refusing(codes.NotFound), good}, "made", "Execute WaitExecution CancelOperation Execute",
		},
		"an evicted input": {[]step{finishing(&pb.ExecuteResponse{Status: status.New(codes.FailedPrecondition, "").Proto()}), good}, "made", "Execute Execute"},
		"never":            {slices.Repeat([]step{refusing(codes.Internal)}, attempts), "Internal: no", "Execute Execute Execute"},
		"a cached result":  {[]step{finishing(&pb.ExecuteResponse{Result: result, CachedResult: true})}, "nobody has signed", "Execute"},
		"no output":        {[]step{finishing(&pb.ExecuteResponse{})}, "did not make out", "Execute"},
		"a failure":        {[]step{finishing(&pb.ExecuteResponse{Result: &pb.ActionResult{ExitCode: 2, StderrRaw: []byte("a\nb\n")}})}, "status 2: b", "Execute"},
	} {
		if outcome, calls := newFake(t).run(t.Context(), time.Minute, c.steps...); !strings.HasSuffix(outcome, c.outcome) || calls != c.calls {
			t.Errorf("%s: got %q after %q", name, outcome, calls)
		}
	}
}

func TestTheClientEnforcesTheLimit(t *testing.T) {
	if outcome, _ := newFake(t).run(t.Context(), 50*time.Millisecond, queueing(hanging)); outcome != "no answer in 50ms" {
		t.Errorf("got %q", outcome)
	}
}

func TestAnInterruptCancelsTheOperation(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	outcome, calls := newFake(t).run(ctx, time.Minute, queueing(refusing(codes.Unavailable)), func(stream grpc.ServerStream) error {
		interrupt()
		return hanging(stream)
	})
	if outcome != context.Canceled.Error() || calls != "Execute WaitExecution CancelOperation" {
		t.Errorf("got %q after %q", outcome, calls)
	}
}
