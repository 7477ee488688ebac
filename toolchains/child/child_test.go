package child

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"
)

func shell(body string) func() (*Process, error) {
	return func() (*Process, error) { return Start(exec.Command("sh", "-c", body)) }
}

func askLine(ctx context.Context, process *Process) (line string, err error) {
	err = process.Ask(ctx, time.Minute, []byte("\n"), func(reply *bufio.Reader) (err error) {
		line, err = reply.ReadString('\n')
		return err
	})
	return line, err
}

func TestPoolReusesProcessesOfOneKind(t *testing.T) {
	var pool Pool
	defer pool.Close()
	var pids []string
	for _, kind := range []string{"a", "b", "a"} {
		err := pool.Use(kind, shell("while read _; do echo $$; done"), func(process *Process) error {
			pid, err := askLine(t.Context(), process)
			pids = append(pids, pid)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if pids[0] == pids[1] || pids[0] != pids[2] {
		t.Errorf("got processes %q", pids)
	}
}

// lifeline gives a pipe that reaches its end only when all who inherit it are dead.
func lifeline(t *testing.T) (held *os.File, await func()) {
	watched, held, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	return held, func() {
		err := errors.Join(held.Close(), watched.SetReadDeadline(time.Now().Add(30*time.Second)))
		if _, readErr := io.ReadAll(watched); err != nil || readErr != nil {
			t.Errorf("a process is left: %v", errors.Join(err, readErr))
		}
	}
}

func TestCloseKillsBusyProcessesAndTheirChildren(t *testing.T) {
	held, await := lifeline(t)
	command := exec.Command("sh", "-c", "sleep 100 & echo ready; wait")
	command.ExtraFiles = []*os.File{held}
	var pool Pool
	err := pool.Use("", func() (*Process, error) { return Start(command) }, func(process *Process) error {
		if _, err := askLine(t.Context(), process); err != nil {
			t.Fatal(err)
		}
		go pool.Close()
		_, err := askLine(t.Context(), process)
		return err
	})
	if !errors.Is(err, ErrClosed) {
		t.Errorf("got %v", err)
	}
	await()
}

const asParent = "AXBUILD_TEST_AS_PARENT"

func TestChildDiesWithKilledParent(t *testing.T) {
	if os.Getenv(asParent) != "" {
		busy := map[bool]string{true: "exec sleep 100", false: "exec cat"}[runtime.GOOS == "linux"]
		command := exec.Command("sh", "-c", busy)
		command.ExtraFiles = []*os.File{os.NewFile(3, "lifeline")}
		_, err := Start(command)
		fmt.Println(err)
		time.Sleep(time.Minute)
		return
	}
	held, await := lifeline(t)
	command := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env, command.ExtraFiles = append(os.Environ(), asParent+"=1"), []*os.File{held}
	parent, err := Start(command)
	if err != nil {
		t.Fatal(err)
	}
	if line, err := askLine(t.Context(), parent); line != "<nil>\n" {
		t.Errorf("got %q, %v", line, err)
	}
	parent.Stop()
	await()
}
