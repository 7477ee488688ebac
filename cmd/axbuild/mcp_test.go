package main

import (
	"os/exec"
	"testing"
)

func TestMCPWithTheTypeScriptSDK(t *testing.T) {
	python, err := findPython()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "node", "--test", "client.test.ts")
	command.Dir = "testdata/mcp"
	command.Env = append(command.Environ(), "AXBUILD_PYTHON="+python.Path)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v; `.ci/get-tools mcp` installs the SDK\n%s", err, output)
	}
}
