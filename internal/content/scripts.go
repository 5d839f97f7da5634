package content

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/content/tomltree"
)

// readScripts reads every Lua file under scripts/, which need not exist.
func (l *loader) readScripts() {
	dir, err := l.folder.find("scripts")
	if _, missing := errors.AsType[*missingError](err); missing {
		return
	} else if err != nil {
		l.problems.add(Source{File: "scripts"}, "%v", err)
		return
	}
	for queue, seen := []string{dir}, 0; len(queue) > 0; seen++ {
		if seen == maxScriptFolders || strings.Count(queue[0], "/") > maxScriptDepth {
			l.problems.add(Source{File: queue[0]}, "%s has more than %d folders, or they nest more than %d deep; remove any link to a folder above it",
				dir, maxScriptFolders, maxScriptDepth)
			break
		}
		queue = append(queue[1:], l.readScriptFolder(queue[0])...)
	}
	slices.SortFunc(l.game.Scripts, func(a, b Script) int { return strings.Compare(a.Path, b.Path) })
}

// readScriptFolder reads the scripts of one folder, and returns the folders in it.
func (l *loader) readScriptFolder(dir string) (folders []string) {
	names, err := l.folder.list(dir)
	if err != nil {
		l.problems.add(Source{File: dir}, "%v", err)
	}
	for _, name := range slices.DeleteFunc(slices.Clone(names), dropping) {
		file := path.Join(dir, name)
		switch info, err := fs.Stat(l.folder.fsys, file); {
		case err != nil:
			l.problems.add(Source{File: file}, "%v", unreadable(file, err))
		case info.IsDir():
			folders = append(folders, file)
		case fold(path.Ext(name)) == ".lua":
			l.readScript(file)
		case strings.Contains(fold(name), ".lua"):
			l.skipped.add(Source{File: file}, "this file is not read; end its name with .lua")
		}
	}
	return folders
}

func (l *loader) readScript(file string) {
	if len(l.game.Scripts) == maxScripts || l.scriptBytes > maxAllScriptBytes {
		l.problems.add(Source{File: "scripts"}, "there are more than %d scripts, or %d MiB of them; remove some", maxScripts, maxAllScriptBytes>>20)
		return
	}
	data, err := l.folder.read(file, maxScriptBytes)
	if err != nil {
		l.problems.add(Source{File: file}, "%v", err)
		return
	}
	l.scriptBytes += len(data)
	text, fault := tomltree.Clean(data)
	if fault != nil {
		l.problems.add(Source{file, fault.Line}, "%s", fault.Message)
		return
	}
	l.game.Scripts = append(l.game.Scripts, Script{file, string(text)})
}
