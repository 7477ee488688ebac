package session

import (
	"slices"

	"axbuild/actions/pipeline"
	"axbuild/rules"
)

// For narrows a prepared build to the files of one of its built-in tools.
func (p *Prepared) For(builtin rules.Builtin) *Prepared {
	files := map[string]bool{}
	for _, file := range builtin.Sources {
		files[file.Short] = true
	}
	narrowed := *p
	narrowed.Request = only(p.Request, files)
	return &narrowed
}

// only asks for just some files, each under the options of the targets that hold it.
func only(request pipeline.Request, files map[string]bool) pipeline.Request {
	declared, held := request.Targets, map[string]bool{}
	request.Targets = nil
	for _, target := range declared {
		asked := target
		asked.Wanted, asked.Functions = true, nil
		asked.Files = slices.DeleteFunc(slices.Clone(target.Files), func(file string) bool { return !files[file] })
		for _, file := range asked.Files {
			held[file] = true
		}
		target.Wanted = false
		request.Targets = append(request.Targets, target, asked)
	}
	rest := pipeline.Target{Wanted: true}
	for file := range files {
		if !held[file] {
			rest.Files = append(rest.Files, file)
		}
	}
	slices.Sort(rest.Files)
	request.Targets = append(request.Targets, rest)
	return request
}
