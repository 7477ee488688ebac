package symbolic

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/types"
)

// A Key spells a hashable value so that equal values have equal terms.
type Key []*logic.Term

// KeyOf spells a value as a key of a table with that key type, and says whether it can be one.
func (w *World) KeyOf(v Value, t *types.Type) (key Key, fits *logic.Term) {
	Refuse("a dict or set with keys of type `%s`", t)
	return nil, w.False
}
