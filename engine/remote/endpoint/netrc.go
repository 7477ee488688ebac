package endpoint

import (
	"slices"
	"strings"
)

// ParseNetrc returns the logins of a netrc file, the first last, since it is the one that counts.
// The default entry is bound to no host, so it is left out.
func ParseNetrc(text string) []Credential {
	entries := []Credential{{}}
	for words := netrcWords(text); len(words) >= 2; {
		entry, used := &entries[len(entries)-1], 2
		switch words[0] {
		case "machine":
			entries = append(entries, Credential{Host: words[1]})
		case "default":
			entries, used = append(entries, Credential{}), 1
		case "login":
			entry.Login = words[1]
		case "password":
			entry.Password = words[1]
		}
		words = words[used:]
	}
	slices.Reverse(entries)
	return slices.DeleteFunc(entries, func(c Credential) bool { return c.Host == "" })
}

// netrcWords leaves out comments, and macros, which run to the next empty line.
func netrcWords(text string) (words []string) {
	inMacro := false
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		fields := strings.Fields(line)
		if inMacro {
			inMacro = len(fields) > 0
			continue
		}
		for _, word := range fields {
			isValue := len(words) > 0 && slices.Contains([]string{"login", "password"}, words[len(words)-1])
			if inMacro = !isValue && word == "macdef"; inMacro || !isValue && strings.HasPrefix(word, "#") {
				break
			}
			words = append(words, word)
		}
	}
	return words
}
