package hosted

import (
	"context"
	"errors"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"axbuild/toolchains/llm"
)

const maxTokens = 8192

func askAnthropic(ctx context.Context, c connection, conversation llm.Conversation) (string, error) {
	options := []option.RequestOption{option.WithBaseURL(c.URL), option.WithHTTPClient(c.client)}
	if c.key != "" {
		options = append(options, option.WithAPIKey(c.key))
	}
	request := anthropic.MessageNewParams{
		Model: c.Model, MaxTokens: maxTokens, System: []anthropic.TextBlockParam{{Text: conversation.Instructions}},
	}
	for i, turn := range conversation.Turns {
		if llm.IsOurs(i) {
			request.Messages = append(request.Messages, anthropic.NewUserMessage(anthropic.NewTextBlock(turn)))
		} else {
			request.Messages = append(request.Messages, anthropic.NewAssistantMessage(anthropic.NewTextBlock(turn)))
		}
	}
	service := anthropic.NewMessageService(options...)
	message, err := service.New(ctx, request)
	if err != nil {
		return "", err
	}
	if message == nil || message.Type != "message" {
		return "", errors.New("the endpoint's reply is not a message")
	}
	var answer strings.Builder
	for _, block := range message.Content {
		answer.WriteString(block.Text)
	}
	return answer.String(), nil
}
