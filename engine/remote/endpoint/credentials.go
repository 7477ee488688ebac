package endpoint

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// A Credential is what a user has for one host.
type Credential struct {
	// Host is a name, or a name and a port. If it is empty, the credential is
	// for the servers that the user names, and never for one that a checkout does.
	Host    string
	Headers map[string]string
	// Login and Password are for basic authentication.
	Login, Password string
	// Authority, Certificate and Key are paths of PEM files.
	Authority, Certificate, Key string
}

// ParseHeader reads [HOST/]NAME=VALUE. Its error never quotes the text.
func ParseHeader(text string) (Credential, error) {
	name, value, ok := strings.Cut(strings.TrimSpace(text), "=")
	host, rest, bound := strings.Cut(name, "/")
	if !bound {
		host, rest = "", name
	}
	if !ok || bound && host == "" || !httpguts.ValidHeaderFieldName(rest) {
		return Credential{}, errors.New("a header is NAME=VALUE or HOST/NAME=VALUE")
	}
	return Credential{Host: host, Headers: map[string]string{rest: value}}, nil
}

// Authorise gives the endpoint those credentials that are bound to it. Later ones win.
func (e *Endpoint) Authorise(credentials []Credential) error {
	if e.isSecure() {
		e.TLS = &tls.Config{MinVersion: tls.VersionTLS12}
	}
	for _, credential := range credentials {
		if !e.mayHave(credential) {
			continue
		}
		if err := errors.Join(e.addHeaders(credential), e.addCertificates(credential)); err != nil {
			return fmt.Errorf("the credentials for %s: %w", e.URL.Host, err)
		}
	}
	if e.user != nil {
		password, _ := e.user.Password()
		(&http.Request{Header: e.Header}).SetBasicAuth(e.user.Username(), password)
	}
	return nil
}

func (e *Endpoint) mayHave(credential Credential) bool {
	if credential.Host == "" {
		return e.chosen
	}
	named := strings.EqualFold(credential.Host, e.URL.Hostname()) || strings.EqualFold(credential.Host, e.Address())
	// A checkout must not be able to put a password on the wire by dropping an "s".
	return named && (e.chosen || e.isSecure() || e.isLoopback())
}

func (e *Endpoint) addHeaders(credential Credential) error {
	if credential.Login != "" || credential.Password != "" {
		(&http.Request{Header: e.Header}).SetBasicAuth(credential.Login, credential.Password)
	}
	for name, value := range credential.Headers {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return errors.New("a header has a character that HTTP does not allow")
		}
		e.Header.Set(name, value)
	}
	return nil
}

func (e *Endpoint) addCertificates(credential Credential) error {
	if e.TLS == nil {
		return nil
	}
	if credential.Authority != "" {
		pem, err := os.ReadFile(credential.Authority)
		if err != nil {
			return err
		}
		if e.TLS.RootCAs = x509.NewCertPool(); !e.TLS.RootCAs.AppendCertsFromPEM(pem) {
			return fmt.Errorf("%s holds no PEM certificate", credential.Authority)
		}
	}
	if credential.Certificate != "" || credential.Key != "" {
		pair, err := tls.LoadX509KeyPair(credential.Certificate, credential.Key)
		if err != nil {
			return err
		}
		e.TLS.Certificates = []tls.Certificate{pair}
	}
	return nil
}
