package delegate

import (
	"debug/elf"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// addLibraries adds, by name, the paths of the shared libraries that came with a program, as they do
// from conda: those that it finds relative to its own file. The system's are left for the worker to have.
func addLibraries(program string, libraries map[string]string) {
	program, _ = filepath.EvalSymlinks(program)
	file, err := elf.Open(program)
	if err != nil {
		return
	}
	defer func() { _ = file.Close() }()
	needed, _ := file.ImportedLibraries()
	runPath, _ := file.DynString(elf.DT_RUNPATH)
	oldPath, _ := file.DynString(elf.DT_RPATH)
	for _, folder := range filepath.SplitList(strings.Join(slices.Concat(runPath, oldPath), ":")) {
		relative, own := strings.CutPrefix(strings.Replace(folder, "${ORIGIN}", "$ORIGIN", 1), "$ORIGIN")
		for _, name := range needed {
			path := filepath.Join(filepath.Dir(program), relative, name)
			if _, err := os.Stat(path); own && err == nil && libraries[name] == "" {
				libraries[name] = path
				addLibraries(path, libraries)
			}
		}
	}
}
