// Package baseline keeps the failures that a team has accepted for now, so that only
// regressions fail a build. It decides the exit status, and never changes a verdict.
package baseline

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"

	"axbuild/actions/evidence"
)

// DefaultName is the baseline that a build looks for in the workspace root.
const DefaultName = "axbuild-baseline.json"

const version = 1

// A File is a baseline as it is stored.
type File struct {
	Version int `json:"version"`
	// Functions gives the verdict of each known failure, by id.
	Functions map[string]evidence.Verdict `json:"functions"`
	// Files gives the sorted messages of the errors that belong to no function, by path.
	Files map[string][]string `json:"files"`
}

// Len counts the entries.
func (f File) Len() int { return len(f.Functions) + len(f.Files) }

// A FormatError says that a file is not a baseline that this axbuild can read.
type FormatError struct {
	Path    string
	Line    int
	Message string
}

func (e *FormatError) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Message) }

// Read loads a baseline. An empty file is an empty baseline.
func Read(path string) (File, error) {
	text, err := os.ReadFile(path)
	if text = bytes.TrimPrefix(text, []byte("\ufeff")); err != nil || len(bytes.TrimSpace(text)) == 0 {
		return File{}, err
	}
	faultAt := func(offset int, format string, args ...any) (File, error) {
		return File{}, &FormatError{path, 1 + bytes.Count(text[:max(0, offset)], []byte("\n")), fmt.Sprintf(format, args...)}
	}
	var head struct {
		Version int `json:"version"`
	}
	if json.Unmarshal(text, &head) == nil && head.Version > version {
		return faultAt(bytes.Index(text, []byte(`"version"`)), "the baseline has version %d, which needs a later axbuild", head.Version)
	}
	var file File
	err = json.Unmarshal(text, &file, json.RejectUnknownMembers(true))
	if malformed, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return faultAt(int(malformed.ByteOffset), "the baseline is not valid JSON: %v", malformed.Err)
	}
	if misplaced, ok := errors.AsType[*json.SemanticError](err); ok && misplaced.JSONPointer != "" {
		return faultAt(int(misplaced.ByteOffset), "a baseline has no such value at %q", misplaced.JSONPointer)
	}
	if err != nil || file.Version != version {
		return faultAt(0, `this is not a baseline: it lacks "version": %d`, version)
	}
	for _, id := range slices.Sorted(maps.Keys(file.Functions)) {
		offset := bytes.Index(text, []byte(`"`+id+`"`))
		if !strings.Contains(id, "::") {
			return faultAt(offset, "%q is not a function's id", id)
		} else if verdict := file.Functions[id]; verdict.Passes() || !slices.Contains(evidence.Verdicts(), verdict) {
			return faultAt(offset, "%q is not the verdict of a failure", verdict)
		}
	}
	return file, nil
}

// encode puts each function on a line of its own, in order, so that diffs and merges stay small.
func (f File) encode() ([]byte, error) {
	f.Version = version
	text, err := json.Marshal(f, json.Deterministic(true), jsontext.WithIndent("  "))
	return append(text, '\n'), err
}

// Rewrite changes the baseline at a path, or starts one. A reader sees the old file or
// the new one, and writers take turns, so shards that share a file lose no entry.
func Rewrite(path string, change func(File) (File, error)) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	if err := unix.Flock(int(folder.Fd()), unix.LOCK_EX); err != nil {
		return fmt.Errorf("cannot lock %s: %w", folder.Name(), err)
	}
	old, err := Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := change(old)
	if err != nil {
		return err
	}
	if old.Version == version && maps.Equal(old.Functions, file.Functions) && maps.EqualFunc(old.Files, file.Files, slices.Equal) {
		return nil
	}
	text, err := file.encode()
	if err != nil {
		return err
	}
	return renameio.WriteFile(path, text, 0o666, renameio.WithTempDir(folder.Name()))
}
