package main

import (
	"bytes"
	"debug/elf"
	"debug/macho"
	"errors"
	"fmt"
	"slices"
)

// platformTag claims no more than the program's own file shows of where it runs.
func (r *release) platformTag() (string, error) {
	system := r.settings["GOOS"] + "/" + r.settings["GOARCH"]
	switch system {
	case "linux/amd64":
		return linuxTag(r.program.data, "x86_64")
	case "linux/arm64":
		return linuxTag(r.program.data, "aarch64")
	case "darwin/amd64":
		return macTag(r.program.data, "x86_64")
	case "darwin/arm64":
		return macTag(r.program.data, "arm64")
	}
	return "", fmt.Errorf("no platform tag is known for %s", system)
}

// linuxTag is a manylinux tag if the program needs only glibc, and names the newest version that it uses.
func linuxTag(program []byte, machine string) (string, error) {
	binary, err := elf.NewFile(bytes.NewReader(program))
	if err != nil {
		return "", err
	}
	libraries, err := binary.ImportedLibraries()
	if err != nil {
		return "", err
	}
	glibc := []string{"libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "libresolv.so.2", "librt.so.1"}
	if len(libraries) == 0 || slices.ContainsFunc(libraries, func(library string) bool { return !slices.Contains(glibc, library) }) {
		return "linux_" + machine, nil
	}
	needs, err := binary.DynamicVersionNeeds()
	if err != nil {
		return "", err
	}
	newest := 17 // the oldest that installers know on every machine
	for _, library := range needs {
		for _, need := range library.Needs {
			var minor int
			if _, err := fmt.Sscanf(need.Dep, "GLIBC_2.%d", &minor); err != nil {
				return "linux_" + machine, nil //nolint:nilerr // It needs something that no version names.
			}
			newest = max(newest, minor)
		}
	}
	return fmt.Sprintf("manylinux_2_%d_%s", newest, machine), nil
}

func macTag(program []byte, machine string) (string, error) {
	const buildVersion = 0x32 // the load command: its size, a platform and the oldest version follow
	binary, err := macho.NewFile(bytes.NewReader(program))
	if err != nil {
		return "", err
	}
	for _, load := range binary.Loads {
		if raw := load.Raw(); len(raw) >= 16 && binary.ByteOrder.Uint32(raw) == buildVersion {
			// Installers know only whole major versions, so this rounds up.
			return fmt.Sprintf("macosx_%d_0_%s", (binary.ByteOrder.Uint32(raw[12:])+0xffff)>>16, machine), nil
		}
	}
	return "", errors.New("the program does not say which macOS it needs")
}
