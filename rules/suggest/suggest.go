// Package suggest finds the name that a user probably meant.
package suggest

import (
	"fmt"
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
	return fmt.Sprintf("did you mean %#q?", name)
}

// Hint asks about the nearest candidate, if one is near.
func Hint(name string, candidates []string) string { return Ask(Nearest(name, candidates)) }

// Function asks about the function that a mistyped id stands for, among those of its file.
// A method's name without its class is near.
func Function(id string, known []string) string {
	file, name, _ := strings.Cut(id, "::")
	names := make([]string, len(known))
	for i, candidate := range known {
		if names[i] = strings.TrimPrefix(candidate, file+"::"); strings.HasSuffix(names[i], "."+name) {
			return Ask(candidate)
		}
	}
	if nearest := Nearest(name, names); nearest != "" {
		return Ask(file + "::" + nearest)
	}
	return ""
}
