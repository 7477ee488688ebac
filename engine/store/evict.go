package store

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"
)

// Stats describes what a store holds.
type Stats struct {
	// Results counts the outcomes of actions; Graphs, what is kept for single checkouts.
	Results, Graphs int
	// Bytes is the size of the entries, and DiskBytes that of the files, which are compressed.
	Bytes, DiskBytes int64
	MaxBytes         int64
}

type entry struct {
	key   string
	bytes int64
	used  time.Time
}

// Stats measures the store.
func (s *Store) Stats() (Stats, error) {
	s.Flush()
	stats := Stats{MaxBytes: s.options.MaxBytes}
	err := s.view(func(r *Reader) {
		stats.DiskBytes = r.db.Metrics().Total().TablesSize
		for _, e := range listEntries(r) {
			stats.count(e)
		}
	})
	if errors.Is(err, errNoStore) {
		err = nil
	}
	return stats, err
}

func (stats *Stats) count(e *entry) {
	stats.Bytes += e.bytes
	if strings.HasPrefix(e.key, resultPrefix) {
		stats.Results++
	} else if e.bytes > 0 {
		stats.Graphs++
	}
}

// GC evicts the least recently used entries until the rest fit in maxBytes, and says what went.
func (s *Store) GC(maxBytes int64) (evicted Stats, err error) {
	err = s.exclusively(func(db *database) error {
		if err := s.apply(db, func(*Writer) {}); err != nil {
			return err
		}
		evicted, err = db.evict(maxBytes)
		return err
	})
	return evicted, err
}

// tidy keeps the files under the cap, with enough room to spare that it is seldom needed.
func (db *database) tidy(maxBytes int64) error {
	if db.Metrics().Total().TablesSize <= maxBytes {
		return nil
	}
	_, err := db.evict(maxBytes / 4 * 3)
	return err
}

func (db *database) evict(maxBytes int64) (Stats, error) {
	w := Writer{Reader: Reader{db: db.DB}}
	entries := listEntries(&w.Reader)
	slices.SortFunc(entries, func(a, b *entry) int { return b.used.Compare(a.used) })
	var evicted Stats
	for _, e := range entries {
		if maxBytes -= e.bytes; maxBytes >= 0 && e.bytes > 0 {
			continue
		}
		evicted.count(e)
		w.Delete(usedPrefix + e.key)
		if strings.HasPrefix(e.key, resultPrefix) {
			w.Delete(e.key)
		} else {
			w.DeletePrefix(e.key)
		}
	}
	if err := db.commit(&w); err != nil {
		return Stats{}, err
	}
	return evicted, db.Compact(context.Background(), []byte{0}, []byte{0xff}, false)
}

func listEntries(r *Reader) []*entry {
	entries := map[string]*entry{}
	find := func(key string) *entry {
		if entries[key] == nil {
			entries[key] = &entry{key: key}
		}
		return entries[key]
	}
	r.Scan(resultPrefix, func(key string, value []byte) {
		e := find(resultPrefix + key)
		e.bytes, e.used = int64(len(key)+len(value)), parseTime(value)
	})
	r.Scan(areaPrefix, func(key string, value []byte) {
		find(areaPrefix + key[:areaNameSize]).bytes += int64(len(key) + len(value))
	})
	r.Scan(usedPrefix, func(key string, value []byte) {
		if e, used := find(key), parseTime(value); used.After(e.used) {
			e.used = used
		}
	})
	return slices.Collect(maps.Values(entries))
}
