// Package llm asks a language model. What it answers is text from a stranger: callers check all of it.
package llm

import (
	"context"
	"time"
)

// A Model answers the last turn of a conversation.
type Model interface {
	Ask(ctx context.Context, conversation Conversation) (string, error)
}

// A Conversation is all that a model is told.
type Conversation struct {
	Instructions string
	// Turns are ours and the model's in turn; the first and the last are ours.
	Turns []string
}

// IsOurs reports whether the turn with an index is one that the model was given.
func IsOurs(turn int) bool { return turn%2 == 0 }

// The limits on one answer.
const (
	Patience      = 10 * time.Minute
	MaxReplyBytes = 1 << 20
)
