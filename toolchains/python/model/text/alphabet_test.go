package text

import (
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

func python(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "python3", args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestEveryCharacterHasACodeOfItsKind(t *testing.T) {
	spare := map[string]bool{}
	for _, b := range alphabet().blocks {
		spare[b.kind] = b.High-b.spare > 1000
	}
	classes := map[Property]Set{}
	for _, p := range []Property{Alphanumeric, Alphabetic, Numeric, Digit, Decimal, Lower, Upper, Title, Space, Surrogate} {
		classes[p] = having(p)
	}
	taken := map[rune]bool{}
	for char, kind := range strings.Fields(python(t, "generate.py")) {
		code, fixed := codeOf(rune(char))
		if !fixed {
			if !spare[kind] {
				t.Fatalf("U+%04X is of the kind %s, which has few spare codes", char, kind)
			}
			continue
		}
		if taken[code] || code > lastCode {
			t.Fatalf("U+%04X has the code %x, which is taken or too large", char, code)
		}
		taken[code] = true
		for p, class := range classes {
			if class.Has(code) != strings.Contains(kind, string(p)) {
				t.Fatalf("U+%04X is of the kind %s, but its code disagrees about %s", char, kind, p)
			}
		}
		if char%97 == 0 {
			if back, same := charOf(code); back != rune(char) || !same {
				t.Fatalf("U+%04X comes back as U+%04X", char, back)
			}
		}
	}
}

const caseChanges = `
import sys
for char in map(chr, range(0x20000)):
    for method in sys.argv[1:]:
        change = getattr(str, method)
        for changed in {change(char), change("a" + char)[1:]} - {char}:
            print(method, int(change(changed) == changed), ord(char), *map(ord, changed))
`

func TestChangingCaseKeepsToItsFacts(t *testing.T) {
	args := []string{"-c", caseChanges}
	for method := range casings {
		args = append(args, method)
	}
	for line := range strings.Lines(python(t, args...)) {
		fields := strings.Fields(line)
		// A character beyond ASCII counts as the first of those, as the facts do not tell them apart.
		var codes []rune
		for _, field := range fields[2:] {
			char, _ := strconv.Atoi(field)
			codes = append(codes, min(rune(char), lastASCII+1))
		}
		c, changed := casings[fields[0]], codes[1:]
		if len(changed) < 1 || len(changed) > longestCased || c.oneWay() && fields[1] != "1" || !setOf(changed).subsetOf(c.image(setOf(codes[:1]))) {
			t.Errorf("the facts do not allow %s", line)
		}
	}
}
