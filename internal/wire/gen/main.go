// Gen writes the wire package's messages and docs/protocol.md from holm.schema.
// It runs in the wire package's folder, by `go generate`.
package main

import (
	"log"
	"os"
	"path/filepath"
)

func main() {
	files, err := generate(".")
	if err != nil {
		log.Fatal(err)
	}
	for name, data := range files {
		if err := os.WriteFile(name, data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the generated files by path, given the wire package's folder.
func generate(dir string) (map[string][]byte, error) {
	text, err := os.ReadFile(filepath.Join(dir, "holm.schema"))
	if err != nil {
		return nil, err
	}
	s, err := parse(string(text))
	if err != nil {
		return nil, err
	}
	code, err := s.code()
	return map[string][]byte{
		filepath.Join(dir, "messages_gen.go"):                 code,
		filepath.Join(dir, "..", "..", "docs", "protocol.md"): s.manual(),
	}, err
}
