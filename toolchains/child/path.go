package child

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// LookPath finds a program by path or by name. If axbuild is installed in a Python environment, active or
// not, that environment's programs come before those on PATH. Otherwise those beside axbuild come after.
func LookPath(program string) (string, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self) // pipx and uv link to it from outside its environment
	}
	if err != nil || strings.Contains(program, "/") {
		return exec.LookPath(program)
	}
	folder := filepath.Dir(self)
	beside, missing := exec.LookPath(filepath.Join(folder, program))
	if missing == nil && isEnvironment(filepath.Dir(folder)) {
		return beside, nil
	}
	path, err := exec.LookPath(program)
	if err != nil && missing == nil {
		return beside, nil
	}
	return path, err
}

func isEnvironment(prefix string) bool {
	for _, marker := range []string{"pyvenv.cfg", "conda-meta"} {
		if _, err := os.Stat(filepath.Join(prefix, marker)); err == nil {
			return true
		}
	}
	return false
}
