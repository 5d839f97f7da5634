//go:build !js

package cli

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/holm-engine/holm/internal/server/front"
)

// frontFlags say how players reach the server.
type frontFlags struct {
	url              string
	proxies, origins []string
}

func (p *frontFlags) add(f *pflag.FlagSet) {
	f.StringVar(&p.url, "url", "", "the `URL` that players open, if a proxy is in front; it may have a sub-path")
	f.StringSliceVar(&p.proxies, "trusted-proxies", nil, "the `ADDRESSES` or networks of your proxies; only their X-Forwarded-For and X-Forwarded-Proto are believed")
	f.StringSliceVar(&p.origins, "allowed-origins", nil, "other `SITES` whose pages may connect, such as https://example.org")
}

func (p *frontFlags) parse() (c front.Config, err error) {
	if p.url != "" {
		if c.URL, err = front.ParseURL(p.url); err != nil {
			return c, fmt.Errorf("--url cannot be used: %w", err)
		}
	}
	if c.Proxies, err = parseEach("--trusted-proxies", p.proxies, front.ParseProxy); err != nil {
		return c, err
	}
	c.Origins, err = parseEach("--allowed-origins", p.origins, front.ParseOrigin)
	return c, err
}

func parseEach[T any](flag string, texts []string, parse func(string) (T, error)) (all []T, err error) {
	for _, text := range texts {
		value, err := parse(text)
		if err != nil {
			return nil, fmt.Errorf("%s has %q: %w", flag, text, err)
		}
		all = append(all, value)
	}
	return all, nil
}
