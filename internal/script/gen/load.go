package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A source is a package: its types as compiled, and its comments as written.
type source struct {
	types *types.Package
	// names holds its declarations in the order of the source, as Name or Type.Member.
	names []string
	notes map[string]note

	// The rest is what the model made of it.
	module    string
	from      *types.Named
	funcs     []*function
	constants []*types.Const
	declared  []*types.Named
	methods   map[*types.Named][]*function
}

// A note is a declaration's comment.
type note struct {
	text   string
	goOnly bool
}

// hidden matches the packages that rule packs keep to themselves.
var hidden = regexp.MustCompile(`/rules/(.*/)?internal(/|$)`)

type loader struct {
	root     string
	exports  map[string]string
	importer types.Importer
}

func newLoader(root string) *loader {
	l := &loader{root: root, exports: map[string]string{}}
	l.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(l.exports[path]) })
	return l
}

func (l *loader) list(args ...string) ([]byte, error) {
	cmd := exec.Command("go", append([]string{"list"}, args...)...)
	var complaints bytes.Buffer
	cmd.Dir, cmd.Stderr = l.root, &complaints
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w\n%s", err, &complaints)
	}
	return out, nil
}

// load compiles packages and reads them, sorted by path.
func (l *loader) load(patterns ...string) (all []*source, err error) {
	out, err := l.list(patterns...)
	if err != nil {
		return nil, err
	}
	// Some hidden packages import the bindings, which may be too stale to compile.
	public := slices.DeleteFunc(strings.Fields(string(out)), hidden.MatchString)
	if out, err = l.list(append([]string{"-export", "-deps", "-json=ImportPath,Dir,GoFiles,Export,DepOnly"}, public...)...); err != nil {
		return nil, err
	}
	for list := json.NewDecoder(bytes.NewReader(out)); list.More(); {
		var p struct {
			ImportPath, Dir, Export string
			GoFiles                 []string
			DepOnly                 bool
		}
		if err := list.Decode(&p); err != nil {
			return nil, err
		}
		if l.exports[p.ImportPath] = p.Export; p.DepOnly || len(p.GoFiles) == 0 {
			continue
		}
		s := &source{notes: map[string]note{}, methods: map[*types.Named][]*function{}}
		if s.types, err = l.importer.Import(p.ImportPath); err != nil {
			return nil, err
		}
		for _, name := range p.GoFiles {
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, parser.ParseComments)
			if err != nil {
				return nil, err
			}
			s.read(file)
		}
		all = append(all, s)
	}
	slices.SortFunc(all, func(a, b *source) int { return strings.Compare(a.types.Path(), b.types.Path()) })
	return all, nil
}

// note records a declaration with the first of its comments that is there.
func (s *source) note(name string, comments ...*ast.CommentGroup) {
	var n note
	for _, c := range comments {
		if c != nil {
			if n.text == "" {
				n.text = strings.Join(strings.Fields(c.Text()), " ")
			}
			n.goOnly = n.goOnly || slices.ContainsFunc(c.List, func(line *ast.Comment) bool { return line.Text == "//holm:go" })
		}
	}
	s.names, s.notes[name] = append(s.names, name), n
}

func (s *source) read(file *ast.File) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			name := decl.Name.Name
			if decl.Recv != nil {
				name = strings.TrimPrefix(types.ExprString(decl.Recv.List[0].Type), "*") + "." + name
			}
			s.note(name, decl.Doc)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				s.readSpec(spec, decl.Doc)
			}
		}
	}
}

func (s *source) readSpec(spec ast.Spec, group *ast.CommentGroup) {
	switch spec := spec.(type) {
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			s.note(name.Name, spec.Doc, spec.Comment, group)
		}
	case *ast.TypeSpec:
		s.note(spec.Name.Name, spec.Doc, group)
		if fields, ok := spec.Type.(*ast.StructType); ok {
			for _, field := range fields.Fields.List {
				for _, name := range field.Names {
					s.note(spec.Name.Name+"."+name.Name, field.Doc, field.Comment)
				}
			}
		}
	}
}
