package terminal

import (
	"io"
	"sync"
	"time"
)

const (
	redrawInterval = 80 * time.Millisecond
	eraseLine      = "\r\x1b[K"
)

// A Status is the stream for warnings and errors. On a terminal it keeps a live
// line of progress below them. It is safe for concurrent use.
type Status struct {
	stream  io.Writer
	printer *Printer
	live    bool

	mu    sync.Mutex
	text  func() string
	timer *time.Timer
	drawn bool
}

// NewStatus returns the Status of a stream.
func NewStatus(stream io.Writer) *Status {
	return &Status{stream: stream, printer: NewPrinter(stream), live: columns(stream) > 0}
}

// Progress sets what gives the text of the live line. That shows a moment later, so a quick build never draws it.
func (s *Status) Progress(text func() string) {
	if !s.live {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.text = text; s.timer == nil {
		s.timer = time.AfterFunc(redrawInterval, s.draw)
	}
}

func (s *Status) draw() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer = nil; s.text != nil {
		s.printer.write(eraseLine + Clip(s.text(), columns(s.stream)-1))
		s.drawn, s.timer = true, time.AfterFunc(redrawInterval, s.draw)
		_ = s.printer.Flush()
	}
}

// Print takes the live line away, and lets write print whole lines. A nil write only clears.
func (s *Status) Print(write func(*Printer)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.drawn {
		s.printer.write(eraseLine)
	}
	s.text, s.drawn = nil, false
	if write != nil {
		write(s.printer)
	}
	_ = s.printer.Flush() // There is nowhere left to report it.
}

// Warn prints a warning.
func (s *Status) Warn(message string) {
	s.Print(func(p *Printer) { p.Hanging(Plain.Of(message), Yellow.Of("warning"), Bold.Of(": ")) })
}
