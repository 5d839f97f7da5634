//go:build !js

package play

import (
	"errors"
	"os"
	"path/filepath"
)

// download gives the player a JSON file, and says where it went.
func download(stem string, data []byte) (where string, err error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp(filepath.Join(home, "Downloads"), stem+"-*.json")
	if err != nil {
		file, err = os.CreateTemp(home, stem+"-*.json")
	}
	if err != nil {
		return "", err
	}
	_, err = file.Write(data)
	return file.Name(), errors.Join(err, file.Close())
}
