package cli

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"axbuild/cmd/axbuild/report"
	"axbuild/rules/edit"
	"axbuild/rules/label"
	"axbuild/rules/tree"
)

func (a *app) initCommand() *cobra.Command {
	var buildFiles bool
	command := &cobra.Command{
		Use:   "init",
		Short: "Write WORKSPACE.star, and BUILD.star files on request",
		Long: `Mark the current folder as the root of a workspace, unless it lies in one already.
A file that exists is never changed.`,
		Args: arguments(0, 0),
		RunE: action(func(ctx context.Context, _ []string) error { return a.initialise(ctx, buildFiles) }),
	}
	command.Flags().BoolVar(&buildFiles, "build-files", false, "write a BUILD.star in each folder with implicit targets, from here down")
	return command
}

func (a *app) initialise(ctx context.Context, buildFiles bool) error {
	if err := a.open(nil); err != nil {
		return err
	}
	result := report.Files{Verb: "wrote", Otherwise: "nothing to write: the workspace at " + a.session.Root + " is set up", Locate: a.locate(nil)}
	create := func(name string, text []byte) error {
		file, err := os.OpenFile(filepath.Join(a.session.Root, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			return nil
		} else if err != nil {
			return err
		}
		result.Paths = append(result.Paths, name)
		_, err = file.Write(text)
		return errors.Join(err, file.Close())
	}
	if err := create(tree.WorkspaceFile, edit.Workspace(filepath.Base(a.session.Root))); err != nil {
		return err
	}
	if buildFiles {
		workspace, err := a.session.Workspace(ctx)
		if err != nil {
			return err
		}
		for folder := range workspace.Tree.Root.All() {
			if folder.IsPackage() && label.Within(folder.Path, a.session.Package()) {
				if err := create(label.Join(folder.Path, tree.BuildFile), edit.Build(folder)); err != nil {
					return err
				}
			}
		}
	}
	return a.show(result)
}

func (a *app) fmtCommand() *cobra.Command {
	var check bool
	command := &cobra.Command{
		Use:   "fmt [PATH...]",
		Short: "Format Starlark files",
		Long:  "Format .star files, by default all those in and below the current folder. Comments and the order of lists are kept.",
		RunE:  action(func(ctx context.Context, args []string) error { return a.format(ctx, orHere(args), check) }),
	}
	command.Flags().BoolVar(&check, "check", false, "change nothing, and exit 1 if a file needs formatting")
	return command
}

func (a *app) format(ctx context.Context, args []string, check bool) error {
	files, err := a.starlarkFiles(ctx, args)
	if err != nil {
		return err
	}
	result := report.Files{Verb: "formatted", Otherwise: "nothing to format", Locate: a.locate(nil)}
	status := exitPassed
	for _, file := range files {
		changed, err := a.formatFile(file, !check)
		if err != nil {
			fatal, failed := a.describe(err)
			a.status.Print(fatal.Text)
			status = max(status, failed)
		} else if changed {
			result.Paths = append(result.Paths, file)
		}
	}
	if check && len(result.Paths) > 0 {
		result.Verb, status = "needs formatting:", max(status, exitUnproved)
	}
	if err := a.show(result); err != nil {
		return err
	}
	return status
}

func (a *app) formatFile(file string, write bool) (changed bool, err error) {
	text, err := a.session.Disk().ReadFile(file)
	if err != nil {
		return false, err
	}
	formatted, err := edit.Format(file, text)
	if changed = err == nil && !bytes.Equal(text, formatted); changed && write {
		err = os.WriteFile(filepath.Join(a.session.Root, file), formatted, 0o666)
	}
	return changed, err
}

func (a *app) starlarkFiles(ctx context.Context, args []string) ([]string, error) {
	if err := a.open(args); err != nil {
		return nil, err
	}
	listing, err := a.session.Listing(ctx)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, arg := range args {
		path, err := a.session.Path(arg)
		if err != nil {
			return nil, err
		}
		if !path.Folder {
			if !strings.HasSuffix(path.Name, ".star") || !listing.Exists(path.Name) {
				return nil, usagef("`%s` is neither a .star file nor a folder", arg)
			}
			files = append(files, path.Name)
			continue
		}
		top, err := listing.Below(path.Name)
		if err != nil {
			return nil, err
		}
		for folder := range top.All() {
			for _, name := range folder.Files {
				if tree.IsStarlark(name) {
					files = append(files, label.Join(folder.Path, name))
				}
			}
		}
	}
	return files, nil
}
