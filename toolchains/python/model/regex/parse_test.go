package regex

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/text"
)

func TestRefusalsNameTheConstruct(t *testing.T) {
	for source, want := range map[string]string{
		`(a)\1`: "back-reference", `(?P<a>x)(?P=a)`: "back-reference", `a(?=b)`: "look-around", `(?<!a)b`: "look-around",
		`\bword`: `\b`, `a*+`: "possessive", `(?>a)`: "kind of group", `a^b`: "anchor", `(a$)*`: "anchor", `(?i)é`: "case",
		`(a{200}){200}`: "repetitions", `a{1234567890}`: "huge", `[z-a]`: "range", `(a`: "end", `a)`: "parenthesis",
		strings.Repeat("(", 100): "nested", strings.Repeat("a", 5000): "characters",
	} {
		if _, err := Parse(source, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s gives %v, and not %q", source, err, want)
		}
	}
}

const compileAll = `
import json, re, sys
for source, groups in json.load(sys.stdin).items():
    try:
        if re.compile(source).groups != groups:
            print("other groups in", ascii(source))
    except (re.error, ValueError) as error:
        print(error, "in", ascii(source))
`

func TestCPythonCompilesWhatIsAccepted(t *testing.T) {
	tokens := append(strings.Fields(`a b 1 2 , - ^ $ . * + ? | ( ( ) ) [ ] { } \ \\ \d \x \u \0 \A \Z \b # (?: (?i) (?x) (?a) (?u) (?-i: (?s: (?# (?P<n> é`), " ", "\n")
	chance, accepted := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for range 60_000 {
		var source strings.Builder
		for range 1 + chance.IntN(7) {
			source.WriteString(tokens[chance.IntN(len(tokens))])
		}
		if p, err := Parse(source.String(), 0); err == nil {
			accepted[source.String()] = len(p.Names) - 1
		}
	}
	listing, _ := json.Marshal(accepted)
	python := exec.CommandContext(t.Context(), "python3", "-W", "ignore", "-c", compileAll)
	python.Stdin = bytes.NewReader(listing)
	if out, err := python.CombinedOutput(); err != nil || len(out) > 0 || len(accepted) < 3000 {
		t.Errorf("of %d patterns: %v\n%.2000s", len(accepted), err, out)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`^(?P<a>\d{1,3})(\.[^\W_]+)*?$`, `(?ix) a | [b-\x7f] # c`, `(a|)?\Z`} {
		f.Add(seed, uint16(0))
	}
	f.Fuzz(func(t *testing.T, source string, flags uint16) {
		p, err := Parse(source, Flags(flags))
		if err != nil {
			return
		}
		b := logic.NewBuilder()
		if captures := p.Captures(text.NewTheory(b), b.Function("s", logic.String), Search); len(captures) != len(p.Names) {
			t.Errorf("%d captures for %d groups", len(captures), len(p.Names))
		}
	})
}
