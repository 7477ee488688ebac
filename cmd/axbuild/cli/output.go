package cli

import (
	"errors"
	"io/fs"
	"os"
	"strings"
)

// checkOutput keeps a flag that names a file to write from destroying one of the user's.
// The file may be new, empty, or one that the same writer made before.
func checkOutput(flag, path, writer string, isOurs func(text []byte) bool) error {
	info, err := os.Lstat(path)
	if path == "" || errors.Is(err, fs.ErrNotExist) && path != "-" && !strings.HasSuffix(path, "/") {
		return nil
	}
	if err == nil && info.Mode().IsRegular() {
		if text, err := os.ReadFile(path); err == nil && (len(text) == 0 || isOurs(text)) {
			return nil
		}
	}
	return usagef("%s: `%s` is not a new file, or one that `%s` wrote", flag, path, writer)
}
