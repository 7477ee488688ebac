package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
)

// wheel holds no Python: an installer puts the program among the scripts of the environment.
func (r *release) wheel() (file, error) {
	platform, err := r.platformTag()
	if err != nil {
		return file{}, err
	}
	stem, tag := strings.ReplaceAll(r.name, "-", "_")+"-"+r.version, "py3-none-"+platform
	info := stem + ".dist-info/"
	files := []file{{stem + ".data/scripts/" + r.name, r.program.data, r.program.mode}}
	for _, license := range r.licenses {
		files = append(files, file{info + "licenses/" + license.name, license.data, license.mode})
	}
	files = append(files,
		file{info + "METADATA", r.metadata(), 0o644},
		file{info + "WHEEL", []byte("Wheel-Version: 1.0\nGenerator: axbuild-dist\nRoot-Is-Purelib: false\nTag: " + tag + "\n"), 0o644})
	var record []byte
	for _, f := range files {
		sum := sha256.Sum256(f.data)
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(f.data))
	}
	files = append(files, file{info + "RECORD", append(record, info+"RECORD,,\n"...), 0o644})

	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: r.time}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return file{}, err
		}
	}
	err = archive.Close()
	return file{name: stem + "-" + tag + ".whl", data: data.Bytes()}, err
}

func (r *release) metadata() []byte {
	lines := []string{"Metadata-Version: 2.4", "Name: " + r.name, "Version: " + r.version, "License-Expression: Apache-2.0"}
	for _, license := range r.licenses {
		lines = append(lines, "License-File: "+license.name)
	}
	if r.name == "axbuild" {
		lines = append(lines, "Summary: A build system that proves the contracts of Python functions", "Requires-Dist: z3-solver>="+oldestZ3)
	} else {
		lines = append(lines, "Summary: The client through which axbuild repair asks hosted language models")
	}
	lines = append(lines, "Requires-Python: >="+oldestPython, "Description-Content-Type: text/markdown", "", "")
	return append([]byte(strings.Join(lines, "\n")), r.readme.data...)
}

// A test ties these to the toolchains, which this program is quicker to build without.
const (
	oldestZ3     = "4.8.12"
	oldestPython = "3.10"
)
