package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"axbuild/rules"
)

// Confined reads a path or an id that starts from the root or is absolute. It refuses
// one that leaves the workspace, by `..` or by a link, whether or not anything is there.
func (l Location) Confined(arg string) (rules.Path, error) {
	path := fileOf(arg)
	if path == "" || strings.ContainsRune(arg, 0) {
		return rules.Path{}, &rules.Error{Message: fmt.Sprintf("%q is neither a path nor an id", arg), Hint: idHint}
	} else if !filepath.IsAbs(path) {
		path = filepath.Join(l.Root, path)
	}
	path = filepath.Clean(path)
	existing := nearest(path, func(name string) bool {
		_, err := os.Lstat(name)
		return err == nil
	})
	target, err := filepath.EvalSymlinks(existing)
	if _, inside := l.relative(target); err != nil || !inside {
		return rules.Path{}, &rules.Error{Message: fmt.Sprintf("`%s` leads outside the workspace at %s", fileOf(arg), l.Root), Cause: rules.ErrOutside}
	}
	return l.Path(path + strings.TrimPrefix(arg, fileOf(arg)))
}
