package runtime

import (
	"slices"
	"strings"
)

const pydantic = "pydantic"

// pure reports whether replay may use a dotted name without --hunt: importing
// its module does nothing, and calling it touches only its arguments. The guard
// still stops the few exceptions, such as logging to a file.
func pure(dotted string) bool {
	module, member, _ := strings.Cut(dotted, ".")
	switch module {
	case "builtins":
		return !slices.Contains([]string{"open", "input", "breakpoint", "help", "exit", "quit"}, member)
	case "sys":
		return slices.Contains([]string{"maxsize", "maxunicode", "float_info", "stdout", "stderr", "exit"}, member)
	case "abc", "bisect", "calendar", "cmath", "collections", "contextlib", "copy", "dataclasses", "decimal", "enum",
		"fractions", "functools", "heapq", "itertools", "keyword", "logging", "math", "operator", pydantic,
		"random", "re", "statistics", "string", "textwrap", "typing", "unicodedata":
		return true
	case "os":
		return slices.Contains([]string{"path.basename", "path.dirname", "path.isabs", "path.join", "path.normpath", "path.split", "path.splitext"}, member)
	}
	return false
}

// introspects reports whether a builtin would see the checks in place of the user's module.
func introspects(dotted string) bool {
	member, builtin := strings.CutPrefix(dotted, "builtins.")
	return builtin && (strings.HasPrefix(member, "__") ||
		slices.Contains([]string{"globals", "locals", "vars", "dir", "eval", "exec"}, member))
}

// dotted gives the name under which CPython knows a symbol that has no source, or "".
func (c *checks) dotted(symbol string) string {
	if path := pathOf(symbol); path != "" {
		if module := c.unit.StubModules[path]; module != "" {
			return module + "." + shortName(symbol)
		}
		return ""
	}
	if member, ok := strings.CutPrefix(symbol, "typing_extensions."); ok {
		return "typing." + member
	}
	if symbol == "icontract.DBC" { // it only inherits contracts, which the checks do themselves
		return "builtins.object"
	}
	return symbol
}

// external is an expression for the real object behind a symbol, if replay may have it.
func (e *emitter) external(symbol string) *node {
	dotted := e.dotted(symbol)
	switch {
	case dotted == "" || introspects(dotted):
		return e.refuse("replay cannot run " + shortName(symbol))
	case dotted == "asyncio.sleep":
		return dot(name(e.Prefix), "sleep")
	case strings.HasPrefix(dotted+".", "asyncio.") && !strings.HasSuffix(dotted, "Error"):
		return e.refuse("replay has no event loop for " + dotted)
	case pure(dotted):
		if module, _, _ := strings.Cut(dotted, "."); !slices.Contains(e.Imports, module) {
			e.Imports = append(e.Imports, module)
		}
	case !e.hunt:
		return e.refuse(dotted + " is run only under --hunt")
	}
	return e.world("external", text(dotted))
}
