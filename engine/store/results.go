package store

import (
	"encoding/binary"
	"sync"
	"time"

	"axbuild/engine/digest"
)

// The first byte of a key says what it is. An entry, which is what eviction
// removes, is one result or one area; the rest of its key is a digest.
const (
	resultPrefix = "r" // when it was made, then the bytes
	areaPrefix   = "a" // followed by keys of the owner's choosing
	usedPrefix   = "u" // followed by an entry's key: when it was last used
)

const timeSize = 8

// flushDelay bounds the finished work that a killed process loses.
const flushDelay = 500 * time.Millisecond

// touchAfter is how stale a time of use may get before a read alone causes a write.
const touchAfter = 24 * time.Hour

// pending holds what the next transaction will write.
type pending struct {
	mu      sync.Mutex
	results map[digest.Digest][]byte
	staged  map[string][]byte
	touched []string
	timer   *time.Timer
}

// Get returns the result stored under an action's key.
func (s *Store) Get(key digest.Digest) ([]byte, bool) {
	s.pending.mu.Lock()
	value, ok := s.pending.results[key]
	s.pending.mu.Unlock()
	if ok {
		return value, true
	}
	entry := resultPrefix + key.Raw()
	if !s.View(func(r *Reader) { value = r.Get(entry) }) || len(value) < timeSize {
		return nil, false
	}
	s.touch(entry, false)
	return value[timeSize:], true
}

// Put stores an action's result, which must not change afterwards. It is written within flushDelay.
func (s *Store) Put(key digest.Digest, value []byte) {
	p := &s.pending
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.results == nil {
		p.results = map[digest.Digest][]byte{}
	}
	p.results[key] = value
	s.scheduleFlush()
}

// Stage sets a key of an area, or deletes it if the value is nil, with the next
// transaction and within flushDelay. Until then, readers do not see it.
func (s *Store) Stage(key string, value []byte) {
	p := &s.pending
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.staged == nil {
		p.staged = map[string][]byte{}
	}
	p.staged[key] = value
	s.scheduleFlush()
}

func (s *Store) touch(entry string, urgent bool) {
	s.pending.mu.Lock()
	defer s.pending.mu.Unlock()
	s.pending.touched = append(s.pending.touched, entry)
	if urgent {
		s.scheduleFlush()
	}
}

func (s *Store) scheduleFlush() {
	if s.pending.timer == nil {
		s.pending.timer = time.AfterFunc(flushDelay, s.Flush)
	}
}

// Flush writes the pending results now.
func (s *Store) Flush() {
	s.pending.mu.Lock()
	due := s.pending.timer != nil
	s.pending.mu.Unlock()
	if due {
		s.Update(func(*Writer) {})
	}
}

func (p *pending) drain(w *Writer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := timeBytes(time.Now())
	for key, value := range p.results {
		w.Set(resultPrefix+key.Raw(), append(now[:timeSize:timeSize], value...))
	}
	for key, value := range p.staged {
		if value == nil {
			w.Delete(key)
		} else {
			w.Set(key, value)
		}
	}
	for _, entry := range p.touched {
		w.Set(usedPrefix+entry, now)
	}
	if p.timer != nil {
		p.timer.Stop()
	}
	p.results, p.staged, p.touched, p.timer = nil, nil, nil, nil
}

// Area returns the prefix of a group of keys that is evicted as a whole, such
// as the graph of one checkout, and notes that it is in use.
func (s *Store) Area(name ...string) string {
	entry := areaPrefix + digest.OfParts(name...).Raw()[:areaNameSize]
	var used []byte
	s.View(func(r *Reader) { used = r.Get(usedPrefix + entry) })
	s.touch(entry, used != nil && time.Since(parseTime(used)) > touchAfter)
	return entry
}

const areaNameSize = 16

func timeBytes(t time.Time) []byte {
	return binary.BigEndian.AppendUint64(nil, uint64(t.UnixNano()))
}

func parseTime(data []byte) time.Time {
	if len(data) < timeSize {
		return time.Time{}
	}
	return time.Unix(0, int64(binary.BigEndian.Uint64(data)))
}
