// Package plan is the typed tree between the analyzer and the emitter. Every name in it is resolved,
// every expression has its Hive type, and every conversion is explicit.
package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/types"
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

// SQL is an expression that DuckDB computes. In Template, $1, $2... are the arguments, $T is the DuckDB form of T,
// and $$ is a dollar sign. An argument may be named many times and still has one value.
// Users' text belongs in an argument, never in the template.
type SQL struct {
	Template string
	Args     []Expr
	T        types.Type
	Volatile bool
}

// Go is an expression that a Go function computes, on many threads at once. Calls with the same Name and
// arguments must give the same value. A NULL argument gives NULL without a call, unless TakesNull is set.
type Go struct {
	Name      string
	Fn        func(args []any) (any, error)
	Args      []Expr
	T         types.Type
	TakesNull bool
	Volatile  bool
}

// Agg is a call of one of DuckDB's aggregate or window functions. The analyzer moves it into an Aggregate
// or an Over. Its result is not cast to T, so a SQL around it can still see a wider value.
type Agg struct {
	Name        string
	Args        []Expr
	T           types.Type
	Distinct    bool
	IgnoreNulls bool
	Filter      Expr // rows for which it is not true are left out
	Ordered     bool // the rows arrive in the order of the input
	OrderBy     Expr // set by the analyzer, to make that so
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
}

// Type returns the expression's Hive type.
func (e *Const) Type() types.Type { return e.T }

// Type returns the expression's Hive type.
func (e *Column) Type() types.Type { return e.T }

// Type returns the expression's Hive type.
func (e *SQL) Type() types.Type { return e.T }

// Type returns the expression's Hive type.
func (e *Go) Type() types.Type { return e.T }

// Type returns the expression's Hive type.
func (e *Agg) Type() types.Type { return e.T }

// Type returns the expression's Hive type.
func (e *Over) Type() types.Type { return e.Agg.T }

// Type returns the expression's Hive type.
func (e *Subquery) Type() types.Type {
	if e.Exists || e.In != nil {
		return types.Boolean
	}
	return e.Rel.Columns()[0].T
}

// NewSQL returns an expression that DuckDB computes.
func NewSQL(t types.Type, template string, args ...Expr) *SQL {
	return &SQL{Template: template, Args: args, T: t}
}

// Placeholders returns "$1", "$2"... for count arguments after the first skipped ones, joined by separator.
func Placeholders(skipped, count int, separator string) string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("$%d", skipped+i+1)
	}
	return strings.Join(names, separator)
}

// Call runs the function on the values of its arguments.
func (e *Go) Call(args []any) (any, error) {
	if !e.TakesNull && slices.Contains(args, nil) {
		return nil, nil
	}
	return e.Fn(args)
}

// Fold computes the call now if its arguments are constants. An error waits for a row that needs the value.
func (e *Go) Fold() Expr {
	args := make([]any, len(e.Args))
	for i, arg := range e.Args {
		constant, ok := arg.(*Const)
		if !ok {
			return e
		}
		args[i] = constant.Value
	}
	if !e.Volatile {
		if result, err := e.Call(args); err == nil {
			return &Const{Value: result, T: e.T}
		}
	}
	return e
}
