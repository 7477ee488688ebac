package remote

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"axbuild/engine/digest"
	"axbuild/engine/memo"
	"axbuild/engine/remote/reapi"
)

// waitPerUpload is how long a finished build waits for each bundle that is still to go, beyond two timeouts.
const waitPerUpload = 50 * time.Millisecond

// uploads sends bundles in the background, each by one goroutine at a time.
type uploads struct {
	breaker
	cache   *Cache
	turns   chan struct{}
	running sync.WaitGroup
	// The graph offers a result to each destination once. So the destination's name has a
	// mark, which is changed before the first upload, and changed back only if all arrive.
	markKey digest.Digest
	mark    []byte
	marking sync.Once

	mu sync.Mutex
	// queued has an entry, perhaps empty, for each module that a goroutine is serving.
	queued map[string]map[digest.Digest]memo.Result
	// added counts the bytes of the results, and is 0 only if there were none.
	added int64
}

func newUploads(ctx context.Context, cache *Cache) *uploads {
	o := cache.options
	u := &uploads{
		breaker: newBreaker(ctx, "upload to the remote cache", o.Server, o.Faults), cache: cache, turns: make(chan struct{}, reapi.Connections),
		markKey: digest.OfParts("uploads", o.Server.String()), queued: map[string]map[digest.Digest]memo.Result{},
	}
	u.mark, _ = o.Local.Get(u.markKey)
	return u
}

func (u *uploads) destination() string {
	return digest.OfParts(u.server.String(), u.cache.options.Key.Signer(), string(u.mark)).String()
}

func (u *uploads) add(module string, results map[digest.Digest]memo.Result) {
	var size int64
	for _, result := range results {
		if result.Signer == "" {
			size += int64(len(digest.Digest{}) + len(result.Data))
		}
	}
	if size == 0 {
		return
	}
	u.marking.Do(func() { u.cache.options.Local.Put(u.markKey, []byte(rand.Text())) })
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.added += size; u.queued[module] == nil {
		u.queued[module] = map[digest.Digest]memo.Result{}
		u.running.Go(func() { u.serve(module) })
	}
	maps.Copy(u.queued[module], results)
}

func (u *uploads) serve(module string) {
	u.turns <- struct{}{}
	defer func() { <-u.turns }()
	for results := u.take(module); len(results) > 0; results = u.take(module) {
		if u.ctx.Err() == nil {
			u.note(u.send(module, results))
		}
	}
}

func (u *uploads) take(module string) map[digest.Digest]memo.Result {
	u.mu.Lock()
	defer u.mu.Unlock()
	results := u.queued[module]
	if u.queued[module] = map[digest.Digest]memo.Result{}; len(results) == 0 {
		delete(u.queued, module)
	}
	return results
}

// send adds to the server's bundle. Two builds that do so at once can lose one's part, which only costs hits.
func (u *uploads) send(module string, results map[digest.Digest]memo.Result) error {
	newest, err := u.cache.newest(u.ctx, module)
	if err != nil {
		return err
	}
	old, _ := newest.bundle() // A damaged one is replaced.
	name, key := u.cache.nameOf(module), u.cache.options.Key
	old = slices.DeleteFunc(old, func(p *part) bool { return p.check(name) != "" })
	news := old.lacking(key.Signer(), results)
	if len(news) == 0 {
		return nil
	}
	data := append(bundle{newPart(key, name, news)}, old.worthKeeping(results)...).encode()
	if len(data) == 0 {
		return nil // The results are too large to share.
	}
	return u.cache.replace(u.ctx, module, newest, data)
}

// lacking returns the results that were made here, and that a signer has not put in the bundle as they are now.
func (b bundle) lacking(signer string, results map[digest.Digest]memo.Result) map[digest.Digest][]byte {
	signed := map[digest.Digest][]byte{}
	for _, p := range slices.Backward(b) {
		if p.signer == signer {
			maps.Copy(signed, p.results)
		}
	}
	news := map[digest.Digest][]byte{}
	for key, result := range results {
		if data, has := signed[key]; result.Signer == "" && (!has || !bytes.Equal(data, result.Data)) {
			news[key] = result.Data
		}
	}
	return news
}

// worthKeeping returns the parts that have a result in use, whoever signed them, and the newest of the rest.
func (b bundle) worthKeeping(inUse map[digest.Digest]memo.Result) bundle {
	spare := 0
	return slices.DeleteFunc(b, func(p *part) bool {
		for key := range p.results {
			if _, used := inUse[key]; used {
				return false
			}
		}
		spare++
		return spare > spareParts
	})
}

func (u *uploads) finish() {
	u.mu.Lock()
	added := u.added
	limit := 2*u.cache.options.Timeout + time.Duration(len(u.queued))*waitPerUpload + reapi.TransferTime(added)
	u.mu.Unlock()
	timer := time.AfterFunc(limit, func() { u.note(errors.New("it is too slow to wait for")) })
	u.running.Wait()
	if timer.Stop(); added > 0 && u.ctx.Err() == nil {
		u.cache.options.Local.Put(u.markKey, u.mark)
	}
	u.trip()
}
