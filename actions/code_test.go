package actions

import (
	"io/fs"
	"os/exec"
	"strings"
	"testing"

	"axbuild/engine"
	"axbuild/engine/digest"
	"axbuild/toolchains"
)

// Embedding a folder leaves out the names that begin with _, such as __init__.py.
func TestSemanticsCoversAllThatIsCompiledIn(t *testing.T) {
	const template = `{{$p := .ImportPath}}{{range .GoFiles}}{{$p}}/{{.}} {{end}}{{range .EmbedFiles}}{{$p}}/{{.}} {{end}}`
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", template, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	trees, covered := map[string]fs.FS{"actions": code, "toolchains": toolchains.Code, "engine": engine.Code}, 0
	for path := range strings.FieldsSeq(string(listing)) {
		if inner, ours := strings.CutPrefix(path, "axbuild/"); ours && !strings.Contains(path, "__pycache__") {
			layer, name, _ := strings.Cut(inner, "/")
			if _, err := fs.Stat(trees[layer], name); err != nil {
				t.Errorf("%s is not hashed: add a pattern for it in %s/code.go", inner, layer)
			}
			covered++
		}
	}
	if covered == 0 {
		t.Error("go list named no files")
	}
}

func BenchmarkSemantics(b *testing.B) {
	for b.Loop() {
		digest.OfCode(code, toolchains.Code, engine.Code)
	}
}
