package text

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"axbuild/toolchains/logic"
)

// Hole stands in a format spec for a width or precision that is a term.
const Hole = "{}"

// A Spec is a format spec, or one conversion of the % operator. What is left out is the zero value.
type Spec struct {
	Fill, Align, Sign, Grouping, Type string
	Alternate, Zero                   bool
	Width, Precision                  *logic.Term
}

var specSyntax = sync.OnceValue(func() *regexp.Regexp {
	const number = `(\d{1,9}|\{\})`
	return regexp.MustCompile(`(?s)^(?:(.)?([<>=^]))?([-+ ])?(#)?(0)?` + number + `?([,_])?(?:\.` + number + `)?([a-yA-Z%])?$`)
})

// ParseSpec reads a format spec, with numbers for its holes. It is false for
// one that is malformed or unusual, about which versions may not agree.
func (t *Theory) ParseSpec(written string, numbers []*logic.Term) (Spec, bool) {
	parts := specSyntax().FindStringSubmatch(written)
	if parts == nil || strings.Count(written, Hole) != len(numbers) {
		return Spec{}, false
	}
	number := func(digits string) (n *logic.Term) {
		if digits == Hole {
			n, numbers = numbers[0], numbers[1:]
		} else if value, err := strconv.Atoi(digits); err == nil {
			n = t.Int(value)
		}
		return n
	}
	return Spec{
		Fill: parts[1], Align: parts[2], Sign: parts[3], Alternate: parts[4] != "", Zero: parts[5] != "",
		Width: number(parts[6]), Grouping: parts[7], Precision: number(parts[8]), Type: parts[9],
	}, true
}

func (s Spec) typeIn(types string) bool { return s.Type != "" && strings.Contains(types, s.Type) }

// FitsStr reports whether a str can be formatted by the spec.
func (s Spec) FitsStr() bool {
	return (s.Type == "" || s.Type == "s") && s.Sign == "" && !s.Alternate && s.Grouping == "" && s.Align != "="
}

// FitsInt reports whether the spec writes an int as a whole number.
func (s Spec) FitsInt() bool {
	return s.Precision == nil && (s.Type == "" || s.Type == "d" || s.typeIn("boxX") && s.Grouping != ",")
}

// FitsFloat reports whether a float can be formatted by the spec.
func (s Spec) FitsFloat() bool { return s.Type == "" || s.typeIn("eEfFgG%") }

// FormatStr is format(s, spec), for a spec that fits.
func (t *Theory) FormatStr(s *logic.Term, spec Spec) *logic.Term {
	if spec.Precision != nil {
		s = t.Part(s, t.Int(0), t.Min(spec.Precision, t.Length(s)))
	}
	return t.align(t.literal(), s, spec, "<")
}

var (
	bases    = map[string]int{"": 10, "d": 10, "b": 2, "o": 8, "x": 16, "X": 16}
	prefixes = map[string]string{"b": "0b", "o": "0o", "x": "0x", "X": "0X"}
)

// FormatInt is format(n, spec), for a spec that fits.
func (t *Theory) FormatInt(n *logic.Term, spec Spec) *logic.Term {
	lead, base := t.Sign(n, strings.TrimPrefix(spec.Sign, "-")), bases[spec.Type]
	if spec.Alternate {
		lead = t.Concat(lead, t.Str(prefixes[spec.Type]))
	}
	numeral := t.Numeral(n, base, spec.Type == "X")
	if spec.Grouping == "" {
		return t.align(lead, numeral, spec, ">")
	}
	if spec.Width != nil && (spec.Zero || spec.Fill == "0") {
		return t.Vague("int", n, spec)
	}
	grouped := t.Unknown("grouped "+spec.Grouping+spec.Type, len("1,000"), t.Abs(n))
	group := 4
	if base == 10 {
		group = 3
	}
	return t.align(lead, t.Ite(t.Lt(t.Abs(n), t.power(base, group)), numeral, grouped), spec, ">")
}

// Vague is a formatted number of which only the least length is known. The kind is its type's name.
func (t *Theory) Vague(kind string, x *logic.Term, spec Spec) *logic.Term {
	key := strings.Join([]string{
		"formatted", kind, spec.Fill, spec.Align, spec.Sign, spec.Grouping, spec.Type,
		strconv.FormatBool(spec.Alternate), strconv.FormatBool(spec.Zero),
	}, "\x00")
	args := terms(x, t.Int(-1), t.Int(-1))
	for i, n := range terms(spec.Width, spec.Precision) {
		if n != nil {
			args[i+1] = n
		}
	}
	return t.defined(key, logic.String, args, func(s *logic.Term) []*logic.Term {
		return terms(t.Le(t.Max(t.Int(1), args[1]), t.Length(s)))
	})
}

// align pads a sign and what follows it.
func (t *Theory) align(lead, body *logic.Term, spec Spec, usual string) *logic.Term {
	if spec.Width == nil {
		return t.Concat(lead, body)
	}
	fill, alignment := spec.Fill, spec.Align
	switch {
	case fill == "" && spec.Zero:
		fill = "0"
	case fill == "":
		fill = " "
	}
	switch {
	case alignment == "" && spec.Zero && usual == ">":
		alignment = "="
	case alignment == "":
		alignment = usual
	}
	if alignment == "=" {
		return t.Concat(lead, t.Pad(body, t.Sub(spec.Width, t.Length(lead)), t.Str(fill), '>'))
	}
	return t.Pad(t.Concat(lead, body), spec.Width, t.Str(fill), alignment[0])
}
