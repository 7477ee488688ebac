package store

import (
	"fmt"
	"slices"
	"sync"
)

// A fence contains a Pebble that has failed. On a full disk Pebble would end the
// process or retry for ever; instead its goroutines are parked and its files put
// out of reach, which leaves them as a crash would. It is also Pebble's logger.
type fence struct {
	once   sync.Once
	broken chan struct{}
	err    error
}

func newFence() *fence {
	return &fence{broken: make(chan struct{})}
}

// run returns when work does, or as soon as Pebble fails on any goroutine.
func (f *fence) run(work func() error) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if value := recover(); value != nil {
				f.trip(asError("%v", value))
			}
		}()
		done <- work()
	}()
	select {
	case err := <-done:
		return err
	case <-f.broken:
		return f.err
	}
}

func (f *fence) trip(err error) {
	f.once.Do(func() {
		f.err = err
		close(f.broken)
	})
}

func (f *fence) park(err error) {
	f.trip(err)
	select {}
}

// check parks the caller on an error, and once Pebble has failed.
func (f *fence) check(err error) error {
	if err != nil {
		f.park(err)
	}
	select {
	case <-f.broken:
		select {}
	default:
		return nil
	}
}

func (*fence) Infof(string, ...any) {}

func (*fence) Errorf(string, ...any) {}

func (f *fence) Fatalf(format string, arguments ...any) {
	f.park(asError(format, arguments...))
}

// asError prefers an error among the arguments to the message, since only the error says whose fault it is.
func asError(format string, arguments ...any) error {
	if i := slices.IndexFunc(arguments, func(a any) bool { _, ok := a.(error); return ok }); i >= 0 {
		return arguments[i].(error)
	}
	return fmt.Errorf(format, arguments...)
}
