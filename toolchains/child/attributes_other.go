//go:build !linux

package child

import "syscall"

// There is no parent-death signal here: an orphan ends when it next reads its closed input.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
