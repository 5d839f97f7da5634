//go:build !js

package panel

import (
	"fmt"
	"html/template"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/server/staff"
)

// formats are the functions of templates that write values for people.
var formats = template.FuncMap{
	"count": grouped, "size": func(n int64) string { return inBytes(float64(n)) }, "when": when, "label": label, "segment": url.PathEscape,
	"stamp": func(t time.Time) staff.Time { return staff.Time(t.Unix()) },
}

// grouped writes a number with commas between its thousands.
func grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// brief writes a number to three figures, and one of a thousand or more whole.
func brief(n float64) string {
	if n >= 999.5 {
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	return strconv.FormatFloat(n, 'g', 3, 64)
}

// scaled writes a number in the largest of some units, each a thousand times the last, that leaves it 1 or more.
func scaled(n float64, units ...string) string {
	for ; n >= 999.5 && len(units) > 1; units = units[1:] {
		n /= 1000
	}
	return brief(n) + units[0]
}

func inBytes(n float64) string  { return scaled(n, " B", " kB", " MB", " GB", " TB") }
func inMicros(n float64) string { return scaled(n, " µs", " ms", " s") }
func inNumber(n float64) string { return scaled(n, "", "k", "M", "G", "T", "P", "E") }

// when writes a moment in UTC, which the page's script turns into the reader's own time.
func when(t staff.Time) template.HTML {
	if t == 0 {
		return "never"
	}
	at := t.Time()
	return template.HTML(fmt.Sprintf(`<time datetime="%s">%s UTC</time>`, at.Format(time.RFC3339), at.Format("2006-01-02 15:04"))) //nolint:gosec // only digits
}

// label turns the name of an act or an argument into a heading.
func label(name string) string {
	if name == "" {
		return ""
	}
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "-", " ")
}
