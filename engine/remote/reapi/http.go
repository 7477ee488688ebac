package reapi

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"time"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/protobuf/proto"

	"axbuild/engine/digest"
	"axbuild/engine/remote/endpoint"
)

// maxResult bounds an action result, and the page that comes with an error.
const maxResult = 1 << 20

// An httpStore keeps action results under /ac and blobs under /cas.
type httpStore struct {
	server  *endpoint.Endpoint
	timeout time.Duration
	// own has the client certificate. elsewhere follows redirects to other servers.
	own, elsewhere *http.Transport
}

func newHTTPStore(server *endpoint.Endpoint, timeout time.Duration) *httpStore {
	transport := func(config *tls.Config) *http.Transport {
		return &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 2 * Connections}
	}
	return &httpStore{server, timeout, transport(server.TLS), transport(nil)}
}

func (s *httpStore) Close() {
	s.own.CloseIdleConnections()
	s.elsewhere.CloseIdleConnections()
}

// RoundTrip adds the credentials hop by hop, so that no redirect can carry them away.
func (s *httpStore) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != s.server.URL.Scheme || request.URL.Host != s.server.URL.Host {
		return s.elsewhere.RoundTrip(request)
	}
	request = request.Clone(request.Context())
	maps.Copy(request.Header, s.server.Header)
	return s.own.RoundTrip(request)
}

func (s *httpStore) Get(ctx context.Context, name digest.Digest) ([]byte, error) {
	data, found, err := s.get(ctx, resultPath(name), maxResult, s.timeout)
	if !found {
		return nil, err
	}
	var result pb.ActionResult
	if proto.Unmarshal(data, &result) != nil {
		return nil, damaged("an entry is not an action result")
	}
	file, err := valueIn(&result)
	if err != nil {
		return nil, err
	}
	return withSHA256.content(file, func(d *pb.Digest) ([]byte, error) {
		data, found, err := s.get(ctx, "cas/"+d.Hash, d.SizeBytes, s.timeout+TransferTime(d.SizeBytes))
		if err == nil && !found {
			return nil, errEvicted
		}
		return data, err
	})
}

func (s *httpStore) Put(ctx context.Context, name digest.Digest, value []byte) error {
	content := withSHA256.blob(value)
	if err := s.put(ctx, "cas/"+content.digest.Hash, value); err != nil {
		return err
	}
	return s.put(ctx, resultPath(name), withSHA256.message(resultOf(content)).data)
}

func resultPath(name digest.Digest) string {
	return "ac/" + actionFor(withSHA256, name)[0].digest.Hash
}

func (s *httpStore) get(ctx context.Context, path string, most int64, limit time.Duration) (data []byte, found bool, err error) {
	err = s.do(ctx, http.MethodGet, path, nil, limit, func(response *http.Response) (err error) {
		if response.StatusCode == http.StatusNotFound || response.StatusCode == http.StatusNoContent {
			return nil
		}
		if err := statusError(response); err != nil {
			return err
		}
		if data, err = io.ReadAll(io.LimitReader(response.Body, most+1)); err != nil {
			return damaged("an answer is truncated")
		} else if int64(len(data)) > most {
			return errOversized
		}
		found = true
		return nil
	})
	return data, found, err
}

func (s *httpStore) put(ctx context.Context, path string, data []byte) error {
	return s.do(ctx, http.MethodPut, path, data, s.timeout+TransferTime(int64(len(data))), func(response *http.Response) error {
		if response.Request.Method != http.MethodPut {
			return errors.New("it redirected an upload to a page")
		}
		return statusError(response)
	})
}

func (s *httpStore) do(ctx context.Context, method, path string, body []byte, limit time.Duration, read func(*http.Response) error) error {
	return try(ctx, limit, func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, method, s.server.String()+"/"+path, bytes.NewReader(body))
		if err != nil {
			return err
		}
		response, err := (&http.Client{Transport: s}).Do(request)
		if failure, ok := errors.AsType[*url.Error](err); ok {
			return passingError{failure.Err} // Its URL may be a signed one that a redirect gave.
		} else if err != nil {
			return err
		}
		defer func() { _ = response.Body.Close() }()
		err = read(response)
		_, _ = io.CopyN(io.Discard, response.Body, maxResult) // Only a connection that is read to its end is used again.
		return err
	})
}

func statusError(response *http.Response) error {
	code := response.StatusCode
	err := fmt.Errorf("HTTP %d %s", code, http.StatusText(code))
	switch {
	case code/100 == 2:
		return nil
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		return fmt.Errorf("%w (%w)", errRefused, err)
	case code == http.StatusInsufficientStorage || code == http.StatusRequestEntityTooLarge:
		return fmt.Errorf("%w (%w)", errFull, err)
	case code/100 == 5 || code == http.StatusTooManyRequests:
		return passingError{err}
	}
	return err
}
