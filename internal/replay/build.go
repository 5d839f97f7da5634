package replay

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

// Build names this program. Two with the same name were made from the same source.
func Build() string { return build() }

var build = sync.OnceValue(func() string {
	name := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		name = info.Main.Path + " " + info.Main.Version
		replaced := false
		for _, dep := range info.Deps {
			replaced = replaced || dep.Replace != nil
		}
		if strings.HasPrefix(info.Main.Version, "v") && !strings.HasSuffix(name, "+dirty") && !replaced {
			return name
		}
	}
	// No version stands for source that is not committed, so the program's own bytes must.
	sum := crc32.NewIEEE()
	if path, err := os.Executable(); err == nil {
		if f, err := os.Open(path); err == nil {
			defer f.Close()
			_, _ = io.Copy(sum, f) // any sum will do if it cannot be read
		}
	}
	return fmt.Sprintf("%s %08x", name, sum.Sum32())
})
