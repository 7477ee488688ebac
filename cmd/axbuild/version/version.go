// Package version names a build, from what Go recorded of the git checkout.
package version

import (
	"regexp"
	"runtime/debug"
	"strings"
)

// Current is the version of the running program.
func Current() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return Of(info.Main.Version)
	}
	return Of("")
}

// Of spells the version of a Go module as Python's packaging does. A commit
// with no tag is a development release of the next version, with its time and hash.
func Of(module string) string {
	parts := regexp.MustCompile(`^v(\d+\.\d+\.\d+)(?:-(?:(a|b|rc)(?:lpha|eta)?\.?(\d+))?(?:(?:\.?0\.)?(\d{14})-([0-9a-f]{12}))?)?(?:\+(dirty))?$`).FindStringSubmatch(module)
	if parts == nil {
		return "0.0.0.dev0+unknown"
	}
	version, time, commit := parts[1]+parts[2]+parts[3], parts[4], parts[5]
	if time != "" {
		if parts[2] != "" { // it comes after that pre-release
			version += ".post0"
		}
		version, commit = version+".dev"+time, "g"+commit
	}
	if local := strings.Trim(commit+"."+parts[6], "."); local != "" {
		version += "+" + local
	}
	return version
}
