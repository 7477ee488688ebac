package rules

import (
	"fmt"

	"go.starlark.net/starlark"

	"axbuild/engine/remote/endpoint"
	"axbuild/rules/tree"
)

// suggestCache is the Starlark function `remote_cache(url)`. It takes no keys or credentials, since a pull request can edit it.
func suggestCache(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	pkg, _ := thread.Local(packageKey).(*Package)
	if pkg == nil || pkg.settings == nil || pkg.settings.RemoteCache != "" {
		return nil, fmt.Errorf("remote_cache: only %s can call this, and only once", tree.WorkspaceFile)
	}
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "url", &pkg.settings.RemoteCache); err != nil {
		return nil, err
	}
	if _, err := endpoint.Suggested(pkg.settings.RemoteCache); err != nil {
		return nil, fmt.Errorf("remote_cache: %w", err)
	}
	return starlark.None, nil
}
