// Package actions holds one package for each kind of action in a build.
package actions

import (
	"embed"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"unicode"

	"axbuild/engine"
	"axbuild/engine/digest"
	"axbuild/toolchains"
)

//go:embed *
var code embed.FS

// meaningfulModules begin the paths of the dependencies that decide what a source file means.
var meaningfulModules = []string{"github.com/tree-sitter/", "github.com/fxamacker/cbor/", "golang.org/x/text"}

// Semantics names this program's behaviour, and is part of every key. It is made
// from the source that was compiled in, so it is the same for every machine and
// way of building, and changes with any edit that could change a result.
var Semantics = sync.OnceValue(func() digest.Digest {
	parts := []string{digest.OfCode(code, toolchains.Code, engine.Code).Raw(), unicode.Version}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if slices.ContainsFunc(meaningfulModules, func(p string) bool { return strings.HasPrefix(module.Path, p) }) {
				parts = append(parts, module.Path, module.Version)
			}
		}
	}
	return digest.OfParts(parts...)
})
