package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
)

// Client is the program that holds the vendors' SDKs. Linked into axbuild, they would slow the start of every build.
const Client = "axbuild-llm"

// A Protocol is a vendor's HTTP API.
type Protocol string

// The protocols.
const (
	OpenAI    Protocol = "openai"
	Anthropic Protocol = "anthropic"
)

// An Endpoint is a model behind a URL.
type Endpoint struct {
	Protocol   Protocol
	URL, Model string
}

// A Question is what Client reads, as JSON. It writes the answer as text.
type Question struct {
	Endpoint     Endpoint
	Conversation Conversation
}

// Check finds the faults that need no request. Its errors do not repeat the URL, which may hold a secret.
func (e Endpoint) Check() error {
	address, err := url.Parse(e.URL)
	switch {
	case err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "":
		return errors.New("the endpoint must be an http or https URL")
	case address.User != nil || address.RawQuery != "":
		return errors.New("the endpoint's URL may have no password and no query; a key goes in the environment")
	case e.Model == "":
		return errors.New("an endpoint needs the name of a model")
	}
	return nil
}

// Ask implements Model.
func (e Endpoint) Ask(ctx context.Context, conversation Conversation) (string, error) {
	client, err := findClient()
	if err != nil {
		return "", err
	}
	question, err := json.Marshal(Question{e, conversation})
	if err != nil {
		return "", err
	}
	return run(ctx, string(question), client)
}

// findClient prefers the one that was installed with this program.
func findClient() (string, error) {
	if self, err := os.Executable(); err == nil {
		if beside, err := exec.LookPath(filepath.Join(filepath.Dir(self), Client)); err == nil {
			return beside, nil
		}
	}
	found, err := exec.LookPath(Client)
	if err != nil {
		return "", fmt.Errorf("an endpoint needs %s, beside axbuild or on PATH; install its wheel, or run `go install ./cmd/axbuild-llm`", Client)
	}
	return found, nil
}
