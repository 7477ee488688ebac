package main

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// A fault answers a request, given what a sound server would send. It returns false to leave it to that one.
type fault func(w http.ResponseWriter, r *http.Request, sound []byte) bool

// A shelf is an HTTP cache that can be made to misbehave.
type shelf struct {
	*httptest.Server
	blobs sync.Map
	fault atomic.Pointer[fault]
}

func newShelf(t *testing.T) *shelf {
	s := &shelf{}
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	return s
}

func (s *shelf) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	stored, found := s.blobs.Load(r.URL.Path)
	sound, _ := stored.([]byte)
	switch fault := s.fault.Load(); {
	case fault != nil && (*fault)(w, r, sound):
	case r.Method == http.MethodPut:
		s.blobs.Store(r.URL.Path, body)
	case found:
		_, _ = w.Write(sound)
	default:
		w.WriteHeader(http.StatusNotFound)
	}
}

func answering(method string, code int) fault {
	return func(w http.ResponseWriter, r *http.Request, _ []byte) bool {
		if r.Method == method {
			w.WriteHeader(code)
		}
		return r.Method == method
	}
}

// spoiling changes what is stored under a folder. A nil result stands for an eviction.
func spoiling(folder string, spoil func([]byte) []byte) fault {
	return func(w http.ResponseWriter, r *http.Request, sound []byte) bool {
		if r.Method != http.MethodGet || !strings.HasPrefix(r.URL.Path, folder) || sound == nil {
			return false
		}
		if data := spoil(sound); data == nil {
			w.WriteHeader(http.StatusNotFound)
		} else {
			_, _ = w.Write(data)
		}
		return true
	}
}

func silence(_ http.ResponseWriter, r *http.Request, _ []byte) bool {
	<-r.Context().Done()
	return true
}

func flood(w http.ResponseWriter, _ *http.Request, _ []byte) bool {
	for chunk := make([]byte, 64<<10); ; {
		if _, err := w.Write(chunk); err != nil {
			return true
		}
	}
}

func TestAFaultCostsOneWarning(t *testing.T) {
	me, root, server := user{t, t.TempDir()}, generate(t, 2), newShelf(t)
	write(t, filepath.Join(root, "odd.py"), "#@ ensures result > 0\ndef odd() -> int:\n    return eval('1')\n")
	sound := me.build(root, t.TempDir(), using(server.URL, "--remote-upload")...)
	silent, patient, hasty := listen(t).Addr().String(), "--remote-timeout=2m", "--remote-timeout=200ms"
	for name, c := range map[string]struct {
		fault fault
		flags []string
		says  string
	}{
		"down":            {nil, []string{patient, "--remote-cache=http://" + freeAddress(t)}, "connection refused"},
		"down, gRPC":      {nil, []string{patient, "--remote-cache=grpc://" + freeAddress(t), "--remote-upload"}, "connection refused"},
		"down, executor":  {nil, []string{patient, "--remote-cache=off", "--remote-executor=grpc://" + freeAddress(t)}, "cannot run on"},
		"silent":          {silence, []string{hasty, "--remote-upload"}, "no answer in 200ms"},
		"silent, gRPC":    {nil, []string{hasty, "--remote-executor=grpc://" + silent, "--remote-cache=grpc://" + silent}, "no answer in 200ms"},
		"broken":          {answering("GET", 503), []string{patient}, "HTTP 503"},
		"refusing":        {answering("GET", 401), []string{patient, "--remote-upload"}, "refused the credentials"},
		"read-only":       {answering("PUT", 403), []string{patient, "--remote-upload", "--remote-cache=" + server.URL + "/new"}, "cannot upload"},
		"full":            {answering("PUT", 507), []string{patient, "--remote-upload", "--remote-cache=" + server.URL + "/new"}, "it is full"},
		"evicted":         {spoiling("/cas", func([]byte) []byte { return nil }), []string{patient}, "evicted"},
		"truncated":       {spoiling("/cas", func(b []byte) []byte { return b[:len(b)/2] }), []string{patient}, "truncated"},
		"truncated entry": {spoiling("/ac", func(b []byte) []byte { return b[:len(b)/2] }), []string{patient}, "not an action result"},
		"swapped":         {spoiling("/cas", bytes.ToUpper), []string{patient}, "bad data"},
		"oversized":       {spoiling("/cas", func(b []byte) []byte { return bytes.Repeat(b, 2) }), []string{patient}, "too large"},
		"endless":         {flood, []string{patient}, "too large"},
	} {
		t.Run(name, func(t *testing.T) {
			if server.fault.Store(&c.fault); c.fault == nil {
				server.fault.Store(nil)
			}
			me, flags := user{t, me.home}, append([]string{"--remote-cache", server.URL}, c.flags...)
			got := me.build(root, t.TempDir(), flags...)
			if got.status != sound.status || !maps.Equal(got.verdicts(), sound.verdicts()) || got.Origins["remote"] != 0 {
				t.Errorf("exit status %d, origins %v and verdicts %v", got.status, got.Origins, got.verdicts())
			}
			if strings.Count(got.stderr, "warning") != 1 || !strings.Contains(got.stderr, c.says) {
				t.Errorf("want one warning that says %q:\n%s", c.says, got.stderr)
			}
			if got = me.build(root, t.TempDir(), append(flags, "--remote-required")...); got.status != 3 || !strings.Contains(got.stderr, c.says) {
				t.Errorf("with --remote-required, exit status %d:\n%s", got.status, got.stderr)
			}
		})
	}
}

func TestAFailedUploadIsMadeGood(t *testing.T) {
	me, root, server, cache := user{t, t.TempDir()}, generate(t, 3), newShelf(t), t.TempDir()
	full := answering("PUT", 507)
	server.fault.Store(&full)
	me.build(root, cache, "--remote-cache", server.URL, "--remote-upload").require(t, "ran", 3*perModule)
	server.fault.Store(nil)
	me.build(root, cache, using(server.URL, "--remote-upload")...).require(t, "local", 3*perModule)
	me.build(root, t.TempDir(), using(server.URL)...).require(t, "remote", 3*perModule)

	// Once all has arrived, the server is left alone.
	broken := answering("GET", 500)
	server.fault.Store(&broken)
	me.build(root, cache, using(server.URL, "--remote-upload")...).require(t, "local", 3*perModule)
}

func TestCredentialsStayWithTheirHost(t *testing.T) {
	const secret = "s3cr3t-t0k3n"
	me, root, front, back := user{t, t.TempDir()}, generate(t, 1), newShelf(t), newShelf(t)
	var atFront, atBack atomic.Bool
	sees := func(r *http.Request) bool { return r.Header.Get("X-Key")+r.Header.Get("Authorization") != "" }
	redirect := fault(func(w http.ResponseWriter, r *http.Request, _ []byte) bool {
		atFront.Store(sees(r))
		http.Redirect(w, r, back.URL+r.URL.Path+"?signature="+secret, http.StatusTemporaryRedirect)
		return true
	})
	watch := fault(func(_ http.ResponseWriter, r *http.Request, _ []byte) bool {
		atBack.CompareAndSwap(false, sees(r))
		return false
	})
	front.fault.Store(&redirect)
	back.fault.Store(&watch)
	check := func(name string, wantSent bool, flags ...string) {
		atFront.Store(!wantSent)
		got := me.build(root, t.TempDir(), append(flags, "--remote-timeout=2m")...)
		if atFront.Load() != wantSent || atBack.Load() || strings.Contains(got.stderr, secret) || got.status != 0 {
			t.Errorf("%s: sent %v, and %v after the redirect; exit status %d\n%s", name, atFront.Load(), atBack.Load(), got.status, got.stderr)
		}
	}
	host := front.Listener.Addr().String()
	check("a header", true, "--remote-cache", front.URL, "--remote-header=X-Key="+secret, "--remote-upload")
	check("a password in the URL", true, "--remote-cache=http://me:"+secret+"@"+host)

	write(t, filepath.Join(root, "WORKSPACE.star"), `remote_cache(url = "`+front.URL+`")`)
	check("the checkout's server, and a header for no host", false, "--remote-header=X-Key="+secret)
	check("a header for another host", false, "--remote-header=cache.example.com/X-Key="+secret)
	check("a header for this host", true, "--remote-header="+host+"/X-Key="+secret)
	netrc := filepath.Join(me.home, ".netrc")
	write(t, netrc, "default login me password "+secret)
	check("netrc's default", false)
	write(t, netrc, "machine 127.0.0.1 login me password "+secret)
	check("netrc", true)
	if err := os.Remove(netrc); err != nil {
		t.Fatal(err)
	}
	back.Close()
	check("a redirect that fails", true, "--remote-header="+host+"/X-Key="+secret)
}
