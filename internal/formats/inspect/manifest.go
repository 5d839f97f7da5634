//go:build !js

package inspect

import (
	"encoding/json"
	"strings"

	"github.com/holm-engine/holm/internal/formats/gcfg"
)

type manifest struct {
	Values   map[string]value              `json:"values"`
	Sections map[string]map[string]value   `json:"sections"`
	Lists    map[string][]map[string]value `json:"lists"`
}

type value gcfg.Value

func readManifest(data []byte) (*manifest, error) {
	file, err := gcfg.Parse(data)
	if err != nil {
		return nil, err
	}
	// Loose words are remarks, so any plain prose would pass for a manifest.
	if len(file.Values)+len(file.Blocks) == 0 {
		return nil, gcfg.Errorf(1, "the file has no key and no block, so it is not a manifest")
	}
	m := &manifest{values(file.Values), map[string]map[string]value{}, map[string][]map[string]value{}}
	for _, b := range file.Blocks {
		if b.Listed {
			m.Lists[b.Name] = append(m.Lists[b.Name], values(b.Values))
		} else {
			m.Sections[b.Name] = values(b.Values)
		}
	}
	return m, nil
}

func values(from map[string]gcfg.Value) map[string]value {
	out := make(map[string]value, len(from))
	for key, v := range from {
		out[key] = value(v)
	}
	return out
}

func (v value) MarshalJSON() ([]byte, error) {
	switch v.Kind {
	case gcfg.String:
		return json.Marshal(v.Text)
	case gcfg.Nil:
		return []byte("null"), nil
	case gcfg.Array, gcfg.Pair:
		items := make([]value, len(v.Items))
		for i, item := range v.Items {
			items[i] = value(item)
		}
		return json.Marshal(items)
	case gcfg.Integer, gcfg.Float:
		// JSON wants 7 for 007, and -0.5 for -.5.
		digits := strings.TrimPrefix(v.Text, "-")
		sign := v.Text[:len(v.Text)-len(digits)]
		if digits = strings.TrimLeft(digits, "0"); digits == "" || digits[0] == '.' {
			digits = "0" + digits
		}
		return []byte(sign + digits), nil
	}
	return []byte(v.Text), nil
}
