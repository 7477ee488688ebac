package reapi

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	attempts     = 3
	firstBackoff = 50 * time.Millisecond
)

// A passingError may not happen again.
type passingError struct{ error }

func (e passingError) Unwrap() error { return e.error }

// TransferTime is how long some bytes may take on top of a request's timeout: a second for each megabyte.
func TransferTime(size int64) time.Duration {
	return time.Duration(size) * time.Microsecond
}

// try makes a request, and again after a passing fault, all within one limit.
func try(ctx context.Context, limit time.Duration, request func(context.Context) error) error {
	// A deadline would be sent to the server, whose clock could then end the request first, as another kind of fault.
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer time.AfterFunc(limit, func() { cancel(fmt.Errorf("no answer in %v", limit.Round(time.Millisecond))) }).Stop()
	for attempt := 1; ; attempt++ {
		err := request(ctx)
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if _, passing := errors.AsType[passingError](err); !passing || attempt == attempts {
			return err
		}
		select {
		case <-time.After(firstBackoff << (attempt - 1)):
		case <-ctx.Done():
			return err
		}
	}
}
