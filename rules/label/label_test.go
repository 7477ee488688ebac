package label

import (
	"path/filepath"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"//a/b:c":   "//a/b:c",
		"//a/b":     "//a/b:b",
		"//:x":      "//:x",
		":x":        "//here:x",
		"sub/é.py":  "//here:sub/é.py",
		"":          "",
		"//":        "",
		"//a:":      "",
		"//a//b:c":  "",
		"../x.py":   "",
		"/etc/x":    "",
		"a:b":       "",
		"@repo//:x": "",
		"a\x1bb":    "",
	} {
		got, err := Parse(text, "here")
		if (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %q", text, got, err, want)
		}
	}
}

func TestParsePattern(t *testing.T) {
	for text, want := range map[string]string{
		"//...":        "//...",
		"//...:all":    "//...",
		"//a/...:*":    "//a/...",
		"-//skip/...":  "-//skip/...",
		"//a:all":      "//a:all",
		"//a/b":        "//a/b:b",
		":verify":      "//here:verify",
		":all":         "//here:all",
		"...":          "//here/...",
		"./...":        "//here/...",
		"sub:x":        "//here/sub:x",
		"../other/...": "//other/...",
		"..:x":         "//:x",
		"../..:x":      "",
		"//a/...:x":    "",
		"//a/.../b":    "",
		"//a/../b:x":   "",
		"//":           "",
		"@r//...":      "",
	} {
		got, err := ParsePattern(text, "here")
		if (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("ParsePattern(%q) = %v, %v; want %q", text, got, err, want)
		}
	}
}

func TestMatchesWholeFolderNames(t *testing.T) {
	pattern := Pattern{Package: "a", Recursive: true}
	for pkg, want := range map[string]bool{"a": true, "a/b": true, "ab": false, "": false} {
		if got := pattern.Matches(Label{pkg, "x"}); got != want {
			t.Errorf("%v matches //%s:x: %v", pattern, pkg, got)
		}
	}
}

func FuzzPatternReadsBack(f *testing.F) {
	for _, seed := range []string{"//...", "-//a/...:all", ":x", "a/b", "../c:d", "*", "//a/all"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParsePattern(text, "here")
		if err != nil {
			return
		}
		if again, err := ParsePattern(p.String(), "elsewhere"); err != nil || again != p {
			t.Errorf("%q gives %v, which reads back as %v, %v", text, p, again, err)
		}
	})
}

func FuzzLabelReadsBack(f *testing.F) {
	for _, seed := range []string{"//a/b:c", ":x", "a/b.py", "//a", "//:../x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		l, err := Parse(text, "here")
		if err != nil {
			return
		}
		if again, err := Parse(l.String(), "elsewhere"); err != nil || again != l || !filepath.IsLocal(l.Path()) {
			t.Errorf("%q gives %v at %q, which reads back as %v, %v", text, l, l.Path(), again, err)
		}
	})
}
