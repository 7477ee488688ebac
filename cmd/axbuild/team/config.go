package team

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"axbuild/engine/remote/endpoint"
	"axbuild/engine/source"
)

// A config is the user's own settings file.
type config struct {
	Cache    string            `toml:"remote_cache"`
	Executor string            `toml:"remote_executor"`
	Trusted  []string          `toml:"trusted_keys"`
	Platform map[string]string `toml:"platform"`
	Hosts    map[string]host   `toml:"hosts"`

	path string
}

type host struct {
	Headers     map[string]string `toml:"headers"`
	Authority   string            `toml:"ca"`
	Certificate string            `toml:"certificate"`
	Key         string            `toml:"key"`
}

// userFile returns the path of a file in the user's config folder.
func userFile(name string) (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", err
	} else if !filepath.IsAbs(dir) { // It would lie in whichever checkout the command runs in.
		return "", errors.New("$HOME is not an absolute path")
	}
	return filepath.Join(dir, "axbuild", name), nil
}

// DefaultKeyFile returns where the signing key is if nothing names another.
func DefaultKeyFile() (string, error) { return userFile("signing.key") }

// isUnset is also true of another user's home folder, which a container often has as its own.
func isUnset(err error) bool { return source.IsAbsent(err) || errors.Is(err, fs.ErrPermission) }

func readConfig() (c config, err error) {
	if c.path, err = userFile("config.toml"); err != nil {
		return config{}, nil
	}
	text, err := os.ReadFile(c.path)
	if isUnset(err) {
		return c, nil
	} else if err != nil {
		return c, err
	}
	err = toml.NewDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff")))).DisallowUnknownFields().Decode(&c)
	// The decoder's own messages can quote a line, which may hold a credential.
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return c, fmt.Errorf("%s:%d: there is no such setting", c.path, line)
	} else if mistake, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := mistake.Position()
		return c, fmt.Errorf("%s:%d:%d: this is not TOML, or is a value of the wrong type", c.path, line, column)
	} else if err != nil {
		return c, fmt.Errorf("%s: %w", c.path, err)
	}
	return c, nil
}

// credentials takes paths from the config folder, and never from the checkout that a command runs in.
func (c config) credentials() (credentials []endpoint.Credential) {
	resolve := func(path string) string {
		if path == "" || filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(filepath.Dir(c.path), path)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Hosts)) {
		h := c.Hosts[name]
		credentials = append(credentials, endpoint.Credential{
			Host: name, Headers: h.Headers, Authority: resolve(h.Authority), Certificate: resolve(h.Certificate), Key: resolve(h.Key),
		})
	}
	return credentials
}

func readNetrc() ([]endpoint.Credential, error) {
	path := os.Getenv("NETRC")
	if home, err := os.UserHomeDir(); err == nil {
		path = cmp.Or(path, filepath.Join(home, ".netrc"))
	}
	text, err := os.ReadFile(path)
	if isUnset(err) {
		return nil, nil
	}
	return endpoint.ParseNetrc(string(text)), err
}
