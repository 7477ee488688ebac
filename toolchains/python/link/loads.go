package link

import "strings"

// maxLoaded bounds the files that are searched for an import of a submodule.
const maxLoaded = 500

// A loader lists, as far as it has been asked, the files that importing one file is sure to run.
type loader struct {
	loaded  map[string]bool
	pending []string
}

// loads reports whether importing one file is sure to import another.
func (r *resolver) loads(importer, wanted string) bool {
	l := r.loaders[importer]
	if l == nil {
		l = &loader{loaded: map[string]bool{importer: true}, pending: []string{importer}}
		r.loaders[importer] = l
		l.add(r.subjectOf(importer))
	}
	for !l.loaded[wanted] && len(l.pending) > 0 && len(l.loaded)-len(l.pending) < maxLoaded {
		file := l.pending[0]
		l.pending = l.pending[1:]
		for _, load := range r.scope(file).Loads {
			dots := len(load.Module) - len(strings.TrimLeft(load.Module, "."))
			for end := len(load.Module); end > 0 && end >= dots; end = strings.LastIndex(load.Module[:end], ".") {
				l.add(r.importModule(file, load.Module[:end]).file)
			}
			if from := r.importModule(file, load.Module); load.Name != "" && (from.file == "" || isPackage(from.file)) {
				l.add(r.submodule(from, load.Name, file).file)
			}
		}
	}
	return l.loaded[wanted]
}

func (l *loader) add(file string) {
	if file != "" && !l.loaded[file] {
		l.loaded[file], l.pending = true, append(l.pending, file)
	}
}
