// Package toolchains holds the parts of axbuild that know no build.
package toolchains

import "embed"

// Code is the source and data of every toolchain, from which the digest of axbuild's semantics is made.
//
//go:embed * python/runtime/*/_*.py
var Code embed.FS
