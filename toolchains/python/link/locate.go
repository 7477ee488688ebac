package link

import (
	"path"
	"slices"
	"strings"
)

// Located lists the files that a module's name may mean, the likeliest first.
type Located struct {
	Files []Location
}

// A Location is a file, with the import root under which it was found.
type Location struct {
	Root, Path string
	// Unread marks a file of Layout.Unread.
	Unread bool `cbor:",omitempty"`
}

// LocatedStep takes a dotted name, or "/" and a path without its extension.
var LocatedStep = Step[Located]{"located", locate}

func locate(w Workspace, name string) *Located {
	layout := w.Layout()
	roots, stem := append(slices.Clip(layout.Roots), Stdlib), strings.ReplaceAll(name, ".", "/")
	if relative, ok := strings.CutPrefix(name, "/"); ok {
		roots, stem = []string{""}, relative
	}
	found := &Located{}
	extensions := []string{".py", ".pyi"}
	if name == "builtins" || name == "sys" {
		extensions = extensions[1:] // no file can hide these
	}
	for _, extension := range extensions {
		for _, root := range roots {
			base := path.Join(root, stem)
			for _, file := range []string{path.Join(base, "__init__"+extension), base + extension} {
				if layout.has(file) {
					found.Files = append(found.Files, Location{Root: root, Path: file})
					break
				} else if inSorted(layout.Unread, file) {
					found.Files = append(found.Files, Location{Root: root, Path: file, Unread: true})
				}
			}
		}
	}
	return found
}

func (l *Layout) has(file string) bool {
	if _, found := Embedded(file); found {
		return true
	}
	_, found := slices.BinarySearch(l.Files, file)
	return found
}

// nearest picks the file that an importer means: of the sources, or failing
// that of the stubs, the one under the importer's innermost root, else the first.
// A root called src serves the whole folder that it is in.
func nearest(files []Location, importer string) Location {
	if len(files) == 0 {
		return Location{}
	}
	best, depth := files[0], 0
	for _, file := range files {
		served := file.Root
		if !strings.HasPrefix(importer, served+"/") {
			served = strings.TrimSuffix(served, "/src")
		}
		if isStub(file.Path) == isStub(best.Path) && len(served) > depth && strings.HasPrefix(importer, served+"/") {
			best, depth = file, len(served)
		}
	}
	return best
}

func isStub(file string) bool { return strings.HasSuffix(file, ".pyi") }

func isPackage(file string) bool { return strings.HasPrefix(path.Base(file), "__init__.py") }

const proofsSuffix = ".proofs.py"

// A moduleRef is a module as an import reaches it. One without a file is a
// namespace package, or lies outside the workspace.
type moduleRef struct {
	// name is a key of LocatedStep.
	name string
	file string
	// hiddenBy is an unread file that Python would import in place of one that axbuild has. Nothing is known of such a module.
	hiddenBy string
	// strayIn is a folder, other than an import root, that may hold the namespace package.
	strayIn string
}

// owner is the name under which changes to the module are filed.
func (m moduleRef) owner() string {
	if m.file != "" && !strings.HasPrefix(m.file, Stdlib) {
		return m.file
	}
	return m.name
}

// isSource reports whether the module's file is all there is to it.
func (m moduleRef) isSource() bool { return m.file != "" && !isStub(m.file) }

func (m moduleRef) isDotted() bool { return !strings.HasPrefix(m.name, "/") }

// moduleAt is the module in a file.
func moduleAt(file string) moduleRef {
	stem := strings.TrimSuffix(file, path.Ext(file))
	if isPackage(file) {
		stem = path.Dir(file)
	}
	if embedded, ok := strings.CutPrefix(stem, Stdlib); ok {
		return moduleRef{name: strings.ReplaceAll(embedded, "/", "."), file: file}
	}
	return moduleRef{name: "/" + stem, file: file}
}

func (r *resolver) find(name, importer string) moduleRef {
	files := LocatedStep.Get(r.workspace, name).Files
	found := nearest(files, importer)
	if !found.Unread {
		return moduleRef{name: name, file: found.Path}
	}
	// The workspace's own stub speaks for an unread file, as for any other code outside.
	read := nearest(slices.DeleteFunc(slices.Clone(files), func(l Location) bool { return l.Unread }), importer)
	if read.Path == "" || isStub(read.Path) && read.Root != Stdlib {
		return moduleRef{name: name, file: read.Path}
	}
	return moduleRef{name: "/" + found.Path, hiddenBy: found.Path}
}

// submodule gives a module's child, whether or not there is one.
func (r *resolver) submodule(parent moduleRef, name, importer string) moduleRef {
	switch {
	case parent.hiddenBy != "":
		return parent
	case parent.strayIn != "":
		return r.strayChild(parent, name, importer)
	case parent.isSource() && !isPackage(parent.file):
		return moduleRef{name: "/" + path.Join(parent.file, name)}
	case parent.isSource():
		return r.find("/"+path.Join(path.Dir(parent.file), name), importer)
	case parent.isDotted():
		return r.find(parent.name+"."+name, importer)
	}
	return r.find("/"+path.Join(parent.name[1:], name), importer)
}

// importModule follows the module of an import statement, leading dots and all.
func (r *resolver) importModule(importer, spec string) moduleRef {
	rest := strings.TrimLeft(spec, ".")
	var current moduleRef
	if dots := len(spec) - len(rest); dots > 0 {
		folder := path.Join(path.Dir(importer), strings.Repeat("../", dots-1))
		if current = r.find("/"+folder, importer); !isPackage(current.file) {
			current.file = ""
		}
	} else {
		var first string
		first, rest, _ = strings.Cut(spec, ".")
		current = r.topModule(importer, first)
	}
	for rest != "" {
		var name string
		name, rest, _ = strings.Cut(rest, ".")
		current = r.submodule(current, name, importer)
	}
	return current
}

func (r *resolver) topModule(importer, name string) moduleRef {
	found := r.find(name, importer)
	if found.file == "" && found.hiddenBy == "" && r.surveying {
		return r.stray(importer, name)
	}
	return found
}

// ProofsFile gives the path of the file that holds a file's lemmas, which for a proofs file is its own.
func ProofsFile(file string) string {
	return strings.TrimSuffix(strings.TrimSuffix(file, proofsSuffix), ".py") + proofsSuffix
}

// lemmasOf gives the `<module>.proofs.py` beside a file, or "".
func (r *resolver) lemmasOf(file string) string {
	if isStub(file) {
		return ""
	}
	return r.find("/"+strings.TrimSuffix(file, ".py")+".proofs", file).file
}

// subjectOf gives the file whose lemmas a file holds, or "".
func (r *resolver) subjectOf(file string) string {
	stem, ok := strings.CutSuffix(file, proofsSuffix)
	if !ok {
		return ""
	}
	return r.find("/"+stem, file).file
}

// moduleName gives the shortest dotted name that imports a file.
func (r *resolver) moduleName(file string) string {
	parts := strings.Split(strings.TrimPrefix(moduleAt(file).name, "/"), "/")
	for i := len(parts) - 1; i > 0; i-- {
		if name := strings.Join(parts[i:], "."); r.find(name, file).file == file {
			return name
		}
	}
	return strings.Join(parts, ".")
}

// children lists the files under a package.
func (r *resolver) children(m moduleRef) []string {
	if !isPackage(m.file) {
		return nil
	}
	files, prefix := r.workspace.Layout().Files, strings.TrimSuffix(m.file, path.Base(m.file))
	start, _ := slices.BinarySearch(files, prefix)
	end := start
	for end < len(files) && strings.HasPrefix(files[end], prefix) {
		end++
	}
	return files[start:end]
}
