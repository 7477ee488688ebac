// Package signing makes, reads and checks the Ed25519 keys that vouch for shared results.
package signing

import (
	"crypto/ed25519"
	"encoding/base64"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	publicPrefix  = "ed25519:"
	privatePrefix = "ed25519-private:"
)

// A Key is private. It holds its public half too, since deriving that is slow next to a build with nothing to do.
type Key struct{ private ed25519.PrivateKey }

// Generate makes a new key.
func Generate() (*Key, error) {
	_, private, err := ed25519.GenerateKey(nil)
	return &Key{private}, err
}

// Parse reads what a key file holds. Its error never quotes the text.
func Parse(text string) (*Key, error) {
	private, ok := decode(strings.TrimSpace(text), privatePrefix, ed25519.PrivateKeySize)
	if !ok {
		return nil, errors.New("this is not a signing key as `axbuild cache keygen` writes them")
	}
	return &Key{private}, nil
}

// Read reads a key file.
func Read(path string) (*Key, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	key, err := Parse(string(text))
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return key, nil
}

// ReadOrCreate reads a key file, which it makes for its owner alone if there is none. It never replaces one.
func ReadOrCreate(path string) (key *Key, created bool, err error) {
	if key, err = Read(path); !errors.Is(err, fs.ErrNotExist) {
		return key, false, err
	}
	if err = create(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, false, err
	}
	created = err == nil
	key, err = Read(path)
	return key, created, err
}

// create links a finished file into place, so that two first uploads agree on one key.
func create(path string) error {
	key, err := Generate()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".key-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.WriteString(privatePrefix + base64.RawURLEncoding.EncodeToString(key.private) + "\n")
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Link(draft.Name(), path)
}

// Check refuses a key whose halves do not belong together, and whose signatures would thus be void.
func (k *Key) Check() error {
	if !k.private.Equal(ed25519.NewKeyFromSeed(k.private.Seed())) {
		return errors.New("the signing key is damaged")
	}
	return nil
}

// Signer returns the public key, which is how entries and lists of trusted keys name a signer.
func (k *Key) Signer() string {
	return publicPrefix + base64.RawURLEncoding.EncodeToString(k.private[ed25519.SeedSize:])
}

// Sign returns the signature of a message.
func (k *Key) Sign(message []byte) []byte {
	return ed25519.Sign(k.private, message)
}

// CheckSigner refuses what is not a public key. Its error never quotes the text, which may be a private one.
func CheckSigner(signer string) error {
	if _, ok := decode(signer, publicPrefix, ed25519.PublicKeySize); !ok {
		return errors.New("a trusted key is a public key as `axbuild cache keygen` prints them: " + publicPrefix + " and 43 characters")
	}
	return nil
}

// Verify reports whether a signer signed a message.
func Verify(signer string, message, signature []byte) bool {
	public, ok := decode(signer, publicPrefix, ed25519.PublicKeySize)
	return ok && ed25519.Verify(public, message, signature)
}

// decode accepts one spelling of each key, so that signers can be compared as text.
func decode(text, prefix string, size int) ([]byte, bool) {
	data, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(text, prefix))
	return data, err == nil && len(data) == size && text == prefix+base64.RawURLEncoding.EncodeToString(data)
}
