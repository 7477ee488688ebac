package smt

import "axbuild/toolchains/child"

// Z3 is the program behind a Pool.
var Z3 = child.Tool{
	Name: "Z3", Program: "z3", Banner: "Z3 version ", Oldest: "4.8.12",
	Advice: "install it with one of: `pip install z3-solver`, " +
		"`conda install -c conda-forge z3-solver`, `apt install z3`, `brew install z3`",
}
