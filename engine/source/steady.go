package source

import "sync"

// A Steady source takes each stamp once, for a user that hears of changes in some other way.
type Steady struct {
	Source
	stamps sync.Map
}

// Forget has every stamp taken anew.
func (s *Steady) Forget() { s.stamps.Clear() }

// Stamp implements Source.
func (s *Steady) Stamp(path string) Stamp {
	if stamp, known := s.stamps.Load(path); known {
		return stamp.(Stamp)
	}
	stamp := s.Source.Stamp(path)
	if stamp != (Stamp{}) {
		s.stamps.Store(path, stamp)
	}
	return stamp
}

// ReadFile implements Source.
func (s *Steady) ReadFile(path string) ([]byte, error) {
	defer s.confirm(path)
	return s.Source.ReadFile(path)
}

// ReadDir implements Source.
func (s *Steady) ReadDir(path string) ([]Entry, error) {
	defer s.confirm(path)
	return s.Source.ReadDir(path)
}

// confirm keeps an old stamp from vouching for new bytes. One change that came unheard means that others may have.
func (s *Steady) confirm(path string) {
	if stamp, known := s.stamps.Load(path); known && stamp != s.Source.Stamp(path) {
		s.Forget()
	}
}
