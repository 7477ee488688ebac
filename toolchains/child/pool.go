package child

import (
	"errors"
	"slices"
	"sync"
)

// ErrClosed is returned by a Pool after Close.
var ErrClosed = errors.New("the process pool is closed")

// maxIdle bounds the memory of waiting processes. It is above any useful -j.
const maxIdle = 256

// A Pool lends out long-lived processes. It starts one only when none of the
// wanted kind is idle, so its callers set the parallelism. The zero value is ready.
type Pool struct {
	mutex  sync.Mutex
	idle   []*Process
	kinds  map[*Process]string
	closed bool
}

// Use lends a process of the given kind to work. The process is kept for later only if work succeeds.
func (p *Pool) Use(kind string, start func() (*Process, error), work func(*Process) error) error {
	process, err := p.take(kind, start)
	if err != nil {
		return err
	}
	err = work(process)
	if closed := p.give(process, err == nil); closed && err != nil {
		return ErrClosed
	}
	return err
}

func (p *Pool) take(kind string, start func() (*Process, error)) (*Process, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.closed {
		return nil, ErrClosed
	}
	for i, process := range slices.Backward(p.idle) {
		if p.kinds[process] != kind {
			continue
		}
		p.idle = slices.Delete(p.idle, i, i+1)
		if !process.gone() {
			return process, nil
		}
		p.drop(process)
	}
	process, err := start()
	if err != nil {
		return nil, err
	}
	if p.kinds == nil {
		p.kinds = map[*Process]string{}
	}
	p.kinds[process] = kind
	return process, nil
}

func (p *Pool) give(process *Process, healthy bool) (closed bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if healthy && !p.closed && len(p.idle) < maxIdle {
		p.idle = append(p.idle, process)
	} else {
		p.drop(process)
	}
	return p.closed
}

func (p *Pool) drop(process *Process) {
	process.Stop()
	delete(p.kinds, process)
}

// Close stops every process, busy ones too, and returns when they are gone.
func (p *Pool) Close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.closed, p.idle = true, nil
	var group sync.WaitGroup
	for process := range p.kinds {
		group.Go(process.Stop)
	}
	group.Wait()
}
