package endpoint

import (
	"reflect"
	"testing"
)

func TestCredentialsAreBoundToAHost(t *testing.T) {
	for _, c := range []struct {
		url, host            string
		forUser, forCheckout bool
	}{
		{"https://cache.example.com", "cache.example.com", true, true},
		{"grpcs://Cache.Example.com:8980/main", "cache.example.com", true, true},
		{"https://cache.example.com", "cache.example.com:443", true, true},
		{"https://cache.example.com:8443", "cache.example.com:443", false, false},
		{"http://cache.example.com", "cache.example.com", true, false},
		{"grpc://cache.example.com:443", "cache.example.com:443", true, false},
		{"http://[::1]:8080", "::1", true, true},
		{"https://cache.example.com.example.org", "cache.example.com", false, false},
		{"https://sub.cache.example.com", "cache.example.com", false, false},
		{"https://example.org/cache.example.com", "cache.example.com", false, false},
		{"https://cache.example.com", "", true, false},
	} {
		sends := func(parse func(string) (*Endpoint, error)) bool {
			e, err := parse(c.url)
			if err != nil || e.Authorise([]Credential{{Host: c.host, Login: "me", Password: "secret"}}) != nil {
				t.Fatalf("%s: %v", c.url, err)
			}
			return len(e.Header) > 0
		}
		if sends(Parse) != c.forUser || sends(Suggested) != c.forCheckout {
			t.Errorf("%+v: got %v and %v", c, sends(Parse), sends(Suggested))
		}
	}
}

func TestRedact(t *testing.T) {
	e, err := Parse("https://me:hunter2@cache.example.com/")
	if err != nil || e.Authorise([]Credential{{Headers: map[string]string{"x-key": "Bearer abc123"}}}) != nil {
		t.Fatal(err)
	}
	got := e.Redact(e.String() + " dislikes hunter2, abc123 and " + e.Header.Get("Authorization"))
	if want := "https://cache.example.com dislikes ***, *** and Basic ***"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestNetrc(t *testing.T) {
	got := ParseNetrc("\ufeff# machine old login x\r\nmachine a\r\n\tlogin me password #1\r\n" +
		"macdef init\nmachine macro login x\n\nmachine b login default account z password machine # ours\ndefault login any password any\n")
	want := []Credential{{Host: "b", Login: "default", Password: "machine"}, {Host: "a", Login: "me", Password: "#1"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
