package remote

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"axbuild/engine/remote/reapi"
)

// A build has few workers, so a round trip for each module would leave it idle. As a file system does,
// it reads further ahead while that pays: an edit costs a few bundles, and a fill hides the latency.
const (
	minAhead    = 2
	aheadPerHit = 8
	maxAhead    = 4 * reapi.Connections
)

// A server that answers every request just in time could still hold a build up for minutes. So, beyond
// one timeout, the build waits only about as long in all as the work itself would take.
const (
	worthOfProof  = 5 * time.Millisecond
	worthOfAction = 250 * time.Millisecond
)

var errSlow = errors.New("it is slower than doing the work here")

// downloads gets each bundle at most once.
type downloads struct {
	breaker
	get      func(ctx context.Context, module string) (slot, error)
	expected []string
	turns    chan struct{}
	running  sync.WaitGroup

	mu      sync.Mutex
	started map[string]*download
	ahead   int
	// patience is the waiting that is left. It has been running down since a time, if anyone waits.
	patience time.Duration
	waiting  int
	since    time.Time
}

type download struct {
	done   chan struct{}
	bundle bundle
	taken  bool
	// awaited is false while it has only been read ahead.
	awaited bool
}

func newDownloads(b breaker, options Options, get func(context.Context, string) (slot, error)) *downloads {
	return &downloads{
		breaker: b, get: get, expected: options.Expected, patience: options.Timeout,
		turns: make(chan struct{}, reapi.Connections), started: map[string]*download{},
	}
}

// await returns a module's bundle, from which some results are wanted, and whether the server has anything in its place.
func (d *downloads) await(module string, wanted int) (b bundle, taken bool) {
	d.mu.Lock()
	foreseen := d.started[module] != nil
	mine := d.start(module)
	if at, expected := slices.BinarySearch(d.expected, module); expected {
		if !mine.awaited {
			d.readAhead(d.expected[at+1:], foreseen)
		}
		d.patience += time.Duration(wanted) * worthOfProof
	} else {
		d.patience += worthOfAction
	}
	mine.awaited = true
	d.countWaiting(+1)
	d.mu.Unlock()

	<-mine.done

	d.mu.Lock()
	defer d.mu.Unlock()
	if d.countWaiting(-1); d.patience < 0 {
		d.note(errSlow)
	}
	return mine.bundle, mine.taken
}

func (d *downloads) countWaiting(change int) {
	now := time.Now()
	if d.waiting > 0 {
		d.patience -= now.Sub(d.since)
	}
	d.waiting, d.since = d.waiting+change, now
}

func (d *downloads) readAhead(next []string, paid bool) {
	if paid {
		d.ahead = min(d.ahead+aheadPerHit, maxAhead)
	} else {
		d.ahead = max(d.ahead/2, minAhead)
	}
	for _, module := range next[:min(len(next), d.ahead)] {
		d.start(module)
	}
}

func (d *downloads) start(module string) *download {
	if d.started[module] != nil {
		return d.started[module]
	}
	one := &download{done: make(chan struct{})}
	d.started[module] = one
	d.running.Go(func() {
		defer close(one.done)
		d.turns <- struct{}{}
		defer func() { <-d.turns }()
		if d.ctx.Err() == nil {
			s, err := d.get(d.ctx, module)
			if one.taken = s.taken(); err == nil {
				one.bundle, err = s.bundle()
			}
			d.note(err)
		}
	})
	return one
}

// finish drops what was read ahead in vain.
func (d *downloads) finish() {
	d.trip()
	d.running.Wait()
}
