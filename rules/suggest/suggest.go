// Package suggest finds the name that a user probably meant.
package suggest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxEdits keeps a long shared prefix, such as a path, from making any two names seem near.
const maxEdits = 6

// Nearest returns the candidate that is nearest to a mistyped name, or "" if none is near.
func Nearest(name string, candidates []string) string {
	best, least := "", min(max(2, len(name)/3), maxEdits)+1
	for _, candidate := range candidates {
		if distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate)); distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

// Ask words a suggestion. It is empty if the name is.
func Ask(name string) string {
	if name == "" {
		return ""
	}
	return "did you mean `" + name + "`?"
}

// Hint asks about the nearest candidate, if one is near.
func Hint(name string, candidates []string) string { return Ask(Nearest(name, candidates)) }
