package contract

import (
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// units reads `path: [dimension]` or `convert A to B: path`.
func (f *function) units(e Entry) {
	left, right, _ := cut(e.text, ":")
	words := strings.Fields(left.Text)
	path, dimension := left, right.Text
	switch {
	case len(words) == 4 && words[0] == "convert" && words[2] == "to":
		path, dimension = right, "("+words[3]+")/("+words[1]+")"
	case !strings.HasPrefix(dimension, "[") || !strings.HasSuffix(dimension, "]"):
		f.invalid(e.at, "a line of `units` is written `name: [dimension]` or `convert A to B: name`")
		return
	}
	powers, err := ParseDimension(dimension)
	if err != nil {
		f.invalid(e.at, "the dimension cannot be read: %v", err)
	} else if n := f.parse(path); n != nil {
		f.measure(n, powers)
	}
}

func (f *function) measure(path *syntax.Node, powers map[string]int) {
	at := f.file.Range(path)
	root, _ := syntax.Path(path)
	switch isResult := isName(root, "result"); {
	case isResult && f.isParam("result"):
		f.invalid(at, "`result` is ambiguous, because a parameter has that name")
		return
	case isResult:
		path = f.asResult(path, "result")
	case root.Kind != syntax.Name || !f.isParam(root.Text):
		f.invalid(at, "only a parameter, a field of one, or `result` can have a dimension")
		return
	}
	for _, earlier := range f.Contract.Units {
		if syntax.Print(earlier.Path) == syntax.Print(path) && !maps.Equal(earlier.Powers, powers) {
			f.invalid(at, "%s already has another dimension", syntax.Print(path))
		}
	}
	f.Contract.Units = append(f.Contract.Units, program.Dimension{Path: path, Powers: powers})
}

// MaxPower bounds the exponent of a base unit.
const MaxPower = 1000

// ParseDimension gives the exponent of each base unit in text such as "[kg*m/s^2]".
func ParseDimension(text string) (map[string]int, error) {
	p := dimensionParser{rest: text}
	powers := p.product()
	if p.next() != "" {
		p.fail("`*`, `/` or the end")
	}
	return powers, p.err
}

type dimensionParser struct {
	rest  string
	depth int
	err   error
}

// next gives an operator, a bracket or a word without taking it.
func (p *dimensionParser) next() string {
	p.rest = strings.TrimLeft(p.rest, " \t\n")
	end := strings.IndexAny(p.rest, "*/^()[]+-,: \t\n")
	if end < 0 {
		return p.rest
	}
	return p.rest[:max(end, 1)]
}

func (p *dimensionParser) accept(word string) bool {
	if p.err != nil || p.next() != word {
		return false
	}
	p.rest = p.rest[len(word):]
	return true
}

func (p *dimensionParser) fail(wanted string) {
	if p.err == nil {
		p.err = fmt.Errorf("expected %s at %q", wanted, p.rest)
	}
}

func (p *dimensionParser) product() map[string]int {
	powers := map[string]int{}
	for sign := 1; ; {
		factor, exponent := p.factor(), p.exponent()
		for unit, power := range factor {
			if powers[unit] += sign * exponent * power; powers[unit] == 0 {
				delete(powers, unit)
			} else if max(powers[unit], -powers[unit]) > MaxPower {
				p.err = errors.New("an exponent is past the limit of " + strconv.Itoa(MaxPower))
			}
		}
		if sign = 1; p.accept("/") {
			sign = -1
		} else if !p.accept("*") {
			return powers
		}
	}
}

func (p *dimensionParser) factor() map[string]int {
	for _, brackets := range []string{"()", "[]"} {
		if p.depth < syntax.MaxBrackets && p.accept(brackets[:1]) {
			p.depth++
			powers := p.product()
			if p.depth--; !p.accept(brackets[1:]) {
				p.fail("`" + brackets[1:] + "`")
			}
			return powers
		}
	}
	switch word := p.next(); {
	case p.accept("1"):
	case word == "" || strings.ContainsAny(word[:1], "0123456789*/^()[]+-,:") || strconv.Quote(word) != `"`+word+`"`:
		p.fail("a unit's name, `1` or a bracket")
	case p.accept(word):
		return map[string]int{word: 1}
	}
	return nil
}

func (p *dimensionParser) exponent() int {
	if !p.accept("^") {
		return 1
	}
	bracketed, sign := p.accept("("), 1
	if p.accept("-") {
		sign = -1
	}
	value, err := strconv.ParseInt(p.next(), 10, 16)
	if err != nil || !p.accept(p.next()) || bracketed && !p.accept(")") {
		p.fail("a small whole number")
	}
	return sign * int(value)
}
