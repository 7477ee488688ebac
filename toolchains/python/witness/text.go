package witness

import (
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
)

func (r *Reader) text(symbolic.Atom) Plan {
	return func() program.Value { return program.Value{Kind: program.ValueStr} }
}
