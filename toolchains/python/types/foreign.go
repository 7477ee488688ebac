package types

import (
	"fmt"
	"strings"

	"axbuild/toolchains/python/syntax"
)

// foreign is the type of an annotation that has no model. Its values can be
// handed on to the same annotation, and nothing else can be done with them.
func (u *Universe) foreign(annotation *syntax.Node, cause error) *Type {
	var key strings.Builder
	syntax.Walk(annotation, func(n *syntax.Node) bool {
		fmt.Fprintf(&key, "?%d %q %d", n.Kind, n.Text, len(n.Kids))
		if n.Kind == syntax.Unresolved {
			// Two names that cannot be resolved need not mean the same.
			u.unresolved++
			fmt.Fprint(&key, "#", u.unresolved)
		}
		return true
	})
	return &Type{Kind: Opaque, Name: syntax.Print(annotation), Foreign: cause, Written: annotation, key: key.String()}
}

// changesFields reports whether an annotation may tell a dataclass what to generate, as InitVar does.
func changesFields(annotation *syntax.Node) bool {
	return strings.HasPrefix(Head(annotation), "dataclasses.")
}

// FirstForeign says why some part of t has no model, or is nil.
func (t *Type) FirstForeign() error {
	cause := t.Foreign
	for _, arg := range t.Args {
		if cause == nil {
			cause = arg.FirstForeign()
		}
	}
	return cause
}

// IsVariable reports whether t is a type variable.
func (t *Type) IsVariable() bool { return t.Kind == Opaque && t.Name != "" && t.Foreign == nil }
