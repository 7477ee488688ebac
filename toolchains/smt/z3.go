package smt

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"axbuild/toolchains/child"
)

// MinZ3Version is the oldest Z3 that axbuild works with.
const MinZ3Version = "4.8.12"

const (
	installAdvice = "install it with one of: `pip install z3-solver`, " +
		"`conda install -c conda-forge z3-solver`, `apt install z3`, `brew install z3`"
	versionTimeLimit = 30 * time.Second
)

// FindZ3 gives the absolute path of a program, which is looked up on PATH if it
// is a bare name and is "z3" if it is empty. It starts no process.
func FindZ3(program string) (string, error) {
	if program == "" {
		program = "z3"
	}
	path, err := exec.LookPath(program)
	if err != nil {
		return "", fmt.Errorf("cannot find Z3 as %q (%w); %s", program, errors.Unwrap(err), installAdvice)
	}
	return filepath.Abs(path)
}

// Z3Version runs the program to learn its version, such as "5.1.0".
func Z3Version(ctx context.Context, path string) (string, error) {
	process, err := child.Start(exec.Command(path, "--version"))
	if err != nil {
		return "", fmt.Errorf("cannot start Z3: %w", err)
	}
	defer process.Stop()
	var line string
	err = process.Ask(ctx, versionTimeLimit, nil, func(reply *bufio.Reader) (err error) {
		line, err = reply.ReadString('\n')
		return err
	})
	if err != nil {
		return "", fmt.Errorf("%s --version: %w", path, err)
	}
	words := strings.Fields(line)
	if len(words) < 3 || words[0] != "Z3" || words[1] != "version" {
		return "", fmt.Errorf("%s is not Z3: its version is %.80q; %s", path, line, installAdvice)
	}
	return words[2], nil
}

// CheckZ3Version refuses a version below MinZ3Version or below minimum, which may be empty.
func CheckZ3Version(version, minimum string) error {
	for _, needed := range []string{minimum, MinZ3Version} {
		if !child.AtLeast(version, needed) {
			return fmt.Errorf("found Z3 %s, but %s or later is needed; %s", version, needed, installAdvice)
		}
	}
	return nil
}
