package syntax

// The limits on input. A file past one of them is refused.
const (
	// MaxFileSize is in bytes.
	MaxFileSize = 8 << 20
	// MaxTokens bounds the names, literals and operators in a file, its clauses
	// included. Tree-sitter needs about 500 bytes for each.
	MaxTokens = 1_000_000
	// MaxClauses bounds the comments that start with "@", the lines of a docstring, and the clauses of all kinds.
	MaxClauses = 100_000
	// MaxDepth bounds the depth of a tree, in which each operator of a chain
	// and each elif is a level or two.
	MaxDepth = 3000
	// MaxBrackets and MaxIndents bound nesting as CPython does.
	MaxBrackets = 200
	MaxIndents  = 100
	// MaxDigits bounds the length of a number, as CPython does for decimals.
	MaxDigits = 4300
)
