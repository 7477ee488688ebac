package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"axbuild/cmd/axbuild/cli"
	"axbuild/toolchains/llm"
)

// TestMain puts this very program on PATH.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){llm.Client: main})
}

const (
	key    = "key-of-the-test"
	module = `import calendar


#@ requires n >= 0
#@ decreases n
def double(n: int) -> int:
    return 0 if n == 0 else double(n - 1) + 2


#@ ensures False
def lemma_false() -> None:
    pass


#@ requires n >= 0
#@ ensures result == n + n
def twice(n: int) -> int:
    return double(n)
`
	claim     = `#@ requires n >= 0\n#@ ensures double(n) == 2 * n\ndef lemma_double(n: int) -> None:\n    `
	induction = `if n > 0:\n        lemma_double(n - 1)`
)

func withLemma(body string) string {
	return `{"clauses": [{"before": 18, "clause": "proof lemma_double(n)"}], "lemmas": "` + claim + body + `"}`
}

// A server plays a model on the loopback interface, and keeps what it is asked.
type server struct {
	*httptest.Server
	mutex     sync.Mutex
	questions []string
}

func serve(t *testing.T, answer func(w http.ResponseWriter, r *http.Request, turn int)) *server {
	s := &server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		question, _ := io.ReadAll(r.Body)
		s.questions = append(s.questions, string(question))
		w.Header().Set("Content-Type", "application/json")
		answer(w, r, len(s.questions)-1)
	}))
	t.Cleanup(s.Close)
	return s
}

// play answers with each reply in turn, in the protocol that the path belongs to.
func play(t *testing.T, replies ...string) *server {
	return serve(t, func(w http.ResponseWriter, r *http.Request, turn int) {
		text, _ := json.Marshal(replies[turn])
		switch {
		case r.Header.Get("Authorization") != "Bearer "+key:
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/chat/completions":
			_, _ = fmt.Fprintf(w, `{"choices": [{"message": {"role": "assistant", "content": %s}}]}`, text)
		case r.URL.Path == "/v1/messages":
			_, _ = fmt.Fprintf(w, `{"type": "message", "content": [{"type": "text", "text": %s}]}`, text)
		default:
			http.NotFound(w, r)
		}
	})
}

func workspace(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("AXBUILD_CACHE_DIR", t.TempDir())
	t.Setenv("OPENAI_API_KEY", key)
	t.Setenv("ANTHROPIC_API_KEY", key)
	if err := os.WriteFile("m.py", []byte(module), 0o666); err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, status int, want string, args ...string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	got := cli.Main(args, &stdout, &stderr)
	if output := stdout.String() + stderr.String(); got != status || !strings.Contains(output, want) || strings.Contains(output, key) {
		t.Errorf("%v: exit status %d, want %d and %q:\n%s", args, got, status, want, output)
	}
}

func repair(protocol string, s *server, more ...string) []string {
	return append([]string{"repair", "--" + protocol, s.URL, "--model", "test", "--write", "m.py::twice"}, more...)
}

func TestErrorsAreFedBackUntilAnAnswerIsGood(t *testing.T) {
	for _, protocol := range []string{"openai", "anthropic"} {
		t.Run(protocol, func(t *testing.T) {
			workspace(t)
			s := play(t, "", withLemma("pass"), withLemma(induction))
			expect(t, 0, "proved m.py::twice, after 3 rounds", repair(protocol, s)...)
			if last := s.questions[len(s.questions)-1]; !strings.Contains(last, "holds no JSON") || !strings.Contains(last, "lemma_double is unknown") {
				t.Errorf("the last question is %s", last)
			}
			expect(t, 0, "3 functions: 3 proved", "verify", "m.py::twice")
		})
	}
}

func TestBadAnswersChangeNothing(t *testing.T) {
	workspace(t)
	for reply, want := range map[string]string{
		`{"clauses": [{"before": 18`:                                                      "not the JSON",
		`{"patch": "` + key + `"}`:                                                        "unknown field",
		`{"clauses": [{"before": 18, "clause": "assert n < 0"}]}`:                         "twice is refuted",
		`{"clauses": [{"before": 17, "clause": "requires n == 0"}]}`:                      "changes the function's contract",
		`{"clauses": [{"before": 18, "clause": "proof lemma_false()"}]}`:                  "lemma_false is refuted",
		withLemma("lemma_double(n)"):                                                      "lemma_double is unknown",
		withLemma("lemma_false()"):                                                        "waits on: m.py::lemma_false",
		withLemma(`calendar.isleap(n)\n    ` + induction):                                 "new axiom",
		withLemma(induction + `\n#@ ensures False\ndef lemma_spare() -> None:\n    pass`): "lemma_spare is refuted",
	} {
		expect(t, 1, want, repair("openai", play(t, reply), "--rounds", "1")...)
	}
	text, err := os.ReadFile("m.py")
	if _, missing := os.Stat("m.proofs.py"); err != nil || string(text) != module || missing == nil {
		t.Errorf("the files changed: %s, %v", text, err)
	}
}

func TestFaultsOfTheEndpoint(t *testing.T) {
	workspace(t)
	elsewhere := play(t, withLemma(induction), withLemma(induction))
	for want, handler := range map[string]http.HandlerFunc{
		"401": func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusUnauthorized)
			_, _ = io.WriteString(w, `{"error": {"message": "wrong key `+key+`"}}`)
		},
		"reply is not a": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "{}") },
		"asking the model failed": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, elsewhere.URL+r.URL.Path, http.StatusTemporaryRedirect)
		},
	} {
		s := serve(t, func(w http.ResponseWriter, r *http.Request, _ int) { handler(w, r) })
		expect(t, 3, want, repair("openai", s)...)
		expect(t, 3, want, repair("anthropic", s)...)
	}
	if len(elsewhere.questions) > 0 {
		t.Error("a redirect was followed")
	}
}
