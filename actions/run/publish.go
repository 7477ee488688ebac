package run

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path"
)

// Publish puts the files in the output folder of a workspace. It leaves alone those
// that are right already, and follows no link out of the workspace.
func (r *Result) Publish(workspace string) error {
	if len(r.Files) == 0 {
		return nil
	}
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
	err = replace(root, ".gitignore", Output{Data: []byte("*\n")})
	for name, output := range r.Files {
		err = errors.Join(err, replace(root, ShortPath(name), output))
	}
	return errors.Join(err, root.Close())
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
