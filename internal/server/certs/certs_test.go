//go:build !js

package certs

import "testing"

// The tests that get and renew certificates are in internal/e2e, with Pebble.
func TestParseDomain(t *testing.T) {
	for typed, want := range map[string]string{
		"Play.Example.com.": "play.example.com", "bücher.example.com": "xn--bcher-kva.example.com",
		"": "", "localhost": "", "box": "", "box.local": "", "192.0.2.1": "", "*.example.com": "", "example.com:443": "", "https://example.com": "",
	} {
		if got, err := ParseDomain(typed, LetsEncrypt); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", typed, got, err)
		}
	}
}
