package sandbox

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

// maxJoined is how many operands of .. go to one call, which needs a register for each.
const maxJoined = 24

func (r *rewriter) expressions(list []ast.Expr) {
	for i, e := range list {
		list[i] = r.expression(e)
	}
}

// operand is expression for a place that takes exactly one value.
func (r *rewriter) operand(e ast.Expr) ast.Expr {
	e = r.expression(e)
	if call, ok := e.(*ast.FuncCallExpr); ok {
		call.AdjustRet = true
	}
	return e
}

func (r *rewriter) expression(e ast.Expr) ast.Expr {
	line := e.Line()
	defer r.nest(line)()
	if path := r.globalPath(e); path != nil {
		r.facts.Reads = append(r.facts.Reads, Read{line, path, slices.Clip(r.declared[max(len(r.declared)-200, 0):])})
		return e
	}
	switch e := e.(type) {
	case *ast.StringExpr:
		if len(e.Value) > MaxText {
			panic(&Error{Line: line, Text: fmt.Sprintf("a string may have %d bytes; split this one up", MaxText)})
		}
		r.facts.Words[e.Value] = true
	case *ast.Comma3Expr:
		call := hook(line, hookVarargs, e)
		call.AdjustRet = e.AdjustRet
		return call
	case *ast.AttrGetExpr:
		e.Object, e.Key = r.expression(e.Object), r.expression(e.Key)
	case *ast.TableExpr:
		return r.constructor(e)
	case *ast.FuncCallExpr:
		r.call(e)
	case *ast.FunctionExpr:
		r.function(e)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
	case *ast.RelationalOpExpr:
		maybeText := e.Operator != "==" && e.Operator != "~=" && !isNumeric(e.Lhs) && !isNumeric(e.Rhs)
		if e.Lhs, e.Rhs = r.operand(e.Lhs), r.operand(e.Rhs); maybeText {
			e.Lhs = hook(line, hookCompare, e.Lhs)
		}
	case *ast.StringConcatOpExpr:
		call := hook(line, hookConcat)
		var rest ast.Expr = e
		for more := true; more && len(call.Args) < maxJoined; e, more = rest.(*ast.StringConcatOpExpr) {
			call.Args, rest = append(call.Args, r.operand(e.Lhs)), e.Rhs
		}
		call.Args = append(call.Args, r.operand(rest))
		return call
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = r.operand(e.Lhs), r.operand(e.Rhs)
		switch e.Operator {
		case "^":
			return hook(line, hookPower, e.Lhs, e.Rhs)
		case "%":
			return hook(line, hookModulo, e.Lhs, e.Rhs)
		}
	case *ast.UnaryLenOpExpr:
		return hook(line, hookLength, r.operand(e.Expr))
	case *ast.UnaryMinusOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expression(e.Expr)
	}
	return e
}

// isNumeric reports whether an expression plainly gives a number.
func isNumeric(e ast.Expr) bool {
	switch e.(type) {
	case *ast.NumberExpr, *ast.UnaryLenOpExpr:
		return true
	}
	return false
}

// globalPath returns the names in an expression such as a.b.c, if a is a global.
func (r *rewriter) globalPath(e ast.Expr) (path []string) {
	for len(path) < 8 {
		switch node := e.(type) {
		case *ast.IdentExpr:
			if _, local := r.local(node.Value); local {
				return nil
			}
			path = append(path, node.Value)
			slices.Reverse(path)
			return path
		case *ast.AttrGetExpr:
			key, ok := node.Key.(*ast.StringExpr)
			if !ok || len(key.Value) > MaxText {
				return nil
			}
			path, e = append(path, key.Value), node.Object
		default:
			return nil
		}
	}
	return nil
}

func (r *rewriter) constructor(e *ast.TableExpr) ast.Expr {
	for _, f := range e.Fields {
		switch key := f.Key.(type) {
		case nil:
		case *ast.StringExpr:
			r.expression(key)
			if fn, ok := f.Value.(*ast.FunctionExpr); ok && slices.Index(fn.ParList.Names, "self") == 0 {
				r.facts.Methods[key.Value] = true
			}
		default:
			// A far index makes the table reserve every slot before it.
			if f.Key = r.operand(key); !isIndexBelow(key, len(e.Fields)+64) {
				f.Key = hook(key.Line(), hookKey, f.Key)
			}
		}
		f.Value = r.expression(f.Value)
	}
	return hook(e.Line(), hookTable, e)
}

func isIndexBelow(e ast.Expr, limit int) bool {
	number, ok := e.(*ast.NumberExpr)
	if !ok {
		return false
	}
	n, err := strconv.Atoi(number.Value)
	return err == nil && n < limit
}

func (r *rewriter) call(e *ast.FuncCallExpr) {
	c := Call{Line: e.Line(), Method: e.Method, InFunction: len(r.inside) > 0}
	for i, arg := range e.Args {
		if s, ok := arg.(*ast.StringExpr); ok {
			if c.Literals == nil {
				c.Literals = map[int]string{}
			}
			c.Literals[i] = s.Value
		}
	}
	if e.Func != nil {
		c.Path = r.globalPath(e.Func)
		if len(c.Path) == 2 && c.Path[0] == "table" && len(e.Args) > 0 && slices.Contains([]string{"insert", "remove", "sort"}, c.Path[1]) {
			r.noteWrite(c.Line, e.Args[0], true)
		}
		e.Func = r.expression(e.Func)
	} else {
		if name, ok := e.Receiver.(*ast.IdentExpr); ok {
			if v, _ := r.local(name.Value); v.firstParam {
				r.inside[v.depth-1].Calls = append(r.inside[v.depth-1].Calls, c)
			}
		}
		c.Of, e.Receiver = r.globalPath(e.Receiver), r.expression(e.Receiver)
	}
	if c.Path != nil || c.Method != "" {
		r.facts.Calls = append(r.facts.Calls, c)
	}
	r.expressions(e.Args)
}

func (r *rewriter) function(e *ast.FunctionExpr) {
	body := &Body{}
	r.inside = append(r.inside, body)
	defer r.forget(len(r.declared))
	for i, name := range e.ParList.Names {
		r.declare(name)
		r.scopes[name][len(r.scopes[name])-1].firstParam = i == 0
	}
	r.statements(e.Stmts)
	r.inside = r.inside[:len(r.inside)-1]

	// An unused local is the one label that survives compiling.
	if len(body.Writes)+len(body.Calls) > 0 {
		label := fmt.Sprint("(body ", len(r.facts.bodies))
		r.facts.bodies[label] = body
		e.Stmts = slices.Insert(e.Stmts, 0, ast.Stmt(at(e.Line(), &ast.LocalAssignStmt{Names: []string{label}})))
	}
}
