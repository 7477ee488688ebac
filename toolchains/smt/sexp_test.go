package smt

import (
	"bufio"
	"reflect"
	"strings"
	"testing"
)

func TestParseSexp(t *testing.T) {
	for text, want := range map[string]string{
		" 12 ":                    "12",
		"(a\n (- 1)()) ; (note":   "(a (- 1) ())",
		`("a ""b"" );" |x ("y|z)`: `("a ""b"" );" |x ("y| z)`,
		`"\"`:                     `"\"`,
	} {
		if got, err := ParseSexp(text); err != nil || got.String() != want {
			t.Errorf("ParseSexp(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
	tooDeep := strings.Repeat("(", maxSexpDepth+1) + strings.Repeat(")", maxSexpDepth+1)
	for _, text := range []string{"", "(", ")", "a b", `"a""`, "|a", tooDeep} {
		if _, err := ParseSexp(text); err == nil {
			t.Errorf("ParseSexp(%.20q) succeeded", text)
		}
	}
}

func FuzzParseSexp(f *testing.F) {
	f.Add(`((x (- 1)) (|a b| "c""d")) ; e`)
	f.Fuzz(func(t *testing.T, text string) {
		first, err := ParseSexp(text)
		if err != nil {
			return
		}
		if second, err := ParseSexp(first.String()); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%q reads as %v, and that as %v, %v", text, first, second, err)
		}
	})
}

func FuzzReadAnswer(f *testing.F) {
	f.Add("sat\n(:rlimit 3)\n(:reason-unknown \"\")\n((x 1))\n" + endMark + "\n")
	f.Add("(error \"x\")\nunsat\n(:rlimit 3)\n(:reason-unknown \"\")\n" + endMark + "\n")
	f.Fuzz(func(t *testing.T, text string) {
		answer, err := readAnswer(bufio.NewReader(strings.NewReader(text)), 1)
		if err == nil && (answer.Status == Unsat && !strings.HasPrefix(text, "unsat") || answer.Status == Sat && len(answer.Values) != 1) {
			t.Errorf("%q reads as %+v", text, answer)
		}
	})
}
