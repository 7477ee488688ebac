package report

import "axbuild/cmd/axbuild/terminal"

// A Key is the result of `cache keygen`.
type Key struct {
	Public  string `json:"public_key"`
	Path    string `json:"path"`
	Created bool   `json:"created"`
}

// Text is the public key alone, for scripts to capture.
func (k Key) Text(p *terminal.Printer) { p.Linef("%s", k.Public) }

// Note says where the private key is.
func (k Key) Note(p *terminal.Printer) {
	state := "is already"
	if k.Created {
		state = "is now"
	}
	p.Linef("A signing key %s in %s. Keep it secret, and give others its public half.", state, k.Path)
}

// Document implements Report.
func (k Key) Document() any {
	return struct {
		header
		Key
	}{newHeader(), k}
}
