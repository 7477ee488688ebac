package reapi

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/status"

	"axbuild/engine/digest"
	"axbuild/engine/remote/endpoint"
)

var name = digest.OfParts("name")

func TestValuesOfAnySizeComeBack(t *testing.T) {
	for _, inline := range []bool{false, true} {
		f := newFake(t)
		f.inline = inline
		client := f.client()
		if got, err := client.Get(t.Context(), name); got != nil || err != nil {
			t.Fatalf("an empty server gives %q, %v", got, err)
		}
		for _, size := range []int{1, 3800, 4096, chunkBytes, 2*chunkBytes + 1} {
			value := bytes.Repeat([]byte{byte(size)}, size)
			if err := client.Put(t.Context(), name, value); err != nil {
				t.Fatal(err)
			}
			if got, err := client.Get(t.Context(), name); !bytes.Equal(got, value) {
				t.Errorf("%d bytes came back as %d: %v", size, len(got), err)
			}
		}
		if slices.Contains(f.calls, "Read") == inline {
			t.Errorf("with inline %v, the calls were %v", inline, f.calls)
		}
	}
}

func failing(method string, times int, code codes.Code) func(string, grpc.ServerStream) error {
	return func(called string, _ grpc.ServerStream) error {
		if called != method || times == 0 {
			return nil
		}
		times--
		return status.Error(code, "no")
	}
}

func TestFaults(t *testing.T) {
	claim := func(d *pb.Digest) func(*fake) {
		return func(f *fake) {
			for _, result := range f.results {
				result.OutputFiles[0].Digest = d
			}
		}
	}
	for says, spoil := range map[string]func(*fake){
		"evicted":                 func(f *fake) { f.spoil = func([]byte) []byte { return nil } },
		"truncated":               func(f *fake) { f.spoil = func(b []byte) []byte { return b[1:] } },
		"does not match":          func(f *fake) { f.spoil = bytes.ToUpper },
		"is too large":            func(f *fake) { f.spoil = func(b []byte) []byte { return bytes.Repeat(b, 2) } },
		"too large":               claim(&pb.Digest{Hash: strings.Repeat("0", 64), SizeBytes: 1 << 40}),
		"malformed":               claim(&pb.Digest{Hash: "../other", SizeBytes: 1}),
		"refused the credentials": func(f *fake) { f.intercept = failing("GetActionResult", 1, codes.PermissionDenied) },
		"full":                    func(f *fake) { f.intercept = failing("Read", 1, codes.ResourceExhausted) },
		"Unavailable":             func(f *fake) { f.intercept = failing("Read", attempts, codes.Unavailable) },
		"":                        func(f *fake) { f.intercept = failing("Read", attempts-1, codes.Unavailable) },
	} {
		f := newFake(t)
		client := f.client()
		if err := client.Put(t.Context(), name, []byte("value")); err != nil {
			t.Fatal(err)
		}
		spoil(f)
		got, err := client.Get(t.Context(), name)
		if says == "" && string(got) != "value" || says != "" && (got != nil || err == nil || !strings.Contains(err.Error(), says)) {
			t.Errorf("got %q, %v; want an error that says %q", got, err, says)
		}
	}
}

func TestTLSWithClientCertificates(t *testing.T) {
	web := httptest.NewUnstartedServer(http.NotFoundHandler())
	web.TLS = &tls.Config{ClientAuth: tls.RequireAnyClientCert}
	web.StartTLS()
	defer web.Close()
	key, err := x509.MarshalPKCS8PrivateKey(web.TLS.Certificates[0].PrivateKey)
	file := filepath.Join(t.TempDir(), "both.pem")
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: web.Certificate().Raw}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	if err := errors.Join(err, os.WriteFile(file, both, 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, url := range []string{web.URL, "grpcs://" + newFake(t).listen(grpc.Creds(credentials.NewTLS(web.TLS))) + "/" + instance} {
		for i, credential := range []endpoint.Credential{{Authority: file, Certificate: file, Key: file}, {Authority: file}, {Certificate: file, Key: file}} {
			store := Open(authorised(t, url, credential), time.Minute)
			if _, err := store.Get(t.Context(), name); (err == nil) != (i == 0) {
				t.Errorf("%s with %+v: %v", url, credential, err)
			}
			store.Close()
		}
	}
}
