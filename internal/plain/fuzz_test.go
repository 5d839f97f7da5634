package plain_test

import (
	"encoding/json"
	"testing"

	"github.com/holm-engine/holm/internal/plain"
)

func FuzzValue(f *testing.F) {
	f.Add([]byte(`[null, true, -9223372036854775808, "é\u2028<", {"b": [], "a": {"": null}}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var v, again plain.Value
		if json.Unmarshal(data, &v) != nil {
			return
		}
		saved, err := json.Marshal(v)
		if err == nil {
			err = json.Unmarshal(saved, &again)
		}
		if err != nil || again != v {
			t.Errorf("%s was saved as %s, and read as %v, %v", data, saved, again, err)
		}
	})
}
