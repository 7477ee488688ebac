package source

import (
	"cmp"
	"slices"
)

// Overlay lays files over a base, such as unsaved buffers or generated code.
// Neither the map nor its contents may change afterwards.
func Overlay(base Source, files map[string][]byte) Source {
	folders := map[string][]Entry{}
	for name := range files {
		addToFolders(folders, name, Entry{})
	}
	return &overlay{base, files, folders}
}

type overlay struct {
	base    Source
	files   map[string][]byte
	folders map[string][]Entry
}

func (o *overlay) ReadFile(path string) ([]byte, error) {
	if data, ok := o.files[path]; ok {
		return data, nil
	}
	return o.base.ReadFile(path)
}

func (o *overlay) ReadDir(path string) ([]Entry, error) {
	below, err := o.base.ReadDir(path)
	above, ok := o.folders[path]
	if !ok || err != nil && !IsAbsent(err) {
		return below, err
	}
	entries := sortEntries(slices.Concat(above, below))
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Name == b.Name }), nil
}

func (o *overlay) Stamp(path string) Stamp {
	if _, ok := o.files[path]; ok || o.folders[path] != nil {
		return Stamp{}
	}
	return o.base.Stamp(path)
}

func sortEntries(entries []Entry) []Entry {
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Name, b.Name) })
	return entries
}

// Memory is a tree held as text by path.
type Memory map[string]string

// ReadFile implements Source.
func (m Memory) ReadFile(path string) ([]byte, error) {
	if text, ok := m[path]; ok {
		return []byte(text), nil
	}
	return nil, absent(path)
}

// ReadDir implements Source.
func (m Memory) ReadDir(path string) ([]Entry, error) {
	folders := map[string][]Entry{".": nil}
	for name := range m {
		addToFolders(folders, name, Entry{})
	}
	if entries, ok := folders[path]; ok {
		return sortEntries(entries), nil
	}
	return nil, absent(path)
}

// Stamp implements Source.
func (Memory) Stamp(string) Stamp {
	return Stamp{}
}
