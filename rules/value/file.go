package value

import (
	"path"
	"strings"

	"go.starlark.net/starlark"

	"axbuild/rules/label"
)

// A File is a source file, or the output of an action. Files with equal paths are equal.
type File struct {
	// Path is where an action finds the file, from the folder that it runs in.
	Path string
	// Short is Path without the folder of outputs.
	Short string
}

// SourceFile returns the file at a path from the workspace root.
func SourceFile(path string) File { return File{Path: path, Short: path} }

// Generated reports whether an action makes the file.
func (f File) Generated() bool { return len(f.Path) != len(f.Short) }

func (f File) String() string { return "<file " + f.Path + ">" }

// Type implements starlark.Value.
func (File) Type() string { return "File" }

// Freeze implements starlark.Value.
func (File) Freeze() {}

// Truth implements starlark.Value.
func (File) Truth() starlark.Bool { return true }

// Hash implements starlark.Value.
func (f File) Hash() (uint32, error) { return starlark.String(f.Path).Hash() }

// AttrNames implements starlark.HasAttrs.
func (File) AttrNames() []string {
	return []string{"basename", "dirname", "extension", "is_source", "path", "short_path"}
}

// Attr implements starlark.HasAttrs.
func (f File) Attr(name string) (starlark.Value, error) {
	switch name {
	case "basename":
		return starlark.String(path.Base(f.Path)), nil
	case "dirname":
		return starlark.String(path.Dir(f.Path)), nil
	case "extension":
		return starlark.String(strings.TrimPrefix(path.Ext(f.Path), ".")), nil
	case "is_source":
		return starlark.Bool(!f.Generated()), nil
	case "path":
		return starlark.String(f.Path), nil
	case "short_path":
		return starlark.String(f.Short), nil
	}
	return nil, nil
}

// Files is an argument that takes a list or a depset of files.
type Files []File

// Unpack implements starlark.Unpacker.
func (f *Files) Unpack(v starlark.Value) (err error) {
	*f, err = Elements[File](v, "files")
	return err
}

// Paths returns the path of each file.
func (f Files) Paths() []string {
	paths := make([]string, len(f))
	for i, file := range f {
		paths[i] = file.Path
	}
	return paths
}

// A Label is a label.Label as Starlark sees it.
type Label struct {
	Opaque
	label.Label
}

// Type implements starlark.Value.
func (Label) Type() string { return "Label" }

// Hash implements starlark.Value.
func (l Label) Hash() (uint32, error) { return starlark.String(l.String()).Hash() }

// AttrNames implements starlark.HasAttrs.
func (Label) AttrNames() []string { return []string{"name", "package"} }

// Attr implements starlark.HasAttrs.
func (l Label) Attr(name string) (starlark.Value, error) {
	switch name {
	case "name":
		return starlark.String(l.Name), nil
	case "package":
		return starlark.String(l.Package), nil
	}
	return nil, nil
}
