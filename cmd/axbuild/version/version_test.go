package version

import "testing"

func TestOf(t *testing.T) {
	for module, want := range map[string]string{
		"v1.2.3":                             "1.2.3",
		"v1.2.3+dirty":                       "1.2.3+dirty",
		"v1.0.0-rc.2":                        "1.0.0rc2",
		"v1.0.0-beta1":                       "1.0.0b1",
		"v0.0.0-20270102030405-0123456789ab": "0.0.0.dev20270102030405+g0123456789ab",
		"v1.2.4-0.20270102030405-0123456789ab+dirty": "1.2.4.dev20270102030405+g0123456789ab.dirty",
		"v1.0.0-rc.2.0.20270102030405-0123456789ab":  "1.0.0rc2.post0.dev20270102030405+g0123456789ab",
		"(devel)": "0.0.0.dev0+unknown",
	} {
		if got := Of(module); got != want {
			t.Errorf("%s is %s, want %s", module, got, want)
		}
	}
}
