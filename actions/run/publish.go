package run

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
)

// Publish puts the files in the output folder of a workspace. It leaves alone those
// that are right already, and follows no link out of the workspace.
func (r *Result) Publish(workspace string) error {
	if len(r.Files) == 0 {
		return nil
	}
	return publish(workspace, func(root *os.Root) (err error) {
		for name, output := range r.Files {
			err = errors.Join(err, replace(root, ShortPath(name), output))
		}
		return err
	})
}

// PublishFolder makes some files all that a folder of the output folder holds.
func PublishFolder(workspace, folder string, files map[string][]byte) error {
	folder = ShortPath(folder)
	return publish(workspace, func(root *os.Root) error {
		if len(files) == 0 {
			return root.RemoveAll(folder)
		}
		wanted := map[string]bool{}
		for name, data := range files {
			name = path.Join(folder, name)
			if err := replace(root, name, Output{Data: data}); err != nil {
				return err
			}
			for ; name != "."; name = path.Dir(name) {
				wanted[name] = true
			}
		}
		return fs.WalkDir(root.FS(), folder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || wanted[name] {
				return err
			}
			if err := root.RemoveAll(name); err != nil || !entry.IsDir() {
				return err
			}
			return fs.SkipDir
		})
	})
}

func publish(workspace string, write func(*os.Root) error) error {
	if info, err := os.Lstat(path.Join(workspace, OutputFolder)); err == nil && !info.IsDir() {
		return fmt.Errorf("cannot write outputs: %s is not a folder", OutputFolder)
	}
	if err := os.MkdirAll(path.Join(workspace, OutputFolder), 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(path.Join(workspace, OutputFolder))
	if err != nil {
		return err
	}
	return errors.Join(replace(root, ".gitignore", Output{Data: []byte("*\n")}), write(root), root.Close())
}

func replace(root *os.Root, name string, output Output) error {
	if old, err := collect(root.Name(), name); err == nil && old.Executable == output.Executable && bytes.Equal(old.Data, output.Data) {
		return nil
	}
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	draft := path.Join(path.Dir(name), "."+rand.Text())
	err := root.WriteFile(draft, output.Data, output.mode())
	if err == nil {
		err = root.Rename(draft, name)
	}
	if err != nil {
		_ = root.Remove(draft)
	}
	return err
}
