// Package endpoint reads the address of a server, and decides which of the user's credentials it gets.
package endpoint

import (
	"cmp"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// An Endpoint is a server, with all that may be sent to it.
type Endpoint struct {
	// URL has no user, query or trailing slash. Over gRPC its path is the instance name.
	URL *url.URL
	// Header and TLS are for this server alone. TLS is nil unless the scheme is secure.
	Header http.Header
	TLS    *tls.Config

	user *url.Userinfo
	// chosen says that the user named the server, and not the checkout.
	chosen bool
}

// Parse reads a URL that the user gave. Its errors never quote the URL, which may hold a password.
func Parse(text string) (*Endpoint, error) {
	u, err := url.Parse(text)
	switch {
	case err != nil || u.Hostname() == "" || !slices.Contains([]string{"http", "https", "grpc", "grpcs"}, u.Scheme):
		return nil, errors.New("the URL must be http://, https://, grpc:// or grpcs://, and then a host")
	case u.RawQuery != "" || u.Fragment != "":
		return nil, errors.New("the URL cannot have a query or a fragment")
	}
	clean := &url.URL{Scheme: u.Scheme, Host: strings.ToLower(u.Host), Path: strings.TrimRight(u.Path, "/")}
	return &Endpoint{URL: clean, Header: http.Header{}, user: u.User, chosen: true}, nil
}

// Suggested reads a URL that a checkout gave.
func Suggested(text string) (*Endpoint, error) {
	e, err := Parse(text)
	if err != nil {
		return nil, err
	}
	if e.user != nil {
		return nil, errors.New("the URL cannot hold credentials, which belong in each user's own settings")
	}
	e.chosen = false
	return e, nil
}

func (e *Endpoint) String() string { return e.URL.String() }

// IsGRPC reports whether the server speaks the Remote Execution API, and not plain HTTP.
func (e *Endpoint) IsGRPC() bool { return strings.HasPrefix(e.URL.Scheme, "grpc") }

func (e *Endpoint) isSecure() bool { return strings.HasSuffix(e.URL.Scheme, "s") }

func (e *Endpoint) isLoopback() bool {
	address, _ := netip.ParseAddr(e.URL.Hostname())
	return address.IsLoopback() || e.URL.Hostname() == "localhost"
}

// Address returns the host and port.
func (e *Endpoint) Address() string {
	port := "80"
	if e.isSecure() {
		port = "443"
	}
	return net.JoinHostPort(e.URL.Hostname(), cmp.Or(e.URL.Port(), port))
}

// Redact takes the credentials out of a message, in case a server has quoted them.
func (e *Endpoint) Redact(message string) string {
	var secrets []string
	for _, values := range e.Header {
		for _, value := range values {
			if words := strings.Fields(value); len(words) > 0 {
				secrets = append(secrets, words[len(words)-1])
			}
		}
	}
	if _, password, _ := (&http.Request{Header: e.Header}).BasicAuth(); password != "" {
		secrets = append(secrets, password)
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	for _, secret := range secrets {
		message = strings.ReplaceAll(message, secret, "***")
	}
	return message
}
