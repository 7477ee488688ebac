package witness

import (
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
)

func (r *Reader) instance(a symbolic.Atom, depth int) Plan {
	items := make([]Plan, len(a.Items))
	for i, item := range a.Items {
		items[i] = r.value(item, depth)
	}
	return func() program.Value {
		v := program.Value{Kind: program.ValueTuple}
		for _, item := range items {
			v.Items = append(v.Items, item())
		}
		return v
	}
}
