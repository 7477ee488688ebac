package guard

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"axbuild/toolchains/python/runtime"
	"axbuild/toolchains/python/syntax"
)

// CheckName says why Python cannot import a package of some name.
func CheckName(name string) error {
	if !regexp.MustCompile(`^[\pL_][\pL\pN_]*$`).MatchString(name) || syntax.IsKeyword(name) {
		return fmt.Errorf("guards are a package, and Python cannot import a folder called `%s`", name)
	}
	return nil
}

// CheckFolder says why a folder cannot become a package of guards. It may hold nothing but an earlier one.
func CheckFolder(folder string) error {
	absolute, err := filepath.Abs(folder)
	if err == nil {
		err = CheckName(filepath.Base(absolute))
	}
	if _, missing := os.Stat(folder); err != nil || errors.Is(missing, fs.ErrNotExist) {
		return err
	}
	return walk(folder, func(name string, entry fs.DirEntry) error {
		if entry.Name() == bytecode {
			return nil
		}
		if data, err := os.ReadFile(filepath.Join(folder, name)); err != nil || !entry.Type().IsRegular() || !runtime.IsGuardFile(data) {
			return fmt.Errorf("`%s` is not a file that `axbuild guard` wrote", filepath.Join(folder, name))
		}
		return nil
	})
}

const bytecode = "__pycache__"

// walk visits the files of a package, and each folder of bytecode as a whole. It passes over hidden names.
func walk(folder string, visit func(name string, entry fs.DirEntry) error) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("cannot read `%s`: %w", filepath.Join(folder, name), errors.Unwrap(err))
		}
		hidden := name != "." && entry.Name()[0] == '.'
		if !hidden && (!entry.IsDir() || entry.Name() == bytecode) {
			err = visit(name, entry)
		}
		if err == nil && entry.IsDir() && (hidden || entry.Name() == bytecode) {
			return fs.SkipDir
		}
		return err
	})
}

// Write replaces the package in a folder. Its bytecode goes too, as Python misses a quick change of the same size.
func Write(folder string, files map[string][]byte) error {
	if err := CheckFolder(folder); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	err = walk(folder, func(name string, _ fs.DirEntry) error {
		if _, kept := files[name]; kept {
			return nil
		}
		return root.RemoveAll(name)
	})
	for name, data := range files {
		if old, _ := root.ReadFile(name); err == nil && !bytes.Equal(old, data) {
			err = errors.Join(root.MkdirAll(path.Dir(name), 0o777), root.WriteFile(name, data, 0o666))
		}
	}
	return errors.Join(err, root.Close())
}
