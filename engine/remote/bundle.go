package remote

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"axbuild/engine/digest"
	"axbuild/engine/remote/reapi"
	"axbuild/engine/remote/signing"
)

// A bundle is all that a server has for one module, as parts, the newest first. Each upload adds
// a part and copies the others as they are, so nobody signs what another made.
//
//	bundle = (field(signer) field(signature) field(body))...
//	body   = field(name) (field(key) field(result))...
//
// A field is a length and that many bytes.
type bundle []*part

// A part is the results that one signer made in one build.
type part struct {
	signer          string
	signature, body []byte
	// name and results are read from the body, and are only claims until check has passed.
	name    digest.Digest
	results map[digest.Digest][]byte
}

const (
	// signedAs keeps a signature that was made for anything else from passing for that of a part.
	signedAs = "axbuild results, version 1\x00"
	maxParts = 4096
	// spareParts is how many parts a bundle keeps for other branches, budgets and solvers.
	spareParts = 16
)

var errMalformed = fmt.Errorf("%w: a bundle is malformed", reapi.ErrDamaged)

func newPart(key *signing.Key, name digest.Digest, results map[digest.Digest][]byte) *part {
	body := appendFields(nil, name[:])
	for _, k := range slices.SortedFunc(maps.Keys(results), func(a, b digest.Digest) int { return bytes.Compare(a[:], b[:]) }) {
		body = appendFields(body, k[:], results[k])
	}
	return &part{key.Signer(), key.Sign(append([]byte(signedAs), body...)), body, name, results}
}

func appendFields(data []byte, fields ...[]byte) []byte {
	for _, field := range fields {
		data = protowire.AppendBytes(data, field)
	}
	return data
}

// A flaw is why a part does not count, whoever is trusted.
type flaw string

const (
	unsigned      flaw = "unsigned"
	wronglySigned flaw = "wrongly signed, or changed after signing"
	misfiled      flaw = "signed for another module"
)

// check returns the flaw of a part that was found under a name, or nothing.
func (p *part) check(name digest.Digest) flaw {
	switch {
	case p.signer == "" || len(p.signature) == 0:
		return unsigned
	case !signing.Verify(p.signer, append([]byte(signedAs), p.body...), p.signature):
		return wronglySigned
	case p.name != name:
		return misfiled
	}
	return ""
}

// encode leaves out the parts that would make the bundle too large to be read.
func (b bundle) encode() (data []byte) {
	for _, p := range b[:min(len(b), maxParts)] {
		if longer := appendFields(data, []byte(p.signer), p.signature, p.body); len(longer) <= reapi.MaxBlob {
			data = longer
		}
	}
	return data
}

func decodeBundle(data []byte) (b bundle, err error) {
	for r := (reader{data: data}); len(r.data) > 0; {
		p := &part{signer: string(r.field()), signature: r.field(), body: r.field(), results: map[digest.Digest][]byte{}}
		body := reader{data: p.body}
		for p.name = body.digest(); len(body.data) > 0; {
			key := body.digest()
			p.results[key] = body.field()
		}
		if r.failed || body.failed || len(b) == maxParts {
			return nil, errMalformed
		}
		b = append(b, p)
	}
	return b, nil
}

// A reader takes fields off some bytes. After a failure it is at their end.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) field() []byte {
	field, size := protowire.ConsumeBytes(r.data)
	if size < 0 {
		*r = reader{failed: true}
		return nil
	}
	r.data = r.data[size:]
	return field
}

func (r *reader) digest() (d digest.Digest) {
	if field := r.field(); copy(d[:], field) != len(d) || len(field) != len(d) {
		*r = reader{failed: true}
	}
	return d
}
