package child

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"time"
)

// maxOutput bounds what a Batch may write, in bytes.
const maxOutput = 16 << 20

// A Batch is one run of a program to its end.
type Batch struct {
	// Command is the program's path and its arguments.
	Command []string
	Folder  string
	// Input must make the program end, since its standard input stays open.
	Input string
	Limit time.Duration
	// Megabytes caps the address space, on a system that can.
	Megabytes int
}

// Run returns what the program wrote to both of its streams, and how it ended.
func (b Batch) Run(ctx context.Context) (output string, state *os.ProcessState, err error) {
	const capped = `ulimit -v "$0" 2>/dev/null; exec "$@" 2>&1`
	command := exec.Command("/bin/sh", append([]string{"-c", capped, strconv.Itoa(b.Megabytes << 10)}, b.Command...)...)
	command.Dir = b.Folder
	process, err := Start(command)
	if err != nil {
		return "", nil, err
	}
	defer process.Stop()
	err = process.Ask(ctx, b.Limit, []byte(b.Input), func(reply *bufio.Reader) error {
		data, err := io.ReadAll(io.LimitReader(reply, maxOutput))
		if output = string(data); len(data) == maxOutput {
			return fmt.Errorf("wrote more than %d bytes", maxOutput)
		}
		<-process.exited
		return err
	})
	return output, command.ProcessState, err
}
