package syntax

import (
	"reflect"
	"strings"
	"testing"
)

// These are newer than the oldest CPython that the oracle may run on.
func TestNewerSyntaxIsReprintedUnchanged(t *testing.T) {
	for _, source := range chunks(t, "testdata/modern.txt") {
		if got := Print(parse(t, source).Root); got != source {
			t.Errorf("%s\nwas read as\n%s", source, got)
		}
	}
}

func TestReadsAs(t *testing.T) {
	for source, want := range map[string]string{
		"\xEF\xBB\xBFx = '''a\r\nb'''\r\n":                     `x = "a\nb"`,
		"#!/bin/python\n# coding: latin-1\nx = '\xE9'":         `x = "é"`,
		"# -*- coding: Windows-1252 -*-\nx = '\x80'":           `x = "€"`,
		"x = 'é'\n# coding: latin-1":                           `x = "é"`,
		"\fif a:\n\f\tb\r\tc":                                  "if a:\n    b\n    c",
		"ﬁ = 0x1_0":                                            "fi = 16",
		`x = '\x1b[0m\u202e\ud800'`:                            `x = "\x1b[0m\u202e\ud800"`,
		`x = f"{"a" + '\n'}"`:                                  `x = "{}".format("a" + "\n")`,
		`x = f'{d["k"]!r:>{w}} {y = }'`:                        `x = f'{d["k"]!r:>{w}} y = {y!r}'`,
		`x = "\N{CJK UNIFIED IDEOGRAPH-4E2D}"`:                 `x = "中"`,
		"class _A[T](__B):\n def __f(__p): __x.__y(__k=__z__)": "class _A[T](__B):\n    def _A__f(_A__p):\n        _A__x._A__y(__k=__z__)",
		"": "",
	} {
		if got := Print(parse(t, source).Root); got != want {
			t.Errorf("%q was read as\n%s", source, got)
		}
	}
}

// A « marks where the error is to be reported.
func TestRefuses(t *testing.T) {
	for marked, want := range map[string]string{
		"print «'x'":                      "a string is not expected",
		"x = 1\ny = a «b\nz = 2":          "`b` is not expected",
		"x «=\n1":                         "missing after `=`",
		"if «a\n    pass":                 "",
		"if «a\nb":                        "missing after `a`",
		"x = 1\n«else:\n    pass":         "`else` is not expected",
		"a «<> b":                         "",
		"x = «0777":                       "cannot start with 0",
		"x = «10L":                        "not a valid number",
		"x = «`a`":                        "cannot be used here",
		"x = a«\u00a0+ b":                 "U+00A0",
		"x = «(1,\n2":                     "never closed",
		"x = (1«]":                        "does not match",
		"x = «'a\nb'":                     "never closed",
		"x = 'a' «b'b'":                   "cannot be joined",
		`x = '«\x4'`:                      "2 hexadecimal digits",
		`x = '«\N{NO SUCH THING}'`:        "no character is known",
		`x = f'«{}'`:                      "no expression",
		`x = f'a«}'`:                      "must be doubled",
		"a\n  «b":                         "indented for no reason",
		"if a:\n«b":                       "indented block is expected",
		"if a:\n    b\n  «c":              "matches no outer block",
		"if a:\n\tb\n        «c":          "width of a tab",
		"def f(a=1, «b): pass":            "no default",
		"def f(a, «a): pass":              "already a parameter",
		"def f(*«): pass":                 "",
		"f(a=1, «b)":                      "positional argument",
		"f(a=1, «a=2)":                    "repeated",
		"«return 1":                       "outside any function",
		"for a in b:\n def f(): «break":   "outside any loop",
		"def f(): «await x":               "outside any async",
		"«a, b += 1":                      "cannot be assigned",
		"del «f()":                        "cannot be deleted",
		"*a, «*b = c":                     "only one starred",
		"x = «*a":                         "starred",
		"x «:= 1":                         "`:=` is not expected",
		"[«i := 0 for i in a]":            "cannot rebind",
		"«try: a\nb":                      "needs an except",
		"try: a\nexcept A«, B: b":         "`,` is not expected",
		"try: a\n«except: b\nexcept A: c": "must come last",
		"def f():\n x = 1\n global «x":    "before this declaration",
		"def f():\n nonlocal «x":          "no enclosing function",
		"match a:\n case «b: pass\n case 1: pass":  "always matches",
		"match a:\n case [b, «b]: pass":            "twice",
		"x = '«\xff'":                              "not valid in the file's encoding",
		"# coding: «shift_jis":                     "not supported",
		"x = 1«\x00":                               "null byte",
		"x = «" + strings.Repeat("9", MaxDigits+1): "limit of 4300",
		strings.Repeat("(", MaxBrackets) + "«(":    "limit of 200",
		"«" + strings.Repeat("\n", MaxFileSize+1):  "limit of 8 MiB",
	} {
		before, after, _ := strings.Cut(marked, "«")
		_, err := Parse([]byte(before + after))
		switch {
		case err == nil:
			t.Errorf("%.60q was accepted", marked)
		case want != "" && (!strings.Contains(err.Message, want) || int(err.Start) != len(before)):
			t.Errorf("%.60q: at %d: %s", marked, err.Start, err.Message)
		}
	}
}

func TestRefusesWhatIsPastALimit(t *testing.T) {
	for _, source := range []string{
		"x = 1" + strings.Repeat(" + 1", MaxDepth),
		"x = " + strings.Repeat("-", 1_000_000) + "1",
		"x = " + strings.Repeat("1,", MaxTokens),
		"x = a" + strings.Repeat("()", 500_000),
		"x = " + strings.Repeat("lambda a, b: ", 2*MaxDepth) + "1",
		"x = " + strings.Repeat("f'{", 100_000),
		"x = f'" + strings.Repeat("{a:", 100_000),
		"if a: b\n" + strings.Repeat("elif a: b\n", 2*MaxDepth),
	} {
		if _, err := Parse([]byte(source)); err == nil || !strings.Contains(err.Message, "limit") {
			t.Errorf("%.40q: %v", source, err)
		}
	}
}

func TestTreesSurviveEncoding(t *testing.T) {
	for _, source := range chunks(t, "testdata/valid.txt") {
		root := Renumber(parse(t, source).Root, func(id int32) int32 { return id })
		data, err := root.MarshalBinary()
		var decoded Node
		if err != nil || decoded.UnmarshalBinary(data) != nil || !reflect.DeepEqual(root, &decoded) {
			t.Errorf("%s\nwas changed by encoding", source)
		}
		for cut := range data {
			if decoded.UnmarshalBinary(data[:cut]) == nil {
				t.Fatalf("%s\nwas decoded from its first %d bytes", source, cut)
			}
		}
	}
}

func TestRunesKeepSurrogates(t *testing.T) {
	runes := []rune{'a', 0xD83D, 0xDE00, 0xD7FF, 0xFFFD, 0x1F600}
	if got := Runes(FromRunes(runes)); !reflect.DeepEqual(got, runes) {
		t.Errorf("got %U", got)
	}
}
