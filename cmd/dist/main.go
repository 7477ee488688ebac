// Dist packs a built program as an archive and as a Python wheel. Run it in the root of the checkout.
//
//	go run ./cmd/dist PROGRAM FOLDER
package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"axbuild/cmd/axbuild/version"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: dist PROGRAM FOLDER")
		os.Exit(2)
	}
	files, err := pack(".", os.Args[1], os.Args[2])
	if err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
	fmt.Println(strings.Join(files, "\n"))
}

// A release is one program, with all that is shipped beside it.
type release struct {
	name, version string
	// settings are those of the Go build, such as GOOS.
	settings map[string]string
	// time is that of the commit, so that one binary always gives the same packages.
	time            time.Time
	program, readme file
	licenses        []file
}

type file struct {
	name string
	data []byte
	mode os.FileMode
}

func pack(checkout, program, folder string) (written []string, err error) {
	r, err := gather(checkout, program)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	for _, format := range []func() (file, error){r.archive, r.wheel} {
		made, err := format()
		if err != nil {
			return nil, err
		}
		path := filepath.Join(folder, made.name)
		if err := os.WriteFile(path, made.data, 0o666); err != nil {
			return nil, err
		}
		written = append(written, path)
	}
	return written, nil
}

func gather(checkout, program string) (*release, error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return nil, err
	}
	r := &release{name: filepath.Base(program), version: version.Of(info.Main.Version), settings: map[string]string{}}
	for _, setting := range info.Settings {
		r.settings[setting.Key] = setting.Value
	}
	if r.time, err = time.Parse(time.RFC3339, r.settings["vcs.time"]); err != nil {
		r.time = time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC) // the first that a zip file can hold
	}
	var problems error
	read := func(path string, mode os.FileMode) file {
		data, err := os.ReadFile(path)
		problems = errors.Join(problems, err)
		return file{filepath.Base(path), data, mode}
	}
	r.program, r.readme = read(program, 0o755), read(filepath.Join(checkout, "README.md"), 0o644)
	others, err := notices(checkout, info)
	r.licenses = []file{read(filepath.Join(checkout, "LICENSE"), 0o644), {"THIRD-PARTY-NOTICES", others, 0o644}}
	return r, errors.Join(problems, err)
}

// notices joins the licences of the modules that are compiled in, which ask to be shipped with the program.
func notices(checkout string, info *buildinfo.BuildInfo) ([]byte, error) {
	list := exec.Command("go", "list", "-m", "-f", "{{.Path}} {{.Dir}}")
	for _, module := range info.Deps {
		list.Args = append(list.Args, module.Path)
	}
	root := exec.Command("go", "env", "GOROOT")
	list.Dir, list.Stderr, root.Dir = checkout, os.Stderr, checkout
	modules, listErr := list.Output()
	standard, rootErr := root.Output()
	if err := errors.Join(listErr, rootErr); err != nil {
		return nil, fmt.Errorf("cannot find the modules' licences: %w", err)
	}
	var text bytes.Buffer
	for line := range strings.Lines("Go " + string(standard) + string(modules)) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, fmt.Errorf("cannot find the licence of %s: %w", module, err)
		}
		for _, entry := range entries {
			stem, _, _ := strings.Cut(strings.ToUpper(entry.Name()), ".")
			if entry.IsDir() || !strings.HasPrefix(stem, "LICEN") && stem != "NOTICE" && stem != "COPYING" {
				continue
			}
			data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&text, "===== %s: %s =====\n\n%s\n", module, entry.Name(), data)
		}
	}
	return text.Bytes(), nil
}

func (r *release) archive() (file, error) {
	folder := fmt.Sprintf("%s-%s-%s-%s", r.name, r.version, r.settings["GOOS"], r.settings["GOARCH"])
	var data bytes.Buffer
	compressed := gzip.NewWriter(&data)
	archive := tar.NewWriter(compressed)
	for _, f := range append([]file{r.program, r.readme}, r.licenses...) {
		if err := archive.WriteHeader(&tar.Header{Name: folder + "/" + f.name, Size: int64(len(f.data)), Mode: int64(f.mode), ModTime: r.time}); err != nil {
			return file{}, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return file{}, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return file{name: folder + ".tar.gz", data: data.Bytes()}, err
}
