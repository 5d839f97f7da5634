// Package version says which Holm a program was built from.
package version

import "runtime/debug"

const module = "github.com/holm-engine/holm"

// release is set by the linker in the archives of make dist.
var release string

// String returns a release such as v1.2.0, Go's name for a commit, or "devel".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Replace == nil && m.Version != "" && m.Version != "(devel)" {
				return m.Version
			}
		}
	}
	return "devel"
}
