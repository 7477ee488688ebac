package witness

import (
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
)

func (r *Reader) float(symbolic.Atom) Plan {
	return func() program.Value { return program.Value{Kind: program.ValueFloat, Text: "0.0"} }
}
