package link

import "axbuild/toolchains/python/syntax"

// importStatement gives each alias of an import inside a function its meaning, so that replay can bind the name.
func (c code) importStatement(n *syntax.Node) *syntax.Node {
	if c.surveying {
		return n
	}
	return syntax.Rewrite(n, func(alias *syntax.Node) *syntax.Node {
		var value *syntax.Node
		eachImport(syntax.New(n.Kind, n.Text, alias), Binding{}, func(_ string, b Binding) {
			found := c.imported(c.file, &b, nil)
			if found.kind == meansModule && !found.module.isSource() && found.module.isDotted() {
				found = meaning{kind: meansExternal, text: found.module.name}
			}
			value = c.emit(syntax.New(syntax.Name, alias.Text), found)
		})
		return replace(alias, alias.Kind, alias.Text, alias.Kids[0], value)
	})
}
