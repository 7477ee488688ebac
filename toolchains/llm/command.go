package llm

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// A Command is a line for the shell. It gets the conversation on its standard input, and writes the answer.
type Command string

// Ask implements Model.
func (c Command) Ask(ctx context.Context, conversation Conversation) (string, error) {
	return run(ctx, transcript(conversation), "/bin/sh", "-c", string(c))
}

func run(ctx context.Context, input, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, Patience, fmt.Errorf("no answer in %v", Patience))
	defer cancel()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	reply, complaint := &capped{stop: stop}, &capped{stop: stop}
	command := exec.CommandContext(ctx, program, args...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), reply, complaint
	// A group of its own lets a cancellation reach what the shell has started.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	command.WaitDelay = time.Second
	err := command.Run()
	if ctx.Err() != nil {
		return "", fmt.Errorf("asking the model was stopped: %w", context.Cause(ctx))
	}
	if err != nil {
		const shown = 500
		words := bytes.TrimSpace(complaint.data)
		return "", fmt.Errorf("asking the model failed (%w): %s", err, words[max(0, len(words)-shown):])
	}
	return string(reply.data), nil
}

func transcript(conversation Conversation) string {
	parts := []string{conversation.Instructions}
	for i, turn := range conversation.Turns {
		if IsOurs(i) {
			parts = append(parts, "=== axbuild ===", turn)
		} else {
			parts = append(parts, "=== you ===", turn)
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// capped collects output, and stops a program that writes too much.
type capped struct {
	data []byte
	stop context.CancelCauseFunc
}

func (c *capped) Write(data []byte) (int, error) {
	if len(c.data)+len(data) > MaxReplyBytes {
		c.stop(fmt.Errorf("it wrote more than %d bytes", MaxReplyBytes))
	} else {
		c.data = append(c.data, data...)
	}
	return len(data), nil
}
