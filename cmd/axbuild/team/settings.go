package team

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"axbuild/engine/remote/endpoint"
	"axbuild/engine/remote/signing"
	"axbuild/engine/source"
)

// Off is the URL that overrides a server that the config or the workspace names.
const Off = "off"

// DefaultTimeout is that of a small request.
const DefaultTimeout = 5 * time.Second

// Settings are the user's flags. The environment and the config file stand behind them.
type Settings struct {
	Cache, Executor  string
	Upload, Required bool
	Trusted, Headers []string
	KeyFile          string
	Timeout          time.Duration
	Platform         map[string]string
	// Worker and Solver name programs in the image of the executor's workers.
	Worker, Solver string

	// key is the text of a signing key.
	key string
}

// TakeEnvironment adds the environment's settings. It removes those that can
// hold secrets, so that no program which the workspace chooses inherits them.
func (s *Settings) TakeEnvironment() {
	take := func(name string) string {
		defer func() { _ = os.Unsetenv(name) }()
		return strings.TrimSpace(os.Getenv(name))
	}
	s.key = take("AXBUILD_SIGNING_KEY")
	s.Cache, s.Executor = cmp.Or(s.Cache, take("AXBUILD_REMOTE_CACHE")), cmp.Or(s.Executor, take("AXBUILD_REMOTE_EXECUTOR"))
	s.Headers = append(strings.FieldsFunc(take("AXBUILD_REMOTE_HEADERS"), func(r rune) bool { return r == '\n' || r == '\r' }), s.Headers...)
	s.Trusted = append(s.Trusted, strings.Fields(strings.ReplaceAll(os.Getenv("AXBUILD_TRUSTED_KEYS"), ",", " "))...)
}

// servers returns the cache and the executor, either of which may be nil. The workspace can suggest only the cache.
func (s *Settings) servers(c config, suggested string) (cache, executor *endpoint.Endpoint, err error) {
	executorURL := cmp.Or(s.Executor, c.Executor, Off)
	if executor, err = s.server(c, executorURL, endpoint.Parse); err != nil {
		return nil, nil, fmt.Errorf("the remote executor: %w", err)
	} else if executor != nil && !executor.IsGRPC() {
		return nil, nil, errors.New("the remote executor: the URL must be grpc:// or grpcs://")
	}
	if chosen := cmp.Or(s.Cache, c.Cache); chosen != "" || suggested == "" {
		cache, err = s.server(c, cmp.Or(chosen, executorURL), endpoint.Parse)
	} else {
		cache, err = s.server(c, suggested, endpoint.Suggested)
	}
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("the remote cache: %w", err)
	case cache == nil && (s.Upload || s.Required && executor == nil):
		return nil, nil, errors.New("--remote-upload and --remote-required need a server: pass --remote-cache URL")
	}
	return cache, executor, nil
}

func (s *Settings) server(c config, url string, parse func(string) (*endpoint.Endpoint, error)) (*endpoint.Endpoint, error) {
	if url == Off {
		return nil, nil
	}
	server, err := parse(url)
	if err != nil {
		return nil, err
	}
	credentials, err := readNetrc()
	if err != nil {
		return nil, err
	}
	credentials = append(credentials, c.credentials()...)
	for _, text := range s.Headers {
		header, err := endpoint.ParseHeader(text)
		if err != nil {
			return nil, err
		}
		credentials = append(credentials, header)
	}
	return server, server.Authorise(credentials)
}

// keys returns the key to sign with, if there is one, and the signers that count. Users trust their own keys.
func (s *Settings) keys(c config, warn func(string)) (*signing.Key, map[string]bool, error) {
	trusted := map[string]bool{}
	for _, signer := range slices.Concat(s.Trusted, c.Trusted) {
		if err := signing.CheckSigner(signer); err != nil {
			return nil, nil, err
		}
		trusted[signer] = true
	}
	key, err := s.signingKey(warn)
	if key != nil {
		if trusted[key.Signer()] = true; s.Upload {
			err = key.Check()
		}
	}
	return key, trusted, err
}

func (s *Settings) signingKey(warn func(string)) (*signing.Key, error) {
	if s.KeyFile != "" {
		key, err := signing.Read(s.KeyFile)
		if source.IsAbsent(err) { // What was passed may be the key itself.
			return nil, errors.New("--remote-signing-key names no file")
		}
		return key, err
	}
	if s.key != "" {
		key, err := signing.Parse(s.key)
		if err != nil {
			return nil, fmt.Errorf("AXBUILD_SIGNING_KEY: %w", err)
		}
		return key, nil
	}
	return defaultKey(s.Upload, warn)
}

func defaultKey(needed bool, warn func(string)) (*signing.Key, error) {
	path, err := DefaultKeyFile()
	if !needed {
		if key, err := signing.Read(path); !isUnset(err) {
			return key, err
		}
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("there is no signing key, and nowhere to put one: %w", err)
	}
	key, created, err := signing.ReadOrCreate(path)
	if created && err == nil {
		warn(fmt.Sprintf("made a signing key in %s\nOnly you trust it. Others can with --remote-trust %s", path, key.Signer()))
	}
	return key, err
}
