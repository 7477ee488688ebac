// Package engine holds the parts of axbuild that know no Python and no logic.
package engine

import "embed"

// Code is the source of the engine, for digest.OfCode.
//
//go:embed *
var Code embed.FS
