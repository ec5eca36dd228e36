// Package plan is the typed tree between the analyzer and the emitter. Every name in it is resolved,
// every expression has its Hive type, and every conversion is explicit. It holds no text of DuckDB's.
package plan

import (
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// Expr is a typed expression.
type Expr interface{ Type() types.Type }

// Const is a value, in the Go form that package value describes.
type Const struct {
	Value any
	T     types.Type
}

// Column is one column of one relation. Its identity is its address; the name is only for people.
type Column struct {
	Name string
	T    types.Type
}

// Call is an operator of the engine's on its arguments.
type Call struct {
	Op      Op
	Args    []Expr
	T       types.Type
	Rules   value.Rules // of a Cast
	Written *Written
}

// Go is an expression that a Go function computes. Calls with the same Name, type and arguments must give
// the same value, unless they are Volatile or Own.
type Go struct {
	Name     string
	Kernel   vector.Kernel
	Args     []Expr
	T        types.Type
	Volatile bool
	// SeesBytes gives the kernel its strings as they are. Else a byte that is not UTF-8 is U+FFFD, as in Hive's functions.
	SeesBytes bool
	// OnlyMends says that it gives its one argument back, unless that has such a byte.
	OnlyMends bool
	// Own marks a kernel that holds facts of its own, such as a table's files. No other call can stand in for it.
	Own bool
	// Element, if set, computes one element of the resulting array or map without the others. The index or key
	// follows the Args.
	Element vector.Kernel
	// Done, if set, is called after the last row of the query, and may still fail it.
	Done    func() error
	Written *Written
}

// Agg is a call of an aggregate or of a function of a window. The analyzer moves it into an Aggregate or an Over.
type Agg struct {
	Op          Op
	Args        []Expr
	T           types.Type
	Distinct    bool
	IgnoreNulls bool
	Filter      Expr      // rows for which it is not true are left out
	Ordered     bool      // the rows arrive in the order of the input
	OrderBy     []SortKey // makes that so; its last key is the row's number
	// Finish, if set, computes the result from the value of type T. That is its first argument, before its own
	// Args, which are constants.
	Finish  *Go
	Written *Written
}

// Over is an Agg computed over a window.
type Over struct {
	Agg       *Agg
	Partition []Expr
	Order     []SortKey
	Frame     *Frame
}

// Frame is the rows of a window around the current one. An edge counts from the current row,
// backwards if negative, and is unbounded if nil.
type Frame struct {
	Range      bool
	Start, End *int64
}

// Subquery is a relation used in an expression: a test of whether it has rows, a test of whether In is among them,
// or else its only value.
type Subquery struct {
	Rel    Rel
	Exists bool
	In     Expr
	// Any, if set, is the comparison that In must meet with one of the rows, in place of Equals.
	Any Op
}

// Type returns the expression's Hive type.
func (e *Const) Type() types.Type { return e.T }

// Type returns the expression's Hive type.
func (e *Column) Type() types.Type { return e.T }

// Type returns the expression's Hive type.
func (e *Call) Type() types.Type { return e.T }

// Type returns the expression's Hive type.
func (e *Go) Type() types.Type { return e.T }

// Type returns the expression's Hive type.
func (e *Agg) Type() types.Type {
	if e.Finish != nil {
		return e.Finish.T
	}
	return e.T
}

// Type returns the expression's Hive type.
func (e *Over) Type() types.Type { return e.Agg.Type() }

// Type returns the expression's Hive type.
func (e *Subquery) Type() types.Type {
	if e.Exists || e.In != nil {
		return types.Boolean
	}
	return e.Rel.Columns()[0].T
}

// Membership is the words of SQL between In and the relation.
func (e *Subquery) Membership() string {
	if e.Any == "" {
		return "IN"
	}
	return string(e.Any) + " ANY"
}

// NewCall returns a call of an operator.
func NewCall(op Op, t types.Type, args ...Expr) *Call { return &Call{Op: op, Args: args, T: t} }

// Test returns a call of an operator that gives a boolean.
func Test(op Op, args ...Expr) *Call { return NewCall(op, types.Boolean, args...) }

// Operands returns the arguments of e if it is a call of op, and else nil.
func Operands(e Expr, op Op) []Expr {
	if call, ok := e.(*Call); ok && call.Op == op {
		return call.Args
	}
	return nil
}

// Bigint returns a constant of that type.
func Bigint(n int64) *Const { return &Const{Value: n, T: types.Bigint} }

// Fold computes the call now if its arguments are constants. An error waits for a row that needs the value.
func (e *Go) Fold() Expr {
	if e.Volatile || !AllConstant(e.Args...) {
		return e
	}
	args, out := make([]*vector.Vector, len(e.Args)), vector.New(e.T)
	for i, arg := range e.Args {
		args[i] = vector.New(arg.Type())
		args[i].Add(arg.(*Const).Value)
	}
	// A large value is left to the engine, which has a memory limit.
	if (vector.Budget{Most: vector.BatchBytes}).Run(e.Kernel, 1, args, out) != nil {
		return e
	}
	return &Const{Value: out.Value(0), T: e.T}
}

// AllConstant reports whether every expression is a Const.
func AllConstant(exprs ...Expr) bool {
	for _, e := range exprs {
		if !Is[*Const](e) {
			return false
		}
	}
	return true
}
