package child

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const versionTimeLimit = 30 * time.Second

// A Tool is a program that the user installs.
type Tool struct {
	// Name is for messages, and Program is its usual name on PATH.
	Name, Program string
	// Banner is what comes before the version in the reply to --version.
	Banner string
	// Oldest is the first version that axbuild works with.
	Oldest string
	// Advice says how to install it.
	Advice string
}

// Find gives the absolute path of a program, which is looked up by LookPath if it
// is a bare name and is the usual one if it is empty. It starts no process.
func (t Tool) Find(program string) (string, error) {
	program = cmp.Or(program, t.Program)
	path, err := LookPath(program)
	if err != nil {
		return "", fmt.Errorf("cannot find %s as %q (%w); %s", t.Name, program, errors.Unwrap(err), t.Advice)
	}
	return filepath.Abs(path)
}

// Version runs the program to learn its version, such as "5.1.0".
func (t Tool) Version(ctx context.Context, path string) (string, error) {
	process, err := Start(exec.Command(path, "--version"))
	if err != nil {
		return "", fmt.Errorf("cannot start %s: %w", t.Name, err)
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
	_, rest, _ := strings.Cut(line, t.Banner)
	words := strings.Fields(rest)
	if len(words) == 0 {
		return "", fmt.Errorf("%s is not %s: its version is %.80q; %s", path, t.Name, line, t.Advice)
	}
	return words[0], nil
}

// Check refuses a version below Oldest or below minimum, which may be empty.
func (t Tool) Check(version, minimum string) error {
	for _, needed := range []string{minimum, t.Oldest} {
		if !AtLeast(version, needed) {
			return fmt.Errorf("found %s %s, but %s or later is needed; %s", t.Name, version, needed, t.Advice)
		}
	}
	return nil
}
