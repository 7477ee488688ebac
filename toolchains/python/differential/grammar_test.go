package differential

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
)

// A form is one way to make an expression of a kind, from holes such as <int>.
type form struct {
	kind, text string
	// exact says that the prover must find the value when the holes are filled with known values.
	exact bool
}

type grammar struct {
	annotations map[string]string
	values      map[string][]string
	forms       []form
	byKind      map[string][]form
}

func readGrammar(t *testing.T) *grammar {
	text, err := os.ReadFile("testdata/forms.txt")
	if err != nil {
		t.Fatal(err)
	}
	g := &grammar{annotations: map[string]string{}, values: map[string][]string{}, byKind: map[string][]form{}}
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		kind, rest, _ := strings.Cut(line, " ")
		sign, rest, _ := strings.Cut(rest, " ")
		for item := range strings.SplitSeq(rest, " ; ") {
			switch sign {
			case ":":
				g.annotations[kind] = item
			case "in":
				g.values[kind] = append(g.values[kind], item)
			case "=", "~":
				f := form{kind, item, sign == "="}
				g.forms, g.byKind[kind] = append(g.forms, f), append(g.byKind[kind], f)
			default:
				t.Fatalf("cannot read %q", line)
			}
		}
	}
	return g
}

// A sample is an expression and the values of its parameters.
type sample struct {
	Expression string
	Params     []param
	exact      bool
}

type param struct{ Name, Annotation, Value string }

func (s sample) String() string {
	text := s.Expression
	for _, p := range s.Params {
		text += fmt.Sprintf("; %s = %s", p.Name, p.Value)
	}
	return text
}

// A generator makes one sample.
type generator struct {
	*grammar
	random *rand.Rand
	// literals is the chance that a value is written in place. Any other is a
	// parameter that the precondition fixes, so that no constant is folded.
	literals float64
	params   []param
	locals   int
}

var hole = regexp.MustCompile(`<[a-z]+>`)

func (g *generator) sample(f form, depth int) sample {
	expression := g.fill(f, depth)
	return sample{expression, g.params, f.exact && depth == 0}
}

func (g *generator) fill(f form, depth int) string {
	g.locals++
	text := strings.ReplaceAll(f.text, "@", fmt.Sprint("v", g.locals))
	return hole.ReplaceAllStringFunc(text, func(name string) string { return g.expression(name[1:len(name)-1], depth) })
}

func (g *generator) expression(kind string, depth int) string {
	if forms := g.byKind[kind]; len(forms) > 0 && depth > 0 && g.random.IntN(3) > 0 {
		return "(" + g.fill(forms[g.random.IntN(len(forms))], depth-1) + ")"
	}
	value := g.values[kind][g.random.IntN(len(g.values[kind]))]
	switch annotation := g.annotations[kind]; {
	case annotation == "":
		return value
	case g.random.Float64() >= g.literals:
		name := fmt.Sprint("p", len(g.params))
		g.params = append(g.params, param{name, annotation, value})
		return name
	}
	return "(" + value + ")"
}
