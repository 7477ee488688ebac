package tree

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"axbuild/engine/source"
)

func walk(t *testing.T, src source.Source, options Options) *Tree {
	t.Helper()
	options.Warn = func(message string) { t.Error(message) }
	listing, err := Walk(src, options)
	if err != nil {
		t.Fatal(err)
	}
	return listing
}

func TestLeavesOutWhatIsNotSource(t *testing.T) {
	files := source.Memory{}
	for name := range strings.FieldsSeq(`a.py a.pyi .#a.py notes.txt test_a.py a_test.py conftest.py contest.py app/tests.py tests/util.py
		testing/kit.py env/pyvenv.cfg env/x.py conda/conda-meta/h conda/x.py .tox/x.py node_modules/x.py axbuild-out/x.py
		inner/WORKSPACE.star inner/x.py vendor/x.py app/x_pb2.py`) {
		files[name] = ""
	}
	got := walk(t, files, Options{Exclude: []string{"vendor", "**/*_pb2.py"}}).Root.Sources()
	if want := []string{"a.py", "a.pyi", "contest.py", "testing/kit.py"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestIgnoresWhatGitIgnores(t *testing.T) {
	root := t.TempDir()
	git := func(args ...string) string {
		command := exec.Command("git", append([]string{"-C", root, "-c", "core.excludesFile=" + os.DevNull}, args...)...)
		out, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	git("init", "-q")
	files := map[string]string{
		".git/info/exclude": "private.py\n",
		".gitignore": "\uFEFFbuild/\r\n# a.py\n/top.py\n*_gen.py  \n!keep_gen.py\nout/**\n!out/kept.py\ndocs/*.py\n**/deep/x.py\n" +
			"{a,b}.py\n\\#hash.py\nv[0-9].py\nw[!0-9].py\nm/**/n.py\nfolder.py/\n[\n!build/b.py\n",
		"sub/.gitignore": "!also_gen.py\n/local.py\nq?.py",
	}
	for name := range strings.FieldsSeq(`a.py private.py top.py sub/top.py build/b.py sub/build/b.py x_gen.py keep_gen.py also_gen.py
		sub/also_gen.py out/x.py out/kept.py docs/a.py docs/more/a.py sub/docs/a.py deep/x.py sub/deep/x.py {a,b}.py #hash.py v1.py
		vx.py w1.py wx.py m/n.py m/i/j/n.py folder.py sub/local.py sub/more/local.py sub/q1.py q1.py`) {
		files[name] = ""
	}
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, workspace := range []string{"", "sub", "sub/more", "docs", "build"} {
		want := strings.Fields(git("-C", workspace, "ls-files", "--others", "--exclude-standard", "*.py"))
		if workspace == "build" {
			want = []string{"b.py"} // A workspace that git ignores whole stands alone.
		}
		listing := walk(t, source.Disk(filepath.Join(root, workspace)), Options{Scope: Scope{InRepository: workspace}})
		if got := slices.Sorted(slices.Values(listing.Root.Sources())); !slices.Equal(got, want) {
			t.Errorf("in %q:\n got %v\nwant %v", workspace, got, want)
		}
	}
}

func TestGlob(t *testing.T) {
	files := source.Memory{"p/a.py": "", "p/.b.py": "", "p/test_a.py": "", "p/d/c.py": "", "p/d/e/f.txt": "", "p/q/BUILD.star": "", "p/q/g.py": ""}
	folder := walk(t, files, Options{}).Folder("p")
	for pattern, want := range map[string]string{
		"*.py": "a.py test_a.py", "**/*.py": "a.py d/c.py test_a.py", "d/**": "d/c.py d/e/f.txt", ".*": ".b.py", "q/*": "",
	} {
		if got, err := folder.Glob([]string{pattern}, nil); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s gives %v, %v; want %s", pattern, got, err, want)
		}
	}
}
