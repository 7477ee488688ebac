package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	allowed := map[string][]string{
		"cmd":        {"cmd", "rules", "actions", "engine", "toolchains"},
		"rules":      {"rules", "actions", "engine", "toolchains"},
		"actions":    {"actions", "engine", "toolchains"},
		"engine":     {"engine"},
		"toolchains": {"toolchains"},
	}
	for layer, below := range allowed {
		err := fs.WalkDir(os.DirFS("../.."), layer, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".go" {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			for _, spec := range file.Imports {
				parts := strings.Split(strings.Trim(spec.Path.Value, `"`), "/")
				if parts[0] == "axbuild" && !slices.Contains(below, parts[1]) {
					t.Errorf("%s imports %s", name, spec.Path.Value)
				}
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}
