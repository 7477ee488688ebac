package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
)

// An editor drives `axbuild lsp`. It spells the protocol out, so that it shares no types with the server.
type editor struct {
	testing.TB
	root, cache string
	server      *exec.Cmd
	conn        jsonrpc2.Conn
	buffers     map[string]string
	version     int

	mu        sync.Mutex
	heard     chan struct{}
	published map[string]publication
	// others has each other message from the server, as its method and parameters.
	others []string
}

type fields = map[string]any

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type stretch struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string
	Range stretch
}

type publication struct {
	URI         string
	Version     int
	Diagnostics []struct {
		Range              stretch
		Severity           int
		Code, Message      string
		RelatedInformation []struct{ Location location }
	}
}

// plainJSON matches the names of fields whatever their case.
type plainJSON struct{}

func (plainJSON) Marshal(value any) ([]byte, error)      { return json.Marshal(value) }
func (plainJSON) Unmarshal(data []byte, value any) error { return json.Unmarshal(data, value) }

// newEditor writes some files to a new folder, and does not start the server yet.
func newEditor(t testing.TB, files map[string]string) *editor {
	e := &editor{
		TB: t, root: t.TempDir(), cache: t.TempDir(), buffers: map[string]string{},
		heard: make(chan struct{}, 1), published: map[string]publication{},
	}
	for name, text := range files {
		e.write(name, text)
	}
	return e
}

func (e *editor) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e *editor) write(name, text string) {
	path := filepath.Join(e.root, name)
	e.must(os.MkdirAll(filepath.Dir(path), 0o755))
	e.must(os.WriteFile(path, []byte(text), 0o755))
}

// command prepares a run of a program in the workspace, with the editor's cache.
func (e *editor) command(program string, args ...string) *exec.Cmd {
	python, err := findPython()
	e.must(err)
	command := exec.CommandContext(e.Context(), program, args...)
	command.Dir = e.root
	command.Env = append(command.Environ(), "AXBUILD_CACHE_DIR="+e.cache, "AXBUILD_PYTHON="+python.Path, "XDG_CONFIG_HOME="+e.cache)
	return command
}

func (e *editor) start(args ...string) *editor {
	e.connect(e.command("axbuild", append([]string{"lsp"}, args...)...))
	e.initialize(nil)
	return e
}

func (e *editor) connect(server *exec.Cmd) {
	in, err := server.StdinPipe()
	e.must(err)
	out, err := server.StdoutPipe()
	e.must(err)
	e.server, server.Stderr = server, os.Stderr
	e.must(server.Start())
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}), jsonrpc2.WithCodec(plainJSON{}))
	e.conn.Go(context.WithoutCancel(e.Context()), e.hear)
	e.Cleanup(func() { _ = server.Wait() })
}

func (e *editor) initialize(encodings []string) {
	e.call("initialize", fields{"processId": nil, "rootUri": e.uri(""), "capabilities": fields{
		"general":      fields{"positionEncodings": encodings},
		"window":       fields{"workDoneProgress": true},
		"workspace":    fields{"codeLens": fields{"refreshSupport": true}},
		"textDocument": fields{"hover": fields{"contentFormat": []string{"markdown"}}},
	}}, nil)
	e.notify("initialized", fields{})
}

func (e *editor) hear(_ context.Context, request *jsonrpc2.Request) (_ any, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if request.Method() == "textDocument/publishDiagnostics" {
		var p publication
		err = json.Unmarshal(bytes.Clone(request.Params()), &p)
		e.published[e.name(p.URI)] = p
	} else {
		e.others = append(e.others, fmt.Sprintf("%s %s", request.Method(), request.Params()))
	}
	select {
	case e.heard <- struct{}{}:
	default:
	}
	return nil, err
}

// until waits for what the server has sent to pass a test.
func (e *editor) until(what string, test func() bool) {
	e.Helper()
	for deadline := time.After(time.Minute); ; {
		e.mu.Lock()
		passed := test()
		e.mu.Unlock()
		if passed {
			return
		}
		select {
		case <-e.heard:
		case <-deadline:
			e.mu.Lock()
			defer e.mu.Unlock()
			e.Fatalf("waited in vain for %s; got %+v\nand %q", what, e.published, e.others)
		}
	}
}

// hears waits for a message other than diagnostics that holds some text, and returns it.
func (e *editor) hears(text string) (message string) {
	e.Helper()
	e.until(text, func() bool {
		i := slices.IndexFunc(e.others, func(message string) bool { return strings.Contains(message, text) })
		if i >= 0 {
			message = e.others[i]
			e.others = slices.Delete(e.others, i, i+1)
		}
		return i >= 0
	})
	return message
}

// shows waits until a file has just these diagnostics, each given as its code and the text that it marks.
func (e *editor) shows(name string, want ...string) (p publication) {
	e.Helper()
	e.until(fmt.Sprintf("%q in %s", want, name), func() bool {
		var got []string
		p = e.published[name]
		for _, d := range p.Diagnostics {
			got = append(got, strings.TrimSpace(d.Code+" "+e.marked(name, d.Range)))
		}
		return p.URI != "" && slices.Equal(got, want)
	})
	return p
}

func (e *editor) uri(name string) string {
	return (&url.URL{Scheme: "file", Path: filepath.Join(e.root, name)}).String()
}

func (e *editor) name(uri string) string {
	parsed, _ := url.Parse(uri)
	name, _ := filepath.Rel(e.root, parsed.Path)
	return name
}

func (e *editor) text(name string) string {
	if text, open := e.buffers[name]; open {
		return text
	}
	data, _ := os.ReadFile(filepath.Join(e.root, name))
	return string(data)
}

// at gives the UTF-16 position of an offset, and offset the reverse.
func (e *editor) at(name string, offset int) position {
	before := e.text(name)[:offset]
	return position{strings.Count(before, "\n"), len(utf16.Encode([]rune(before[strings.LastIndex(before, "\n")+1:])))}
}

func (e *editor) offset(name string, at position) int {
	lines := strings.SplitAfter(e.text(name), "\n")
	if at.Line >= len(lines) {
		return len(e.text(name))
	}
	units := utf16.Encode([]rune(lines[at.Line]))
	return len(strings.Join(lines[:at.Line], "")) + len(string(utf16.Decode(units[:min(at.Character, len(units))])))
}

func (e *editor) marked(name string, s stretch) string {
	return e.text(name)[e.offset(name, s.Start):e.offset(name, s.End)]
}

func (e *editor) find(name, text string) int {
	e.Helper()
	offset := strings.Index(e.text(name), text)
	if offset < 0 {
		e.Fatalf("%s does not hold %q", name, text)
	}
	return offset
}

// cursor gives the parameters of a request at the | in some text of a file.
func (e *editor) cursor(name, text string) fields {
	e.Helper()
	at := e.at(name, e.find(name, strings.Replace(text, "|", "", 1))+strings.Index(text, "|"))
	return fields{"textDocument": fields{"uri": e.uri(name)}, "position": at, "range": stretch{at, at}, "context": fields{"diagnostics": []any{}}}
}

func (e *editor) call(method string, params, result any) {
	e.Helper()
	_, err := e.conn.Call(e.Context(), method, params, result)
	e.must(err)
}

func (e *editor) notify(method string, params any) {
	e.Helper()
	e.must(e.conn.Notify(e.Context(), method, params))
}

func (e *editor) open(names ...string) {
	for _, name := range names {
		e.buffers[name] = e.text(name)
		e.version++
		e.notify("textDocument/didOpen", fields{"textDocument": fields{"uri": e.uri(name), "languageId": "python", "version": e.version, "text": e.buffers[name]}})
	}
}

// edit replaces the first of some text in a buffer, and waits for the diagnostics of that version.
func (e *editor) edit(name, old, text string) {
	e.Helper()
	start := e.find(name, old)
	e.change(name, stretch{e.at(name, start), e.at(name, start+len(old))}, text)
}

func (e *editor) change(name string, s stretch, text string) {
	e.Helper()
	e.buffers[name] = e.text(name)[:e.offset(name, s.Start)] + text + e.text(name)[e.offset(name, s.End):]
	e.version++
	e.notify("textDocument/didChange", fields{
		"textDocument": fields{"uri": e.uri(name), "version": e.version}, "contentChanges": []fields{{"range": s, "text": text}},
	})
	e.until("the new version", func() bool { return e.published[name].Version == e.version })
}

func (e *editor) save(name string) {
	e.write(name, e.buffers[name])
	e.notify("textDocument/didSave", fields{"textDocument": fields{"uri": e.uri(name)}})
}

func (e *editor) close(name string) {
	delete(e.buffers, name)
	e.notify("textDocument/didClose", fields{"textDocument": fields{"uri": e.uri(name)}})
}

func (e *editor) verify(names ...string) {
	e.Helper()
	arguments := []string{}
	for _, name := range names {
		arguments = append(arguments, e.uri(name))
	}
	e.call("workspace/executeCommand", fields{"command": "axbuild.verify", "arguments": arguments}, nil)
}

// lenses gives each lens as the name that it stands on, and its title.
func (e *editor) lenses(name string) string {
	e.Helper()
	var lenses []struct {
		Range   stretch
		Command struct{ Title string }
	}
	e.call("textDocument/codeLens", fields{"textDocument": fields{"uri": e.uri(name)}}, &lenses)
	var all []string
	for _, lens := range lenses {
		all = append(all, e.marked(name, lens.Range)+": "+lens.Command.Title)
	}
	return strings.Join(all, "; ")
}

func (e *editor) expectLenses(name, want string) {
	e.Helper()
	if got := e.lenses(name); got != want {
		e.Fatalf("the lenses of %s are %q, want %q", name, got, want)
	}
}

// awaitLenses asks again each time that the server says to.
func (e *editor) awaitLenses(name, want string) {
	e.Helper()
	for e.lenses(name) != want {
		e.hears("workspace/codeLens/refresh")
	}
}

// accept applies the code action at a cursor whose title holds some text.
func (e *editor) accept(name, cursor, title string) {
	e.Helper()
	var actions []struct {
		Title string
		Edit  struct {
			Changes map[string][]struct {
				Range   stretch
				NewText string
			}
		}
	}
	e.call("textDocument/codeAction", e.cursor(name, cursor), &actions)
	for _, action := range actions {
		if strings.Contains(action.Title, title) {
			for _, edits := range action.Edit.Changes {
				for _, edit := range slices.Backward(edits) {
					e.change(name, edit.Range, edit.NewText)
				}
			}
			return
		}
	}
	e.Fatalf("no action %q among %+v", title, actions)
}

// quit ends the server as the protocol asks, and fails the test if it has logged an error that nobody expected.
func (e *editor) quit() {
	e.Helper()
	e.call("shutdown", nil, nil)
	e.notify("exit", nil)
	<-e.conn.Done()
	e.must(e.server.Wait())
	for _, message := range e.others {
		if strings.HasPrefix(message, "window/logMessage") {
			e.Error(message)
		}
	}
}

// describe gives each location as its file, its line and the text that it marks.
func (e *editor) describe(locations []location) string {
	var all []string
	for _, l := range locations {
		all = append(all, fmt.Sprintf("%s:%d %s", e.name(l.URI), l.Range.Start.Line+1, e.marked(e.name(l.URI), l.Range)))
	}
	return strings.Join(all, "; ")
}
