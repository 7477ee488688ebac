// Package hosted asks an endpoint through its vendor's SDK. Only the program llm.Client imports it.
package hosted

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"

	"axbuild/toolchains/llm"
)

// A connection is what either SDK is set up with. Nothing else comes from the environment or from a file.
type connection struct {
	llm.Endpoint
	key    string
	client *http.Client
}

// Ask answers a question. The key is in neither the answer nor the error, even if the endpoint repeats it.
func Ask(ctx context.Context, question llm.Question) (string, error) {
	ask, variable := askOpenAI, "OPENAI_API_KEY"
	if question.Endpoint.Protocol == llm.Anthropic {
		ask, variable = askAnthropic, "ANTHROPIC_API_KEY"
	}
	// A redirect would take the source and the key to a place that the user did not name.
	client := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	c := connection{question.Endpoint, strings.TrimSpace(os.Getenv(variable)), client}
	if err := c.Check(); err != nil {
		return "", err
	}
	if c.key != "" && !isPrivate(c.URL) {
		return "", fmt.Errorf("%s is not sent over plain http to another machine; use https, or unset it", variable)
	}
	answer, err := ask(ctx, c, question.Conversation)
	if err != nil {
		return "", errors.New(c.redact(err.Error()))
	}
	return c.redact(answer), nil
}

// isPrivate reports whether nobody on the way can read a request.
func isPrivate(endpoint string) bool {
	address, err := url.Parse(endpoint)
	return err == nil && (address.Scheme == "https" || address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback())
}

func (c connection) redact(text string) string {
	// Local servers take a placeholder such as "x", which is no secret and may be part of any answer.
	const shortestSecret = 8
	if len(c.key) < shortestSecret {
		return text
	}
	return strings.ReplaceAll(text, c.key, "[key]")
}
