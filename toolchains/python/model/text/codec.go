package text

import (
	"strings"
	"unicode/utf8"

	"axbuild/toolchains/logic"
)

// A Codec is the name of an encoding that has a model.
type Codec string

const (
	asciiCodec  Codec = "ascii"
	latin1Codec Codec = "latin-1"
	// UTF8 is the default codec.
	UTF8 Codec = "utf-8"

	encodeKey    = "encode"
	decodeKey    = "decode"
	decodableKey = "decodable"
)

var codecs = map[string]Codec{
	"ascii": asciiCodec, "us-ascii": asciiCodec, "utf-8": UTF8, "utf8": UTF8,
	"latin-1": latin1Codec, "latin1": latin1Codec, "iso-8859-1": latin1Codec,
}

// CodecNamed looks an encoding up.
func CodecNamed(name string) (Codec, bool) {
	codec, ok := codecs[strings.Map(func(r rune) rune {
		switch {
		case r == '_':
			return '-'
		case capitals.Has(r):
			return r + caseGap
		}
		return r
	}, name)]
	return codec, ok
}

// Encode is s.encode(codec), and the condition that it succeeds.
func (t *Theory) Encode(s *logic.Term, codec Codec) (encoded, ok *logic.Term) {
	switch codec {
	case asciiCodec:
		return s, t.MadeOf(s, ASCII)
	case latin1Codec:
		return s, t.MadeOf(s, Latin1)
	}
	ok = t.MadeOf(s, having(Surrogate).Complement())
	if spelling, known := Spelling(s); known {
		return t.Bytes(spelling), ok
	}
	return t.defined(encodeKey, logic.String, terms(s), func(b *logic.Term) []*logic.Term {
		reversible := t.And(t.Function(decodableKey, logic.Bool, b), t.Eq(t.Function(decodeKey, logic.String, b), s))
		return terms(t.only(b, Latin1), t.transcoded(s, b), t.Implies(ok, reversible))
	}), ok
}

// Decode is b.decode(codec), and the condition that it succeeds.
func (t *Theory) Decode(b *logic.Term, codec Codec) (decoded, ok *logic.Term) {
	if codec != UTF8 {
		return t.Encode(b, codec)
	}
	if codes, known := codesOf(b); known {
		value := string(BytesOf(codes))
		return t.Str(strings.ToValidUTF8(value, "")), t.Bool(utf8.ValidString(value))
	}
	ok = t.Or(t.MadeOf(b, ASCII), t.Function(decodableKey, logic.Bool, b))
	return t.defined(decodeKey, logic.String, terms(b), func(s *logic.Term) []*logic.Term {
		reversible := t.And(t.only(s, having(Surrogate).Complement()), t.Eq(t.Function(encodeKey, logic.String, s), b))
		return terms(t.Implies(ok, t.And(t.transcoded(s, b), reversible)))
	}), ok
}

// transcoded is what holds between a str and its UTF-8.
func (t *Theory) transcoded(s, b *logic.Term) *logic.Term {
	plain := t.only(s, ASCII)
	return t.And(t.Eq(plain, t.only(b, ASCII)), t.Ite(plain, t.Eq(s, b), t.Lt(t.Length(s), t.Length(b))),
		t.Le(t.Length(b), t.Mul(t.Int(utf8.UTFMax), t.Length(s))))
}

// BytesOf is the value of a bytes object with these characters.
func BytesOf(chars []rune) []byte {
	value := make([]byte, len(chars))
	for i, char := range chars {
		value[i] = byte(char)
	}
	return value
}
