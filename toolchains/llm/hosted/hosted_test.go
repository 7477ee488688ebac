package hosted

import "testing"

func TestKeysTravelOnlyWhereNobodyReadsThem(t *testing.T) {
	for endpoint, want := range map[string]bool{
		"https://models.example/v1": true, "http://localhost:8080": true, "http://[::1]/": true,
		"http://models.example/v1": false, "http://localhost.example/": false,
	} {
		if isPrivate(endpoint) != want {
			t.Errorf("%s: want %v", endpoint, want)
		}
	}
}
