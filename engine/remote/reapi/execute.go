package reapi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"
)

const (
	// cancelLimit is how long leaving a command behind may take.
	cancelLimit = 500 * time.Millisecond
	maxLog      = 1 << 20
)

// A Command is a program to run on a cluster. Paths are from the folder that it runs in.
type Command struct {
	Arguments     []string
	Env, Platform map[string]string
	Inputs        map[string]*File
	Outputs       []string
	// Limit covers the time in the queue too. The client enforces it, since not every server does.
	Limit time.Duration
}

// A CommandError says that a command did not do its work, through no fault of the cluster.
type CommandError struct{ Reason string }

func (e *CommandError) Error() string { return e.Reason }

// Run runs a command, and returns its outputs in order. It never takes a result from the
// server's action cache, to which others can write without a signature.
func (c *Client) Run(ctx context.Context, command Command) ([]*File, error) {
	if err := c.connect(ctx); err != nil {
		return nil, err
	}
	if !c.executes {
		return nil, errors.New("it is only a cache, and runs nothing")
	}
	if !command.isText() {
		return nil, &CommandError{"a path or an argument is not UTF-8, as the protocol requires"}
	}
	blobs := command.blobs(c.hasher)
	var response *pb.ExecuteResponse
	err := errNotFound
	for attempt := 0; attempt < attempts && errors.Is(err, errNotFound); attempt++ { // An input may be evicted before it is used.
		if err = c.provide(ctx, command.Inputs, blobs); err == nil {
			response, err = c.execute(ctx, blobs[0].digest, command.Limit)
		}
	}
	switch {
	case err != nil:
		return nil, err
	case response.GetCachedResult():
		return nil, errors.New("it answered from its cache, which nobody has signed")
	case response.GetResult().GetExitCode() != 0:
		return nil, &CommandError{fmt.Sprintf("%s exited with status %d%s", command.Arguments[0], response.Result.ExitCode, c.lastWords(ctx, response.Result))}
	}
	return c.outputs(ctx, command, response.GetResult())
}

func (c *Command) isText() bool {
	texts := slices.Concat(c.Arguments, c.Outputs, slices.Collect(maps.Keys(c.Inputs)))
	for _, pairs := range []map[string]string{c.Env, c.Platform} {
		texts = slices.AppendSeq(slices.AppendSeq(texts, maps.Keys(pairs)), maps.Values(pairs))
	}
	return utf8.ValidString(strings.Join(texts, " "))
}

// blobs returns all that describes the command but its files. The action is first.
func (c *Command) blobs(h hasher) []blob {
	message, platform := newCommand(c.Arguments, slices.Sorted(slices.Values(c.Outputs))), &pb.Platform{}
	for _, name := range slices.Sorted(maps.Keys(c.Env)) {
		message.EnvironmentVariables = append(message.EnvironmentVariables, &pb.Command_EnvironmentVariable{Name: name, Value: c.Env[name]})
	}
	for _, name := range slices.Sorted(maps.Keys(c.Platform)) {
		platform.Properties = append(platform.Properties, &pb.Platform_Property{Name: name, Value: c.Platform[name]})
	}
	message.Platform = platform //nolint:staticcheck // Servers before version 2.2 look here.
	var folders []blob
	command, root := h.message(message), h.tree(c.Inputs, &folders)
	action := h.message(&pb.Action{
		CommandDigest: command.digest, InputRootDigest: root.digest, Platform: platform, Timeout: durationpb.New(c.Limit), DoNotCache: true,
	})
	return append([]blob{action, command, root}, folders...)
}

// An execution is one action on its way through a cluster.
type execution struct {
	*Client
	action *pb.Digest
	// operation is the server's name for it, while it may be running.
	operation string
	response  pb.ExecuteResponse
}

func (c *Client) execute(ctx context.Context, action *pb.Digest, limit time.Duration) (*pb.ExecuteResponse, error) {
	e := &execution{Client: c, action: action}
	err := c.call(ctx, limit, e.follow)
	if e.operation != "" {
		// Servers need not support this, and there is no more to do if one does not.
		_ = c.call(context.WithoutCancel(ctx), cancelLimit, func(ctx context.Context) error {
			_, err := longrunningpb.NewOperationsClient(c.connection).CancelOperation(ctx, &longrunningpb.CancelOperationRequest{Name: e.operation})
			return err
		})
	}
	return &e.response, err
}

// follow starts the action, or goes back to waiting for it after a broken stream.
func (e *execution) follow(ctx context.Context) (err error) {
	var stream grpc.ServerStreamingClient[longrunningpb.Operation]
	if service := pb.NewExecutionClient(e.connection); e.operation != "" {
		stream, err = service.WaitExecution(ctx, &pb.WaitExecutionRequest{Name: e.operation})
	} else {
		stream, err = service.Execute(ctx, &pb.ExecuteRequest{
			InstanceName: e.instance, DigestFunction: e.hasher.function, ActionDigest: e.action, SkipCacheLookup: true,
		})
	}
	for err == nil {
		var operation *longrunningpb.Operation
		if operation, err = stream.Recv(); operation.GetDone() {
			e.operation, err = "", e.conclude(operation)
			break
		} else if err == nil {
			e.operation = operation.GetName()
		}
	}
	switch {
	case errors.Is(err, io.EOF):
		return passingError{errors.New("it stopped reporting on an action")}
	case status.Code(err) == codes.FailedPrecondition: // The specification's word for a missing input. Older servers say NOT_FOUND.
		return fmt.Errorf("%w: %s", errNotFound, status.Convert(err).Message())
	}
	return err
}

func (e *execution) conclude(operation *longrunningpb.Operation) error {
	if failure := operation.GetError(); failure != nil {
		return status.ErrorProto(failure)
	}
	if operation.GetResponse().UnmarshalTo(&e.response) != nil {
		return damaged("an action ended with no response")
	}
	return status.ErrorProto(e.response.GetStatus())
}

func (c *Client) outputs(ctx context.Context, command Command, result *pb.ActionResult) ([]*File, error) {
	made := map[string]*pb.OutputFile{}
	for _, file := range result.GetOutputFiles() {
		made[file.GetPath()] = file
	}
	files := make([]*File, len(command.Outputs))
	for i, path := range command.Outputs {
		if made[path] == nil {
			return nil, &CommandError{command.Arguments[0] + " did not make " + path}
		}
		data, err := c.content(ctx, made[path])
		if err != nil {
			return nil, err
		}
		files[i] = &File{Data: data, Executable: made[path].GetIsExecutable()}
	}
	return files, nil
}

// lastWords returns a colon and the last line of a command's standard error, if that can be had.
func (c *Client) lastWords(ctx context.Context, result *pb.ActionResult) string {
	log := result.GetStderrRaw()
	if len(log) == 0 && result.GetStderrDigest().GetSizeBytes() <= maxLog {
		log, _ = c.content(ctx, &pb.OutputFile{Digest: result.GetStderrDigest()})
	}
	text := strings.TrimSpace(string(log))
	if text == "" {
		return ""
	}
	return ": " + text[strings.LastIndexByte(text, '\n')+1:]
}
