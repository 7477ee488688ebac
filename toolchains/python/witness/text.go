package witness

import (
	"axbuild/toolchains/python/model/text"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

func (r *Reader) text(a symbolic.Atom) Plan {
	quoted := r.probe(a.Term)
	return func() program.Value {
		chars := text.Characters(quoted().Atom)
		if a.Kind() == types.Str {
			return program.Value{Kind: program.ValueStr, Text: syntax.FromRunes(chars)}
		}
		return program.Value{Kind: program.ValueBytes, Text: string(text.BytesOf(chars))}
	}
}
