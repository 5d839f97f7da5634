package sandbox

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// maxNesting bounds the depth of the syntax tree, over which the compiler takes quadratic time.
const maxNesting = 250

// A rewriter turns what would be unmetered or unguarded into calls of hooks, and notes facts on its way.
// The hooks are globals, and its temporaries locals, whose names no code can spell.
type rewriter struct {
	facts *Facts
	// scopes holds the locals of each name, innermost last, and declared their names in order.
	scopes   map[string][]variable
	declared []string
	// inside holds the functions around the current node, innermost last.
	inside  []*Body
	nesting int
}

type variable struct {
	// depth is how many functions were around its declaration.
	depth      int
	firstParam bool
}

func (r *rewriter) declare(names ...string) {
	for _, name := range names {
		r.scopes[name] = append(r.scopes[name], variable{depth: len(r.inside)})
		r.declared = append(r.declared, name)
	}
}

// forget ends the scope of all but the first n locals.
func (r *rewriter) forget(n int) {
	for _, name := range r.declared[n:] {
		r.scopes[name] = r.scopes[name][:len(r.scopes[name])-1]
	}
	if n < len(r.declared) {
		r.declared = slices.Clip(r.declared[:n]) // facts share what was there
	}
}

func (r *rewriter) local(name string) (variable, bool) {
	if all := r.scopes[name]; len(all) > 0 {
		return all[len(all)-1], true
	}
	return variable{}, false
}

func (r *rewriter) nest(line int) func() {
	if r.nesting++; r.nesting > maxNesting {
		panic(&Error{Line: line, Text: fmt.Sprintf("this nests more than %d deep; split it up", maxNesting)})
	}
	return func() { r.nesting-- }
}

// at gives a new node its line.
func at[N ast.PositionHolder](line int, node N) N {
	node.SetLine(line)
	node.SetLastLine(line)
	return node
}

func ident(line int, name string) ast.Expr { return at(line, &ast.IdentExpr{Value: name}) }
func text(line int, s string) ast.Expr     { return at(line, &ast.StringExpr{Value: s}) }

func hook(line int, name string, args ...ast.Expr) *ast.FuncCallExpr {
	return at(line, &ast.FuncCallExpr{Func: ident(line, name), Args: args})
}

func hookStatement(line int, name string, args ...ast.Expr) ast.Stmt {
	return at(line, &ast.FuncCallStmt{Expr: hook(line, name, args...)})
}

// block rewrites statements in a scope of their own, in which some names are declared.
func (r *rewriter) block(statements []ast.Stmt, names ...string) []ast.Stmt {
	defer r.forget(len(r.declared))
	r.declare(names...)
	return r.statements(statements)
}

func (r *rewriter) statements(list []ast.Stmt) []ast.Stmt {
	for i, s := range list {
		list[i] = r.statement(s)
	}
	return list
}

func (r *rewriter) statement(s ast.Stmt) ast.Stmt {
	defer r.nest(s.Line())()
	switch s := s.(type) {
	case *ast.AssignStmt:
		return r.assignment(s.Line(), s.Lhs, s.Rhs)
	case *ast.FuncDefStmt:
		target := s.Name.Func
		if target == nil {
			target = at(s.Line(), &ast.AttrGetExpr{Object: s.Name.Receiver, Key: text(s.Line(), s.Name.Method)})
			s.Func.ParList.Names = slices.Insert(s.Func.ParList.Names, 0, "self")
		}
		return r.assignment(s.Line(), []ast.Expr{target}, []ast.Expr{s.Func})
	case *ast.LocalAssignStmt:
		if len(s.Names) == 1 && len(s.Exprs) == 1 && isFunction(s.Exprs[0]) {
			r.declare(s.Names...)
			r.expressions(s.Exprs)
		} else {
			r.expressions(s.Exprs)
			r.declare(s.Names...)
		}
	case *ast.FuncCallStmt:
		return hookStatement(s.Line(), hookHeed, r.expression(s.Expr))
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.WhileStmt:
		s.Condition = r.expression(s.Condition)
		r.block(s.Stmts)
	case *ast.RepeatStmt:
		defer r.forget(len(r.declared))
		r.statements(s.Stmts)
		s.Condition = r.expression(s.Condition)
	case *ast.IfStmt:
		s.Condition = r.expression(s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *ast.NumberForStmt:
		s.Init, s.Limit = r.expression(s.Init), r.expression(s.Limit)
		if s.Step != nil {
			s.Step = r.expression(s.Step)
		}
		r.block(s.Stmts, s.Name)
	case *ast.GenericForStmt:
		r.expressions(s.Exprs)
		r.block(s.Stmts, s.Names...)
		// The compiler fills the loop's three values wrongly unless there are three, or one call.
		if _, call := s.Exprs[0].(*ast.FuncCallExpr); !call || len(s.Exprs) > 1 {
			values := at(s.Line(), &ast.LocalAssignStmt{Names: []string{"(next)", "(state)", "(first)"}, Exprs: s.Exprs})
			s.Exprs = []ast.Expr{ident(s.Line(), "(next)"), ident(s.Line(), "(state)"), ident(s.Line(), "(first)")}
			return at(s.Line(), &ast.DoBlockStmt{Stmts: []ast.Stmt{values, s}})
		}
	case *ast.ReturnStmt:
		r.expressions(s.Exprs)
	}
	return s
}

func isFunction(e ast.Expr) bool {
	_, ok := e.(*ast.FunctionExpr)
	return ok
}

func (r *rewriter) assignment(line int, targets, values []ast.Expr) ast.Stmt {
	for i, target := range targets {
		r.noteWrite(line, target, false)
		if field, ok := target.(*ast.AttrGetExpr); ok {
			if key, ok := field.Key.(*ast.StringExpr); ok && i < len(values) && isFunction(values[i]) {
				r.facts.Methods[key.Value] = true
			}
			field.Object, field.Key = r.expression(field.Object), r.expression(field.Key)
		}
	}
	r.expressions(values)
	if len(targets) == 1 && len(values) == 1 {
		return r.store(line, targets[0], values[0])
	}

	// Everything is worked out before anything is stored.
	var block, stores []ast.Stmt
	results := at(line, &ast.LocalAssignStmt{Exprs: values})
	for i, target := range targets {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			table, key := fmt.Sprint("(table ", i), fmt.Sprint("(key ", i)
			block = append(block, at(line, &ast.LocalAssignStmt{Names: []string{table, key}, Exprs: []ast.Expr{field.Object, field.Key}}))
			field.Object, field.Key = ident(line, table), ident(line, key)
		}
		results.Names = append(results.Names, fmt.Sprint("(value ", i))
		stores = append(stores, r.store(line, target, ident(line, results.Names[i])))
	}
	return at(line, &ast.DoBlockStmt{Stmts: append(append(block, results), stores...)})
}

func (r *rewriter) store(line int, target, value ast.Expr) ast.Stmt {
	switch target := target.(type) {
	case *ast.AttrGetExpr:
		return hookStatement(line, hookSet, target.Object, target.Key, value)
	case *ast.IdentExpr:
		v, local := r.local(target.Value)
		if !local {
			r.facts.Globals[target.Value] = true
			return hookStatement(line, hookGlobal, text(line, target.Value), value)
		}
		var block []ast.Stmt
		if v.depth < len(r.inside) {
			block = append(block, hookStatement(line, hookUpvalue, text(line, target.Value)))
		}
		// The compiler may build a value in its target's register, and so overwrite what it has yet to read.
		if _, simple := value.(*ast.IdentExpr); !simple {
			block = append(block, at(line, &ast.LocalAssignStmt{Names: []string{"(value)"}, Exprs: []ast.Expr{value}}))
			value = ident(line, "(value)")
		}
		return at(line, &ast.DoBlockStmt{Stmts: append(block, at(line, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}}))})
	}
	panic(&Error{Line: line, Text: "only a variable or a field can be assigned to"})
}

// noteWrite tells each function around a write whether it reaches outside that function.
func (r *rewriter) noteWrite(line int, target ast.Expr, field bool) {
	for {
		inner, ok := target.(*ast.AttrGetExpr)
		if !ok {
			break
		}
		target, field = inner.Object, true
	}
	if name, ok := target.(*ast.IdentExpr); ok {
		v, local := r.local(name.Value)
		for _, body := range r.inside[v.depth:] {
			body.Writes = append(body.Writes, Write{line, name.Value, !local, field})
		}
	}
}
