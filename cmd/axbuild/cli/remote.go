package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"axbuild/actions/delegate"
	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/team"
	"axbuild/engine/remote/signing"
)

func (a *app) addRemoteFlags(flags *pflag.FlagSet) {
	t := &a.team
	flags.StringVar(&t.Cache, "remote-cache", "", "read results from the cache at `URL` (http, https, grpc or grpcs), or \"off\"")
	flags.BoolVar(&t.Upload, "remote-upload", false, "sign what this machine made, and write it to the remote cache")
	flags.StringArrayVar(&t.Trusted, "remote-trust", nil, "accept results signed by this public `KEY`")
	flags.StringVar(&t.KeyFile, "remote-signing-key", "", "sign with the key in `FILE` (default $AXBUILD_SIGNING_KEY, or the user's own)")
	flags.StringArrayVar(&t.Headers, "remote-header", nil, "send the header `[HOST/]NAME=VALUE`")
	flags.DurationVar(&t.Timeout, "remote-timeout", team.DefaultTimeout, "give up on a server that does not answer in this `TIME`")
	flags.BoolVar(&t.Required, "remote-required", false, "exit 3 if a server fails")
	flags.StringVar(&t.Executor, "remote-executor", "", "prove and run actions on the cluster at `URL` (grpc or grpcs), or \"off\"")
	flags.StringToStringVar(&t.Platform, "remote-platform", nil, "choose the cluster's workers by the property `NAME=VALUE`")
	flags.StringVar(&t.Worker, "remote-worker", "", "use the axbuild `PROGRAM` that the workers have, and do not send this one")
	flags.StringVar(&t.Solver, "remote-solver", "", "use the Z3 `PROGRAM` that the workers have, and do not send this machine's")
	flags.Var((*shardFlag)(&a.request.Shard), "shard", "prove only part `I/N` of the files, counting from 1")
}

type shardFlag pipeline.Shard

func (s *shardFlag) Type() string { return "I/N" }

func (s *shardFlag) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

func (s *shardFlag) Set(text string) error {
	left, right, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(left)
	count, countErr := strconv.Atoi(right)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return errors.New("a shard is I/N, with I from 1 to N")
	}
	*s = shardFlag{Index: index, Count: count}
	return nil
}

func (a *app) keygenCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "keygen [FILE]",
		Short: "Make a key for signing shared results, and print its public half",
		Long: `Make a key for signing shared results, and print its public half, which others can then trust.
The default file is in the user's config folder. If the file has a key already, it is kept.`,
		Args: arguments(0, 1),
		RunE: action(func(_ context.Context, args []string) error {
			path, err := team.DefaultKeyFile()
			if len(args) > 0 {
				path = args[0]
			} else if err != nil {
				return err
			}
			key, created, err := signing.ReadOrCreate(path)
			if err != nil {
				return err
			}
			result := report.Key{Public: key.Signer(), Path: path, Created: created}
			a.status.Print(result.Note)
			return a.show(result)
		}),
	}
}

// workerCommand is what a cluster runs.
func workerCommand() *cobra.Command {
	return &cobra.Command{
		Use: delegate.WorkerCommand + " Z3", Hidden: true, Args: arguments(1, 1),
		RunE: action(func(ctx context.Context, args []string) error { return delegate.Work(ctx, args[0]) }),
	}
}
