// Package label reads the names of targets, and patterns that stand for sets of them.
package label

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode"
)

// A Label names a target or a file of a package.
type Label struct {
	// Package is the folder from the workspace root, and empty for the root itself.
	Package string
	Name    string
}

func (l Label) String() string { return "//" + l.Package + ":" + l.Name }

// Path is where the file with this label lies, from the workspace root.
func (l Label) Path() string { return Join(l.Package, l.Name) }

// Compare orders labels by package, then by name.
func Compare(a, b Label) int {
	return cmp.Or(strings.Compare(a.Package, b.Package), strings.Compare(a.Name, b.Name))
}

// Join appends a name to a folder, which is empty for the workspace root.
func Join(folder, name string) string {
	if folder == "" {
		return name
	}
	return folder + "/" + name
}

// Split is the reverse of Join, for a name with no slash.
func Split(file string) (folder, name string) {
	folder, name = path.Split(file)
	return strings.TrimSuffix(folder, "/"), name
}

// Within reports whether a path is the folder itself or lies below it.
func Within(file, folder string) bool {
	rest, ok := strings.CutPrefix(file, folder)
	return folder == "" || ok && (rest == "" || rest[0] == '/')
}

// Parse reads "//pkg:name", "//pkg", ":name" or "name". The last two are in the current package.
func Parse(text, current string) (Label, error) {
	l := Label{Package: current, Name: strings.TrimPrefix(text, ":")}
	var err error
	if rest, absolute := strings.CutPrefix(text, "//"); absolute {
		var named bool
		if l.Package, l.Name, named = strings.Cut(rest, ":"); !named {
			_, l.Name = Split(l.Package)
		}
		err = checkPackage(l.Package)
	} else if strings.HasPrefix(text, "@") {
		err = errRepository
	}
	if err = cmp.Or(err, CheckName(l.Name)); err != nil {
		return Label{}, fmt.Errorf("bad label %q: %w", text, err)
	}
	return l, nil
}

var errRepository = errors.New("there are no external repositories")

// CheckName reports why a target or a file cannot have this name.
func CheckName(name string) error {
	if name == "" {
		return errors.New("the name is empty")
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r == ':' || r == '\\' || unicode.IsControl(r) }) {
		return errors.New("a name cannot hold a colon, a backslash or a control character")
	}
	for part := range strings.SplitSeq(name, "/") {
		if part == "" || part == "." || part == ".." || part == "..." {
			return fmt.Errorf("%q cannot be a part of a path", part)
		}
	}
	return nil
}

func checkPackage(name string) error {
	if name == "" {
		return nil
	}
	return CheckName(name)
}
