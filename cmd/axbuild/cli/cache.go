package cli

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"axbuild/actions/run"
	"axbuild/cmd/axbuild/report"
)

func (a *app) cacheCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "cache",
		Short: "Measure, shrink, empty or audit the cache, or make a key for sharing it",
		Long: `The cache is in $AXBUILD_CACHE_DIR, or else in the user's cache folder, and all checkouts share it.
Above $AXBUILD_CACHE_MAX (default 2G) the least recently used entries are evicted.`,
		Args: cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 0 {
				return unknownCommand(command, args[0])
			}
			return misuse(command, "usage: axbuild cache stats|gc|clean|audit|keygen")
		},
	}
	var maxSize string
	gc := a.storeCommand("gc", "Evict the least recently used entries down to the size cap", func(r *report.Cache) error { return a.collect(r, maxSize) })
	gc.Flags().StringVar(&maxSize, "max-size", "", "shrink to `SIZE`, such as 500M, instead")
	command.AddCommand(
		a.storeCommand("stats", "Show what the cache holds", func(*report.Cache) error { return nil }),
		gc,
		a.keygenCommand(),
		a.storeCommand("clean", "Empty the cache, and remove nothing that axbuild did not make", func(r *report.Cache) error {
			before, _ := a.cache.Stats() // A cache too broken to measure can still be emptied.
			r.Removed = &before
			return a.cache.Clean()
		}),
		&cobra.Command{
			Use:   "audit [PATTERN|PATH...]",
			Short: "Prove again what the cache holds, and compare",
			Long:  "Prove again what the cache holds for some targets (default //...), and compare. Exits 1 if an entry was wrong, and replaces it.",
			RunE:  action(a.audit),
		},
	)
	return command
}

// storeCommand makes a command that changes the cache, and then shows what it holds.
func (a *app) storeCommand(name, summary string, change func(*report.Cache) error) *cobra.Command {
	return &cobra.Command{Use: name, Short: summary, Args: arguments(0, 0), RunE: func(*cobra.Command, []string) error {
		err := a.openCache()
		if err != nil {
			return err
		}
		result := report.Cache{Dir: a.cache.Dir()}
		if err := change(&result); err != nil {
			return err
		}
		if result.Stats, err = a.cache.Stats(); err != nil {
			return err
		}
		return a.show(result)
	}}
}

func (a *app) collect(result *report.Cache, maxSize string) error {
	stats, err := a.cache.Stats()
	if err != nil {
		return err
	}
	if maxSize != "" {
		if stats.MaxBytes, err = parseSize(maxSize); err != nil {
			return usagef("--max-size: %v", err)
		}
	}
	evicted, err := a.cache.GC(stats.MaxBytes)
	result.Removed = &evicted
	return err
}

func (a *app) audit(ctx context.Context, args []string) error {
	prepared, err := a.prepare(ctx, args, run.Audit)
	if err != nil {
		return err
	}
	audit, err := a.session.Pipeline.Audit(ctx, prepared.Request)
	if err != nil {
		return err
	}
	audit.Checked, audit.Wrong = audit.Checked+prepared.Made.Audited, append(audit.Wrong, prepared.Made.Wrong...)
	return a.judge(report.Audit{Audit: audit}, len(audit.Wrong) == 0)
}

// parseSize reads a number of bytes with an optional K, M, G or T, each 1024 times the last.
func parseSize(text string) (int64, error) {
	number := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(strings.TrimSpace(text)), "B"), "I")
	scale := 1.0
	for i, unit := range []string{"K", "M", "G", "T"} {
		if rest, ok := strings.CutSuffix(number, unit); ok {
			number, scale = rest, math.Pow(1024, float64(i+1))
			break
		}
	}
	size, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if size *= scale; err == nil && size >= 0 && size < math.MaxInt64 {
		return int64(size), nil
	}
	return 0, fmt.Errorf("%q is not a size such as 500M or 2G", text)
}
