package child

import (
	"slices"
	"strconv"
	"strings"
)

// AtLeast compares a tool's dotted version with a minimum. A part that is no number counts as 0.
func AtLeast(version, minimum string) bool {
	return slices.Compare(numbers(version), numbers(minimum)) >= 0
}

func numbers(version string) []int {
	parts := make([]int, 4)
	for i, part := range strings.SplitN(version, ".", len(parts)) {
		parts[i], _ = strconv.Atoi(part)
	}
	return parts
}
