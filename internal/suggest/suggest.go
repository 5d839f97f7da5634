// Package suggest finds the name that someone probably meant.
package suggest

import "strings"

const (
	// maxLength bounds the work: nobody mistypes anything longer.
	maxLength = 128
	// maxSlips is the most that even a long name may differ by.
	maxSlips = 3
)

// Nearest returns the known name closest to name, if one is close enough to be
// a slip: about one wrong, missing, extra or swapped letter in three. Letter
// case is ignored. The result does not depend on the order of known.
func Nearest(name string, known []string) (string, bool) {
	typed := []rune(strings.ToLower(name))
	if len(typed) == 0 || len(typed) > maxLength {
		return "", false
	}
	best, least, found := "", min((len(typed)+1)/3, maxSlips), false
	for _, k := range known {
		meant := []rune(strings.ToLower(k))
		if k == "" || max(len(meant)-len(typed), len(typed)-len(meant)) > least {
			continue
		}
		if d := distance(typed, meant); d < least || d == least && (!found || k < best) {
			best, least, found = k, d, true
		}
	}
	return best, found
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	n := len(b) + 1
	rows := make([]int, 3*n)
	older, last, row := rows[:n], rows[n:2*n], rows[2*n:]
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			d := last[j]
			if a[i] != b[j] {
				d = 1 + min(d, last[j+1], row[j])
			}
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				d = min(d, older[j-1]+1)
			}
			row[j+1] = d
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
