package syntax

// The limits on input. A file past one of them is refused.
const (
	// MaxFileSize is in bytes.
	MaxFileSize = 4 << 20
	// MaxDepth bounds the depth of a tree, in which each operator of a chain
	// and each elif is one level.
	MaxDepth = 3000
	// MaxBrackets and MaxIndents bound nesting as CPython does.
	MaxBrackets = 200
	MaxIndents  = 100
	// MaxDigits bounds the length of a number, as CPython does for decimals.
	MaxDigits = 4300
)
