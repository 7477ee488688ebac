package terminal

import (
	"encoding/json"
	"strings"
	"testing"
)

func printed(t *testing.T, write func(*Printer)) string {
	t.Helper()
	var out strings.Builder
	p := NewPrinter(&out)
	write(p)
	if err := p.Flush(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"größe 价格":          "größe 价格",
		"\x1b[2J\a\r\n\x7f": `\x1b[2J\x07\x0d\x0a\x7f`,
		"\u009b31m":         `\x9b31m`,
		"a\u202eb\u2028":    `a\u202eb\u2028`,
		"\x9b\ufffd":        `\x9b` + "\ufffd",
	} {
		if got := Escape(text); got != want {
			t.Errorf("Escape(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestUnderlineLinesUp(t *testing.T) {
	got := printed(t, func(p *Printer) {
		p.Diagnostic(Diagnostic{
			Kind: Red.Of("refuted"), Title: "a.py::f",
			Marks: []Mark{
				{File: "a.py", Line: 9, Column: 13, End: 15, Source: "\tassert 价格, 数量 # \x1b", Label: "is false"},
				{File: "b.py", Line: 1, Column: 1, Source: "e\u0301 = 1  "},
				{File: "a.py", Line: 12, Column: 2, End: 8, Source: "\treturn x", Label: "from here"},
			},
			Notes: []Note{{"hint", "one\ntwo"}},
		})
	})
	want := `refuted: a.py::f
  --> a.py:9:13
   |
 9 |     assert 价格, 数量 # \x1b
   |                  ^^^^ is false
...
12 |     return x
   |     ------ from here
   |
  ::: b.py:1:1
   |
 1 | e` + "\u0301" + ` = 1
   | -----
   |
   = hint: one
           two
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLongLineKeepsItsMark(t *testing.T) {
	filler := strings.Repeat("x", 100_000)
	mark := Mark{File: "a.py", Line: 1, Column: len(filler) + 1, End: len(filler) + 5, Source: filler + "HERE" + filler}
	lines := strings.Split(printed(t, func(p *Printer) { p.Diagnostic(Diagnostic{Marks: []Mark{mark}}) }), "\n")
	if source, underline := lines[3], lines[4]; len(source) > 300 || strings.Index(source, "HERE") != strings.Index(underline, "^^^^") {
		t.Errorf("got\n%.400s\n%.400s", source, underline)
	}
}

func TestJSONHoldsNoControls(t *testing.T) {
	const text = "<\x1b\x7f\u009b\u202eé>"
	got := printed(t, func(p *Printer) {
		if err := p.JSON(text); err != nil {
			t.Error(err)
		}
	})
	var back string
	if err := json.Unmarshal([]byte(got), &back); err != nil || back != text || got != `"<\u001b\u007f\u009b\u202eé>"`+"\n" {
		t.Errorf("wrote %q, which reads as %q, %v", got, back, err)
	}
}

func TestClipKeepsWideCharactersWhole(t *testing.T) {
	if got := Clip("价格价格价格", 8); got != "价格..." {
		t.Errorf("got %q", got)
	}
}
