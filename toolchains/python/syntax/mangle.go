package syntax

import "strings"

// mangle renames the private names in and under n as CPython does in a class.
func (f *File) mangle(n *Node, class string) {
	if n == nil {
		return
	}
	for i, kid := range n.Kids {
		if n.Kind == ClassDef && i == bodyIndex(n) {
			f.mangle(kid, f.Spelling(n))
		} else {
			f.mangle(kid, class)
		}
	}
	switch n.Kind {
	case Name, Attribute, Def, AsyncDef, ClassDef, Alias, FromImport, TypeParam,
		PositionalParam, PlainParam, StarParam, KeywordParam, DoubleStarParam:
		n.Text = mangled(n.Text, class)
	}
}

func mangled(name, class string) string {
	class = strings.TrimLeft(class, "_")
	if class == "" || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") || strings.Contains(name, ".") {
		return name
	}
	return "_" + class + name
}
