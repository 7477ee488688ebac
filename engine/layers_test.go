package engine

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	mayImport := map[string][]string{
		"cmd":        {"cmd", "rules", "actions", "engine", "toolchains"},
		"rules":      {"rules", "actions", "engine", "toolchains"},
		"actions":    {"actions", "engine", "toolchains"},
		"engine":     {"engine"},
		"toolchains": {"toolchains"},
	}
	for layer, allowed := range mayImport {
		files := goFiles(t, layer)
		if len(files) == 0 {
			t.Errorf("%s has no Go files", layer)
		}
		for _, path := range files {
			file, err := parser.ParseFile(token.NewFileSet(), "../"+path, nil, parser.ImportsOnly)
			if err != nil {
				t.Fatal(err)
			}
			for _, spec := range file.Imports {
				inner, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "axbuild/")
				if imported, _, _ := strings.Cut(inner, "/"); ours && !slices.Contains(allowed, imported) {
					t.Errorf("%s imports %s", path, spec.Path.Value)
				}
			}
		}
	}
}

func goFiles(t *testing.T, layer string) (paths []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(".."), layer, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}
