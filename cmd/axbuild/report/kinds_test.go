package report

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var repository = os.DirFS("../../..")

func matches(text, pattern string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func names[K ~string](kinds []K) []string {
	return each(kinds, func(kind K) string { return string(kind) })
}

func TestTheManualListsTheKinds(t *testing.T) {
	manual, err := fs.ReadFile(repository, "docs/agents.md")
	if err != nil {
		t.Fatal(err)
	}
	for heading, want := range map[string][]string{"Kinds of failure": names(FailureKinds()), "Kinds of error": names(ErrorKinds())} {
		_, section, _ := strings.Cut(string(manual), "# "+heading+"\n")
		section, _, _ = strings.Cut(section, "\n#")
		if got := matches(section, "(?m)^\\| `([^`]+)` \\|"); !slices.Equal(got, want) {
			t.Errorf("%s: the manual has %v, and the code %v", heading, got, want)
		}
	}
}

// Go's constants, and the strings with which replay's run-time names a failure, are the only sources of kinds.
func TestNoCodeHasAnotherKind(t *testing.T) {
	var failures, errors []string
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch extension := path.Ext(name); {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || name != "." && strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case extension != ".go" && extension != ".py", strings.HasSuffix(name, "_test.go"):
			return nil
		}
		data, err := fs.ReadFile(repository, name)
		text := string(data)
		if path.Dir(name) == "toolchains/python/program" {
			text = strings.ReplaceAll(text, " Kind = ", " program.Kind = ")
		}
		failures = append(failures, matches(text, `(?:program\.Kind(?: = |\()|Failure\{\s*Kind: |\.violate\(|\bclaim\(|"claim", text\()"([^"]*)"`)...)
		errors = append(errors, matches(text, `(?:ErrorKind(?: = |\()|Fatal\{\s*Kind: )"([^"]*)"`)...)
		if bare := regexp.MustCompile(`Fatal\{\s*(?:[^K\s]|$)`).FindString(text); bare != "" {
			t.Errorf("%s has a Fatal that does not start with its Kind", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, pair := range [][2][]string{{failures, names(FailureKinds())}, {errors, names(ErrorKinds())}} {
		used, listed := slices.Compact(slices.Sorted(slices.Values(pair[0]))), slices.Sorted(slices.Values(pair[1]))
		if !slices.Equal(used, listed) {
			t.Errorf("the code uses %v, and lists %v", used, listed)
		}
	}
}
