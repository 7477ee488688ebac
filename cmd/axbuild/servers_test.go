package main

import (
	"bufio"
	"cmp"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/net/http2"
)

// servers gives, for each protocol, the script that starts a real server for it.
var servers = map[string]string{"http": "http_cache.sh", "grpc": "reapi_server.sh"}

func listen(t testing.TB) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

// freeAddress returns one at which nothing listens.
func freeAddress(t testing.TB) string {
	listener := listen(t)
	defer func() { _ = listener.Close() }()
	return listener.Addr().String()
}

// startServer returns the address of nginx or of Bazel's reference server, which ends with the test.
func startServer(t testing.TB, protocol string) string {
	t.Helper()
	state, address := t.TempDir(), freeAddress(t)
	_, port, _ := net.SplitHostPort(address)
	log, err := os.Create(filepath.Join(state, "log"))
	if err != nil {
		t.Fatal(err)
	}
	server := exec.CommandContext(t.Context(), "bash", "testdata/servers/"+servers[protocol], state, port)
	server.Env, server.Stdout, server.Stderr = append(server.Environ(), "PATH="+os.Getenv("PATH")+":/usr/sbin"), log, log
	if err := cmp.Or(server.Start(), log.Close()); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() { _ = server.Wait(); close(ended) }()
	t.Cleanup(func() { <-ended })
	for {
		if connection, err := net.Dial("tcp", address); err == nil {
			_ = connection.Close()
			return address
		}
		select {
		case <-ended:
			text, _ := os.ReadFile(log.Name())
			t.Fatalf("%s ended; `.ci/get-tools servers` installs what it needs\n%s", servers[protocol], text)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// A wire stands between axbuild and a server. It counts the requests, and makes each round trip longer.
type wire struct {
	url      string
	requests atomic.Int64
}

func newWire(t testing.TB, protocol, address string, latency time.Duration) *wire {
	listener := listen(t)
	w := &wire{url: protocol + "://" + listener.Addr().String()}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			server, err := net.Dial("tcp", address)
			if err != nil {
				_ = client.Close()
				continue
			}
			sent, tap := io.Pipe()
			go w.count(protocol, bufio.NewReader(sent))
			go func() { delay(server, io.TeeReader(client, tap), latency/2); _ = tap.Close() }()
			go delay(client, server, latency/2)
		}
	}()
	return w
}

func (w *wire) count(protocol string, sent *bufio.Reader) {
	if protocol == "http" {
		for request, err := http.ReadRequest(sent); err == nil; request, err = http.ReadRequest(sent) {
			w.requests.Add(1)
			_, _ = io.Copy(io.Discard, request.Body)
		}
		return
	}
	_, _ = sent.Discard(len(http2.ClientPreface))
	for header, err := http2.ReadFrameHeader(sent); err == nil; header, err = http2.ReadFrameHeader(sent) {
		if header.Type == http2.FrameHeaders {
			w.requests.Add(1)
		}
		_, _ = sent.Discard(int(header.Length))
	}
}

// delay copies a stream so that each byte arrives late, however many are under way.
func delay(to io.WriteCloser, from io.Reader, latency time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 1024)
	go func() {
		defer close(packets)
		buffer := make([]byte, 32<<10)
		for size, err := from.Read(buffer); err == nil; size, err = from.Read(buffer) {
			packets <- packet{append([]byte(nil), buffer[:size]...), time.Now().Add(latency)}
		}
	}()
	for p := range packets {
		time.Sleep(time.Until(p.due))
		_, _ = to.Write(p.data)
	}
	_ = to.Close()
}
