package content

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/holm-engine/holm/internal/suggest"
)

// String returns file:line, or the file alone if there is no line.
func (s Source) String() string {
	if s.Line == 0 {
		return s.File
	}
	return s.File + ":" + strconv.Itoa(s.Line)
}

// A Problem is a mistake in a game folder. Its message says what is wrong and then the fix.
type Problem struct {
	Source  Source
	Message string
	// Dangling means that it names a zone which the game lacks, and may be about to gain.
	Dangling bool
}

// String returns one line, whatever control characters the author's names hold.
func (p Problem) String() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, p.Source.String()+": "+p.Message)
}

// Problems is the error of [Load]: all that is wrong, by file and line.
type Problems []Problem

// Error returns one line for each problem.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

func (ps *Problems) add(at Source, format string, args ...any) {
	if len(*ps) <= maxProblems {
		ps.put(Problem{Source: at, Message: fmt.Sprintf(format, args...)})
	}
}

func (ps *Problems) put(p Problem) {
	if len(*ps) > maxProblems {
		return
	}
	// A loop over frames or cells may find one mistake many times.
	if !slices.Contains(*ps, p) {
		*ps = append(*ps, p)
	}
}

// Sorted returns the problems by file and line, each once, and no more than can be read.
func (ps Problems) Sorted() Problems {
	all := ps
	ps = nil
	for _, p := range all {
		ps.put(p)
	}
	shown := ps[:min(len(ps), maxProblems)]
	slices.SortStableFunc(shown, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Source.File, b.Source.File), cmp.Compare(a.Source.Line, b.Source.Line))
	})
	if len(ps) > maxProblems {
		ps[maxProblems].Message = fmt.Sprintf("there are more than %d problems; fix those above to see the rest", maxProblems)
	}
	return ps
}

// hint is the fix for an unknown name: the nearest known one, or else otherwise.
func hint(name string, known []string, otherwise string) string {
	if near, ok := suggest.Nearest(name, known); ok {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return otherwise
}

// oneOf is the fix for a name that must come from a short list.
func oneOf(name string, known []string) string {
	const most = 16
	list := strings.Join(known[:min(len(known), most)], ", ")
	if len(known) > most {
		list += ", …"
	}
	return hint(name, known, "use one of: "+list)
}

func indefinite(noun string) string {
	if strings.IndexAny(noun, "aeiou") == 0 {
		return "an " + noun
	}
	return "a " + noun
}
