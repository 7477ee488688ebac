package source

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"axbuild/engine/digest"
)

// Git is a folder of a repository as it was at one commit. Nothing is checked out.
type Git struct {
	// Commit is the full name of the commit.
	Commit string
	// Warning, if set, says why that is not quite the commit that was asked for.
	Warning string

	// prefix is the folder's path in the repository, with its last slash.
	prefix  string
	objects map[string]string
	folders map[string][]Entry

	mu       sync.Mutex
	reader   *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

// A RevisionError says that a revision cannot be found.
type RevisionError struct {
	Message string
}

func (e *RevisionError) Error() string { return e.Message }

// The modes of git's trees that are not plain files.
const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// OpenGit opens a folder at a revision, or at its merge base with HEAD if it ends in "...".
func OpenGit(ctx context.Context, folder, revision string) (*Git, error) {
	r := repository{ctx, folder}
	prefix, err := r.line("rev-parse", "--show-prefix")
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		return nil, &RevisionError{fmt.Sprintf("cannot compare with %s: %v", revision, err)}
	} else if err != nil {
		return nil, err
	}
	g := &Git{prefix: prefix, objects: map[string]string{}, folders: map[string][]Entry{".": nil}}
	if g.Commit, g.Warning, err = r.resolve(revision); err != nil {
		return nil, err
	}
	listing, err := r.command("ls-tree", "-r", "-z", g.Commit).Output()
	if err != nil {
		return nil, explain(err)
	}
	g.index(string(listing))
	return g, g.startReader(r)
}

type repository struct {
	ctx    context.Context
	folder string
}

func (r repository) command(arguments ...string) *exec.Cmd {
	command := exec.CommandContext(r.ctx, "git", arguments...)
	command.Dir = r.folder
	return command
}

func (r repository) line(arguments ...string) (string, error) {
	output, err := r.command(arguments...).Output()
	return strings.TrimSuffix(string(output), "\n"), explain(err)
}

func explain(err error) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return fmt.Errorf("git: %s (%w)", bytes.TrimSpace(exit.Stderr), err)
	}
	return err
}

func (r repository) resolve(revision string) (commit, warning string, err error) {
	name, mergeBase := strings.CutSuffix(strings.Replace(revision, "...HEAD", "...", 1), "...")
	commit, err = r.line("rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err != nil {
		message := fmt.Sprintf("git has no revision %q", name)
		if r.isShallow() {
			message += "; this is a shallow clone, so fetch it first, or run `git fetch --unshallow`"
		}
		return "", "", errors.Join(r.ctx.Err(), &RevisionError{message})
	}
	if !mergeBase {
		return commit, "", nil
	}
	if base, err := r.line("merge-base", commit, "HEAD"); err == nil {
		return base, "", nil
	}
	if r.isShallow() {
		return commit, fmt.Sprintf("this shallow clone lacks the merge base with %s, so the comparison is with %[1]s itself; `git fetch --unshallow` gets it", name), nil
	}
	return "", "", errors.Join(r.ctx.Err(), &RevisionError{name + " has no history in common with HEAD"})
}

func (r repository) isShallow() bool {
	answer, _ := r.line("rev-parse", "--is-shallow-repository")
	return answer == "true"
}

// index reads entries of the form "mode type object\tpath\x00".
func (g *Git) index(listing string) {
	for line := range strings.SplitSeq(listing, "\x00") {
		header, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(header); len(fields) == 3 && fields[0] != submoduleMode {
			addToFolders(g.folders, name, Entry{Link: fields[0] == linkMode})
			if g.objects[name] = fields[2]; fields[0] == linkMode {
				g.objects[name] = g.Commit + ":" + g.prefix + name
			}
		}
	}
	for _, entries := range g.folders {
		sortEntries(entries)
	}
}

func (g *Git) startReader(r repository) (err error) {
	g.reader = r.command("cat-file", "--batch", "--follow-symlinks")
	if g.requests, err = g.reader.StdinPipe(); err != nil {
		return err
	}
	replies, err := g.reader.StdoutPipe()
	if err != nil {
		return err
	}
	g.replies = bufio.NewReader(replies)
	return g.reader.Start()
}

// Close stops git.
func (g *Git) Close() {
	_ = g.requests.Close()
	_ = g.reader.Wait() // every read has reported its own error
}

// ReadFile implements Source.
func (g *Git) ReadFile(path string) ([]byte, error) {
	object, ok := g.objects[path]
	if !ok || strings.Contains(object, "\n") {
		return nil, absent(path)
	}
	kind, data, err := g.read(object)
	switch {
	case err != nil:
		return nil, &fs.PathError{Op: "git cat-file", Path: path, Err: err}
	case kind != "blob": // a link that leads to a folder, out of the repository or nowhere
		return nil, absent(path)
	}
	return data, nil
}

// read asks for an object. The reply is a line that ends in "kind size", then the bytes and a line break.
func (g *Git) read(object string) (kind string, data []byte, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, err := io.WriteString(g.requests, object+"\n"); err != nil {
		return "", nil, err
	}
	header, err := g.replies.ReadString('\n')
	fields := strings.Fields(header)
	if err != nil || len(fields) < 2 {
		return "", nil, io.ErrUnexpectedEOF
	}
	size, err := strconv.Atoi(fields[len(fields)-1])
	if err != nil {
		return "", nil, errors.New("the object is missing")
	}
	if size > MaxFileSize {
		_, err = g.replies.Discard(size + 1)
		return "", nil, errors.Join(err, errTooLarge)
	}
	data = make([]byte, size+1)
	_, err = io.ReadFull(g.replies, data)
	return fields[len(fields)-2], data[:size], err
}

// ReadDir implements Source.
func (g *Git) ReadDir(path string) ([]Entry, error) {
	if entries, ok := g.folders[path]; ok {
		return entries, nil
	}
	return nil, absent(path)
}

// Stamp implements Source.
func (g *Git) Stamp(path string) Stamp {
	if _, ok := g.folders[path]; ok {
		return Stamp{}
	}
	return Stamp(digest.OfParts("git", g.objects[path]))
}
