// Axbuild proves the contracts of Python functions, and re-proves only what a change reaches.
package main

import (
	"os"

	"axbuild/cmd/axbuild/cli"
	"axbuild/engine/heap"
)

func main() {
	heap.Tune()
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}
