package main

import (
	"os/exec"
	"testing"
)

// TestReportInChromium runs testdata/browser, which finds this program on PATH.
func TestReportInChromium(t *testing.T) {
	t.Parallel()
	node := exec.CommandContext(t.Context(), "node", "--test", "report.test.js")
	node.Dir = "testdata/browser"
	node.Env = append(node.Environ(), "AXBUILD_CACHE_DIR="+t.TempDir())
	if output, err := node.CombinedOutput(); err != nil {
		t.Fatalf("%v (`.ci/get-tools browser` installs what this needs)\n%s", err, output)
	}
}
