package digest

import (
	"testing"
	"testing/fstest"
)

func TestOfIsBLAKE3(t *testing.T) {
	if got := Of(nil).String(); got != "af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262" {
		t.Errorf("the digest of nothing is %s", got)
	}
}

func TestBoundariesCount(t *testing.T) {
	if OfParts("ab", "c") == OfParts("a", "bc") || OfParts("a") == OfParts("a", "") {
		t.Error("different sequences have one digest")
	}
}

func TestOfCodeSeesCodeAndDataButNotTests(t *testing.T) {
	base := OfCode(fstest.MapFS{"a/a.go": {Data: []byte("x")}})
	for name, counts := range map[string]bool{
		"a/a.go": true, "a/b.go": true, "a/stdlib/math.pyi": true,
		"a/a_test.go": false, "a/testdata/case.py": false, "a/__pycache__/x.pyc": false, ".DS_Store": false,
	} {
		tree := fstest.MapFS{"a/a.go": {Data: []byte("x")}}
		tree[name] = &fstest.MapFile{}
		if changed := OfCode(tree) != base; changed != counts {
			t.Errorf("%s changed the digest: %v", name, changed)
		}
	}
}
