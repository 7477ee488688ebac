package link

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
)

// Traces is what the bare text of a file shows. A file that axbuild cannot
// parse may still be one that CPython runs, so it is taken to do whatever its
// words allow.
type Traces struct {
	// Words lists its identifiers, sorted.
	Words []string
	// Stored lists those that follow a dot and may be assigned to.
	Stored []string
}

func scanTraces(text []byte) *Traces {
	traces := &Traces{}
	isBreak := func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
	}
	seen := map[string]bool{}
	for word := range bytes.FieldsFuncSeq(text, isBreak) {
		if word[0] < '0' || word[0] > '9' {
			seen[string(word)] = true
		}
	}
	traces.Words = sortedKeys(seen)
	stored := map[string]bool{}
	attribute := regexp.MustCompile(`^[\s\\]*([\pL_][\pL\pN\pM_]*)[ \t]*([(\[.]|[=!<>]=|[-+*/%<>] )?`)
	for rest := text; ; {
		var found bool
		if _, rest, found = bytes.Cut(rest, []byte(".")); !found {
			break
		}
		if match := attribute.FindSubmatch(rest[:min(len(rest), 256)]); match != nil && len(match[2]) == 0 {
			stored[string(match[1])] = true
		}
	}
	traces.Stored = sortedKeys(stored)
	return traces
}

func (t *Traces) mentions(some words) bool {
	for word := range strings.FieldsSeq(string(some)) {
		if inSorted(t.Words, word) {
			return true
		}
	}
	return false
}

// guess surveys a file by its traces: each module that it names, and each name in those that it spells.
func (s *survey) guess(traces *Traces) {
	dynamic := traces.mentions(" setattr delattr vars __dict__ exec ")
	pending := []string{}
	for _, file := range s.workspace.Layout().Files {
		name := moduleAt(file).name
		ownPackage := isPackage(file) && strings.HasPrefix("/"+s.file, name+"/")
		if ownPackage || inSorted(traces.Words, name[strings.LastIndex(name, "/")+1:]) {
			pending = append(pending, file)
		}
	}
	for _, name := range traces.Stored {
		if traces.mentions(" builtins __builtins__ ") {
			s.add(Use{Kind: useRebind, Owner: "builtins", Name: name})
		}
	}
	for seen := map[string]bool{s.file: true}; len(pending) > 0; pending = pending[1:] {
		file := pending[0]
		if seen[file] || file == "" {
			continue
		}
		seen[file] = true
		for _, word := range traces.Words {
			found := s.global(file, word)
			delete(s.globals, site{file, word})
			pending = append(pending, s.guessUse(traces, site{file, word}, found, dynamic)...)
		}
		if dynamic {
			s.add(Use{Kind: useRebind, Owner: file, Name: anything})
		}
	}
}

// guessUse notes what may be done to one name, and gives the file if it is a module.
func (s *survey) guessUse(traces *Traces, at site, found meaning, dynamic bool) []string {
	if found.kind == meansNothing || found.kind == meansUnsure {
		return nil
	}
	if inSorted(traces.Stored, at.name) && found.kind != meansModule {
		s.add(Use{Kind: useRebind, Owner: at.owner, Name: at.name})
	}
	switch found.kind {
	case meansModule:
		return []string{found.module.file}
	case meansClass:
		if dynamic || traces.mentions(" class type ") {
			s.add(Use{Kind: useSubclass, Owner: found.text})
		}
		for _, name := range traces.Stored {
			s.add(Use{Kind: useStore, Name: name})
		}
	default:
	}
	s.letOut(found, 0)
	return nil
}
