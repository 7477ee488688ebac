package pipeline

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"axbuild/engine/source"
	"axbuild/engine/store"
)

var kills = flag.Int("kills", 25, "the number of builds to kill")

// TestMain lets the test binary be a build of its own, which can be killed.
func TestMain(m *testing.M) {
	if os.Getenv("BUILD_ROOT") == "" {
		os.Exit(m.Run())
	}
	cache := store.Open(os.Getenv("BUILD_CACHE"), store.Options{Warn: func(message string) { fmt.Println(message) }})
	s := Open(os.Getenv("BUILD_ROOT"), cache)
	request := requestFor(os.Args[1:])
	if os.Getenv("BUILD_HANGS") != "" {
		request.Jobs, request.Progress = 1, func(p Progress) {
			if p.Ran == 3 {
				time.Sleep(time.Hour)
			}
		}
	}
	report, err := s.Build(context.Background(), request)
	s.Close()
	cache.Close()
	if err != nil {
		panic(err)
	}
	fmt.Print(strings.ReplaceAll(verdicts(report), "*", ""))
}

func (c *checkout) process() *exec.Cmd {
	command := exec.CommandContext(c.t.Context(), os.Args[0], c.request().Sources...)
	command.Env = append(os.Environ(), "BUILD_ROOT="+c.root, "BUILD_CACHE="+c.cache)
	return command
}

// ladder writes modules that each call the one before, and returns their
// verdicts. The one at a rung, if there is any, has an invalid contract.
func (c *checkout) ladder(version, rung int) (want string) {
	var items []string
	for i := range 6 {
		text, verdict := "#@ ensures result >= 0\ndef f0() -> int:\n    return %d\n", "proved"
		if i > 0 {
			text = fmt.Sprintf("from m%d import f%[1]d\n#@ ensures result >= 0\ndef f%d() -> int:\n    return f%[1]d() + %%d\n", i-1, i)
		}
		if i == rung {
			text, verdict = strings.Replace(text, "    return", "    #@ assert nonsense\n    return", 1), "invalid"
		} else if i > rung {
			verdict = "conditional"
		}
		c.write(fmt.Sprintf("m%d.py", i), fmt.Sprintf(text, version/(i+1)))
		items = append(items, fmt.Sprintf("f%d %s", i, verdict))
	}
	return strings.Join(items, ", ")
}

func (c *checkout) expectFromProcess(want string) {
	if output, err := c.process().CombinedOutput(); err != nil || string(output) != want {
		c.t.Errorf("the build gave %s (%v), want %s", output, err, want)
	}
}

func TestKilledBuildsLeaveLaterVerdictsRight(t *testing.T) {
	c, rng := newCheckout(t, nil), rand.New(rand.NewPCG(1, 0))
	for round := range *kills {
		want := c.ladder(2*round, rng.IntN(9))
		start := time.Now()
		c.expectFromProcess(want)
		usual := time.Since(start)

		want = c.ladder(2*round+1, rng.IntN(9))
		victim := c.process()
		must(t, victim.Start())
		// Most of the writing is at the end of a build.
		time.Sleep(time.Duration(float64(usual) * (1.1 - rng.Float64()*rng.Float64())))
		must(t, victim.Process.Kill())
		_ = victim.Wait() // it may have finished first
		c.expectFromProcess(want)
	}
}

func TestFinishedProofsSurviveAKill(t *testing.T) {
	c := newCheckout(t, shop())
	victim := c.process()
	victim.Env = append(victim.Env, "BUILD_HANGS=1")
	must(t, victim.Start())
	cache := store.Open(c.cache, store.Options{})
	defer cache.Close()
	for stats := (store.Stats{}); stats.Results < 4; time.Sleep(50 * time.Millisecond) { // two proofs, and the solver's version twice
		var err error
		stats, err = cache.Stats()
		must(t, err)
	}
	must(t, victim.Process.Kill())
	_ = victim.Wait()
	expect(t, verdicts(c.build()), "fee assumed, bill proved, vat proved*, gross proved*, unused proved*")
}

func TestEightBuildsAtOnce(t *testing.T) {
	first, second := newCheckout(t, source.Memory{}), newCheckout(t, source.Memory{})
	second.cache = first.cache
	for round := range 4 {
		var builds sync.WaitGroup
		for i, c := range []*checkout{first, second} {
			want := c.ladder(round, 2*round+i)
			for range 4 {
				builds.Go(func() { c.expectFromProcess(want) })
			}
		}
		builds.Wait()
	}
}
