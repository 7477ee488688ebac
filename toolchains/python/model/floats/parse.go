package floats

import (
	"errors"
	"strconv"
	"strings"
)

// Parse is float(text) for the usual spellings. It reports false for any other, whether Python reads it or not.
func Parse(text string) (float64, bool) {
	if strings.ContainsAny(text, "xX_") {
		return 0, false
	}
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}
