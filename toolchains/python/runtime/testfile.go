package runtime

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"strings"

	"axbuild/toolchains/python/syntax"
)

//go:embed preamble.py
var preamble string

// A Regression is one confirmed failure.
type Regression struct {
	ID, Message, Counterexample string
	// Body is the Test of the program.Failure.
	Body string
}

// IsTestFile reports whether TestFile made some text.
func IsTestFile(text string) bool {
	first, _, _ := strings.Cut(preamble, "\n")
	return strings.HasPrefix(text, first)
}

// TestFile gives a module for pytest. Root leads from its folder to the workspace's root.
func TestFile(root string, importRoots []string, regressions []Regression) string {
	var out strings.Builder
	out.WriteString(strings.NewReplacer(`"ROOT"`, syntax.Quote(root), `"IMPORT_ROOTS"`, strings.Join(each(importRoots, syntax.Quote), ", ")).Replace(preamble))
	taken, other := map[string]bool{}, regexp.MustCompile(`[^A-Za-z0-9]+`)
	for i, r := range regressions {
		test := strings.TrimRight(other.ReplaceAllString("test_"+shortName(r.ID), "_"), "_")
		for taken[test] {
			test = fmt.Sprintf("%s_%d", test, i+1)
		}
		taken[test] = true
		body := syntax.Quote(r.ID+": "+r.Counterexample+": "+r.Message) + "\n" + cmp.Or(r.Body, "_hunt_again("+syntax.Quote(r.ID)+")")
		fmt.Fprintf(&out, "\n\ndef %s() -> None:\n    %s\n", test, strings.ReplaceAll(body, "\n", "\n    "))
	}
	return out.String()
}
