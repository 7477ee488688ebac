// Package remote shares results between machines, through a server that nobody has to trust.
// A result counts only if a trusted key has signed it together with its action's key.
package remote

import (
	"context"
	"maps"
	"sync"
	"time"

	"axbuild/engine/digest"
	"axbuild/engine/memo"
	"axbuild/engine/remote/endpoint"
	"axbuild/engine/remote/reapi"
	"axbuild/engine/remote/signing"
	"axbuild/engine/store"
	"axbuild/engine/trace"
)

// Options configure a Cache.
type Options struct {
	// Server may be nil. Results that were fetched earlier still count while their signers are trusted.
	Server *endpoint.Endpoint
	// Timeout is that of a small request.
	Timeout time.Duration
	Trusted map[string]bool
	// Key signs uploads. If it is nil, there are none.
	Key *signing.Key
	// Namespace keeps apart the bundles of programs that cannot use each other's results.
	Namespace digest.Digest
	// Expected lists the bundles that may be fetched, sorted, which is also the likely order.
	Expected []string
	// Local remembers that an upload was cut short.
	Local  *store.Store
	Faults *Faults
}

// A Cache serves one build. It implements memo.Shared.
type Cache struct {
	options Options
	server  reapi.Store
	// firsts and lasts get the slots of those names.
	firsts, lasts *downloads
	writes        *uploads

	mu      sync.Mutex
	ignored map[digest.Digest]objection
}

// Open returns a cache that contacts its server only when it is asked for something.
func Open(ctx context.Context, options Options) *Cache {
	c := &Cache{options: options, ignored: map[digest.Digest]objection{}}
	if options.Server != nil {
		c.server = reapi.Open(options.Server, options.Timeout)
		reading := newBreaker(ctx, "read from the remote cache", options.Server, options.Faults)
		c.firsts, c.lasts = newDownloads(reading, options, c.first), newDownloads(reading, options, c.last)
		if options.Key != nil {
			c.writes = newUploads(ctx, c)
		}
	}
	return c
}

// Close waits for the uploads, and warns of the results that were ignored.
func (c *Cache) Close() {
	if c.writes != nil {
		c.writes.finish()
	}
	if c.server != nil {
		c.firsts.finish()
		c.lasts.finish()
		c.server.Close()
	}
	c.warnOfIgnored()
}

// Trusts implements memo.Shared.
func (c *Cache) Trusts(signer string) bool { return c.options.Trusted[signer] }

// Destination implements memo.Shared.
func (c *Cache) Destination() string {
	if c.writes == nil {
		return ""
	}
	return c.writes.destination()
}

// Publish implements memo.Shared. It returns at once.
func (c *Cache) Publish(_ context.Context, module string, results map[digest.Digest]memo.Result) {
	c.writes.add(module, results)
}

// Fetch implements memo.Shared.
func (c *Cache) Fetch(ctx context.Context, module string, keys []digest.Digest) map[digest.Digest]memo.Entry {
	if c.server == nil {
		return nil
	}
	defer trace.Span(ctx, "fetch", module)()
	entries, ignored := map[digest.Digest]memo.Entry{}, map[digest.Digest]objection{}
	for _, reads := range []*downloads{c.firsts, c.lasts} {
		b, taken := reads.await(module, len(keys))
		if c.sift(b, c.nameOf(module), keys, entries, ignored); !taken || len(entries) == len(keys) {
			break
		}
	}
	maps.DeleteFunc(ignored, func(key digest.Digest, _ objection) bool { return entries[key].Signer != "" })
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.Copy(c.ignored, ignored)
	return entries
}

// sift enters, for each key, the first result in a bundle that counts, and any objection to one before it.
func (c *Cache) sift(b bundle, name digest.Digest, keys []digest.Digest, entries map[digest.Digest]memo.Entry, ignored map[digest.Digest]objection) {
	for _, p := range b {
		offered := p.offers(keys, entries)
		if p.name != name {
			offered = keys // It is in the place of whatever the server had for them.
		}
		if len(offered) == 0 {
			continue
		}
		why := c.objectionTo(p, name)
		for _, key := range offered {
			if why == (objection{}) {
				entries[key] = memo.Entry{Data: p.results[key], Signer: p.signer}
			} else {
				ignored[key] = why
			}
		}
	}
}

// offers returns those of some keys that a part has, and that are not yet answered.
func (p *part) offers(keys []digest.Digest, answered map[digest.Digest]memo.Entry) (offered []digest.Digest) {
	for _, key := range keys {
		if _, has := p.results[key]; has && answered[key].Signer == "" {
			offered = append(offered, key)
		}
	}
	return offered
}
