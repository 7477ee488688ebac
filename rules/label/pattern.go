package label

import (
	"fmt"
	"path"
	"strings"
)

// A Pattern stands for one target, or for all those of a package or of a tree of packages.
type Pattern struct {
	Package string
	// Name is empty for all targets.
	Name string
	// Recursive takes in the packages below Package.
	Recursive bool
	// Negative takes the targets away from those of the patterns before it.
	Negative bool
}

// Everything is the pattern "//...".
var Everything = Pattern{Recursive: true}

// ParsePattern reads a pattern as Bazel does. One that does not start with "//" is
// relative to the current package.
func ParsePattern(text, current string) (Pattern, error) {
	p, err := parsePattern(text, current)
	if err != nil {
		return Pattern{}, fmt.Errorf("bad target pattern %q: %w", text, err)
	}
	return p, nil
}

func parsePattern(text, current string) (p Pattern, err error) {
	text, p.Negative = strings.CutPrefix(text, "-")
	if strings.HasPrefix(text, "@") {
		return p, errRepository
	}
	text, absolute := strings.CutPrefix(text, "//")
	folder, name, named := strings.Cut(text, ":")
	if parent, last := Split(folder); last == "..." {
		folder, p.Recursive = parent, true
	}
	if p.Package = strings.TrimSuffix(folder, "/"); !absolute {
		if p.Package = path.Join(current, folder); p.Package == "." {
			p.Package = ""
		}
	}
	if err := checkPackage(p.Package); err != nil {
		return p, err
	}
	switch {
	case isWildcard(name) || p.Recursive && !named:
		return p, nil
	case p.Recursive:
		return p, fmt.Errorf("only :all can follow %q", "...")
	case named:
		p.Name = name
	default:
		_, p.Name = Split(p.Package)
	}
	return p, CheckName(p.Name)
}

func isWildcard(name string) bool { return name == "all" || name == "*" || name == "all-targets" }

// Covers reports whether the pattern looks into a package.
func (p Pattern) Covers(pkg string) bool {
	return pkg == p.Package || p.Recursive && Within(pkg, p.Package)
}

// Matches reports whether the pattern stands for a target.
func (p Pattern) Matches(l Label) bool {
	return p.Covers(l.Package) && (p.Name == "" || p.Name == l.Name)
}

func (p Pattern) String() string {
	text := "//" + p.Package + ":" + p.Name
	switch {
	case p.Recursive:
		text = "//" + Join(p.Package, "...")
	case p.Name == "":
		text += "all"
	case isWildcard(p.Name): // the name is the folder's, and after a colon it would mean every target
		text = "//" + p.Package
	}
	if p.Negative {
		return "-" + text
	}
	return text
}
