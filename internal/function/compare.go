package function

import (
	"fmt"
	"slices"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

func init() {
	register("Operators",
		Function{Name: "=", Aliases: []string{"=="}, Usage: "a = b", Help: "Whether the two are equal; NULL if either is NULL.", Bind: comparison("=")},
		Function{Name: "<>", Aliases: []string{"!="}, Usage: "a <> b", Help: "Whether the two differ; NULL if either is NULL.", Bind: comparison("<>")},
		Function{Name: "<=>", Usage: "a <=> b", Help: "Whether the two are equal or both NULL.", Bind: comparison("IS NOT DISTINCT FROM")},
		Function{Name: "<", Usage: "a < b", Help: "Whether a is less than b.", Bind: comparison("<")},
		Function{Name: "<=", Usage: "a <= b", Help: "Whether a is at most b.", Bind: comparison("<=")},
		Function{Name: ">", Usage: "a > b", Help: "Whether a is greater than b.", Bind: comparison(">")},
		Function{Name: ">=", Usage: "a >= b", Help: "Whether a is at least b.", Bind: comparison(">=")},
		Function{Name: "between", Usage: "a BETWEEN low AND high", Help: "Whether a is at least low and at most high.", Bind: taking(between, primitive, primitive, primitive)},
		Function{Name: "in", Usage: "a IN (b, ...)", Help: "Whether a equals one of the list.", Bind: taking(among, anything, anything, anything.more())},
		Function{Name: "and", Usage: "a AND b", Help: "Whether both hold.", Bind: junction(plan.And)},
		Function{Name: "or", Usage: "a OR b", Help: "Whether either holds.", Bind: junction(plan.Or)},
		Function{Name: "not", Aliases: []string{"!"}, Usage: "NOT a", Help: "Whether a is false; NULL if it is NULL.", Bind: inSQL(types.Boolean, "NOT $1", condition)},
		Function{Name: "isnull", Usage: "a IS NULL", Help: "Whether a is NULL.", Bind: inSQL(types.Boolean, "$1 IS NULL", anything)},
		Function{Name: "isnotnull", Usage: "a IS NOT NULL", Help: "Whether a has a value.", Bind: inSQL(types.Boolean, "$1 IS NOT NULL", anything)},
		Function{Name: "istrue", Usage: "a IS TRUE", Help: "Whether a is true, and not NULL.", Bind: inSQL(types.Boolean, "$1 IS TRUE", condition)},
		Function{Name: "isnottrue", Usage: "a IS NOT TRUE", Help: "Whether a is false or NULL.", Bind: inSQL(types.Boolean, "$1 IS NOT TRUE", condition)},
		Function{Name: "isfalse", Usage: "a IS FALSE", Help: "Whether a is false, and not NULL.", Bind: inSQL(types.Boolean, "$1 IS FALSE", condition)},
		Function{Name: "isnotfalse", Usage: "a IS NOT FALSE", Help: "Whether a is true or NULL.", Bind: inSQL(types.Boolean, "$1 IS NOT FALSE", condition)},
	)
}

func junction(join func(...plan.Expr) plan.Expr) Binder {
	return taking(func(c *Call) (plan.Expr, error) { return join(c.Args...), nil }, condition, condition, condition.more())
}

func comparison(op string) Binder {
	return taking(func(c *Call) (plan.Expr, error) {
		a, b := c.Args[0], c.Args[1]
		args, _, err := Unify(types.Comparison, readAs(a, b), readAs(b, a))
		if err != nil {
			return nil, fmt.Errorf("%s cannot be compared with %s", a.Type(), b.Type())
		}
		return sql(types.Boolean, "$1 "+op+" $2", args...), nil
	}, anything, anything)
}

// readAs reads a constant in the type of what it is compared with, as Hive does.
// So id = '9007199254740993' loses no digit, and a float equals the 0.1 that was stored in it.
func readAs(e, other plan.Expr) plan.Expr {
	constant, ok := e.(*plan.Const)
	if !ok || allConstant(other) {
		return e
	}
	written, isText := constant.Value.(string)
	switch t := other.Type(); {
	case t.Kind == types.KindFloat && numberOrText(e.Type()):
		return Convert(e, t)
	case isText && t.Kind == types.KindChar:
		return Convert(e, types.Type{Kind: types.KindChar, Length: max(t.Length, len(written))})
	case isText && t.IsExact():
		if number := Convert(e, t).(*plan.Const); number.Value != nil && value.Cast(number.Value, t, types.String) == written {
			return number
		}
	}
	return e
}

func between(c *Call) (plan.Expr, error) {
	a := c.Args[0]
	args, _, err := Unify(types.Comparison, a, readAs(c.Args[1], a), readAs(c.Args[2], a))
	if err != nil {
		return nil, err
	}
	return plan.And(sql(types.Boolean, "$1 >= $2", args[0], args[1]), sql(types.Boolean, "$1 <= $2", args[0], args[2])), nil
}

func among(c *Call) (plan.Expr, error) {
	args := slices.Clone(c.Args)
	for i := range args[1:] {
		args[i+1] = readAs(args[i+1], args[0])
	}
	// Unlike =, IN compares a string with a number as two strings.
	converted, _, err := Unify(types.Common, args...)
	if err != nil {
		converted, _, err = Unify(types.Comparison, args...)
	}
	return sql(types.Boolean, "$1 IN ("+plan.Placeholders(1, len(c.Args)-1, ", ")+")", converted...), err
}
