package hosted

import (
	"context"
	"errors"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"axbuild/toolchains/llm"
)

func askOpenAI(ctx context.Context, c connection, conversation llm.Conversation) (string, error) {
	options := []option.RequestOption{option.WithBaseURL(c.URL), option.WithHTTPClient(c.client)}
	if c.key != "" {
		options = append(options, option.WithAPIKey(c.key))
	}
	messages := []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(conversation.Instructions)}
	for i, turn := range conversation.Turns {
		if llm.IsOurs(i) {
			messages = append(messages, openai.UserMessage(turn))
		} else {
			messages = append(messages, openai.AssistantMessage(turn))
		}
	}
	service := openai.NewChatCompletionService(options...)
	completion, err := service.New(ctx, openai.ChatCompletionNewParams{Model: c.Model, Messages: messages})
	if err != nil {
		return "", err
	}
	if completion == nil || len(completion.Choices) == 0 {
		return "", errors.New("the endpoint's reply is not a chat completion")
	}
	return completion.Choices[0].Message.Content, nil
}
