package contract

import (
	"strings"

	"axbuild/toolchains/python/syntax"
)

// readGlobals finds out what the file's own top level says of its names.
func (r *Reader) readGlobals() {
	r.imports, r.variables = map[string]string{}, map[string]bool{}
	syntax.WalkScope(r.file.Root, func(n *syntax.Node) {
		if n.Kind == syntax.Import || n.Kind == syntax.FromImport {
			for _, alias := range n.Kids {
				r.readImport(n, alias)
			}
		}
	})
	syntax.Bindings(r.file.Root, func(name string, at *syntax.Node) {
		if at.Kind != syntax.Alias {
			r.imports[name] = ""
		}
		r.variables[name] = r.variables[name] || at.Kind == syntax.Name
	})
}

func (r *Reader) readImport(statement, alias *syntax.Node) {
	path := alias.Text
	if statement.Kind == syntax.FromImport {
		path = statement.Text + "." + path
	} else if alias.Kids[0] == nil {
		path, _, _ = strings.Cut(path, ".")
	}
	syntax.Bindings(alias, func(name string, _ *syntax.Node) {
		if earlier, bound := r.imports[name]; bound && earlier != path {
			path = ""
		}
		r.imports[name] = path
	})
	if alias.Text == "*" && (statement.Text == "icontract" || statement.Text == "deal") {
		r.imports["*"] = statement.Text
	}
}

// imported gives the dotted path that a name or an attribute chain was imported
// as, or "". A name that the file never binds stands for itself.
func (r *Reader) imported(n *syntax.Node) string {
	root, attributes := syntax.Path(n)
	if root.Kind != syntax.Name {
		return ""
	}
	path, bound := r.imports[root.Text]
	switch {
	case bound && path == "":
		return ""
	case bound:
		return path + attributes
	case r.imports["*"] != "":
		return r.imports["*"] + "." + root.Text + attributes
	case attributes == "":
		return root.Text
	}
	return ""
}
