package function

import (
	"fmt"
	"math"

	"github.com/shopspring/decimal"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

func init() {
	register("Operators",
		Function{Name: "+", Usage: "a + b", Help: "Adds numbers, or an interval to a date or timestamp.", Bind: arithmetic("+")},
		Function{Name: "-", Usage: "a - b", Help: "Subtracts numbers, intervals, dates or timestamps.", Bind: arithmetic("-")},
		Function{Name: "*", Usage: "a * b", Help: "Multiplies. Integers wrap around as in Java.", Bind: arithmetic("*")},
		Function{Name: "/", Usage: "a / b", Help: "Divides, giving a double unless a decimal takes part; NULL if b is 0.", Bind: arithmetic("/")},
		Function{Name: "%", Aliases: []string{"mod"}, Usage: "a % b", Help: "The remainder, with the sign of a; NULL if b is 0.", Bind: arithmetic("%")},
		Function{Name: "div", Usage: "a DIV b", Help: "Divides integers and drops the fraction.", Bind: taking(integerDivision, wholeNumber, wholeNumber)},
		Function{Name: "negative", Usage: "-a", Help: "The number or interval with its sign turned.", Bind: taking(negative, signed)},
		Function{Name: "positive", Usage: "+a", Help: "The number or interval itself.", Bind: taking(positive, signed)},
		Function{Name: "&", Usage: "a & b", Help: "The bits that are set in both integers.", Bind: taking(bitwise("$1 & $2"), bits, bits)},
		Function{Name: "|", Usage: "a | b", Help: "The bits that are set in either integer.", Bind: taking(bitwise("$1 | $2"), bits, bits)},
		Function{Name: "^", Usage: "a ^ b", Help: "The bits that are set in just one of two integers.", Bind: taking(bitwise("xor($1, $2)"), bits, bits)},
		Function{Name: "~", Usage: "~a", Help: "The integer with every bit turned.", Bind: taking(bitwise("~$1"), bits)},
	)
}

var (
	signed      = param{wanted: "a number", allows: func(t types.Type) bool { return numberOrText(t) || t.IsInterval() }}
	bits        = param{wanted: "an integer", allows: types.Type.IsInteger}
	wholeNumber = param{wanted: "an integer", allows: types.Type.IsInteger, as: &types.Bigint}
)

// asNumber reads text and NULL as a double, as Hive's arithmetic does.
func asNumber(e plan.Expr) plan.Expr {
	if e.Type().IsText() || e.Type().Kind == types.KindVoid {
		return Convert(e, types.Double)
	}
	return e
}

func arithmetic(op string) Binder {
	return taking(func(c *Call) (plan.Expr, error) {
		if e := timeArithmetic(op, c.Args[0], c.Args[1]); e != nil {
			return e, nil
		}
		a, b := asNumber(c.Args[0]), asNumber(c.Args[1])
		if !a.Type().IsNumeric() || !b.Type().IsNumeric() {
			return nil, fmt.Errorf("%s %s %s has no meaning", c.Args[0].Type(), op, c.Args[1].Type())
		}
		t, _ := types.Common(a.Type(), b.Type())
		switch {
		case t.Kind == types.KindDecimal:
			return decimalArithmetic(op, a, b), nil
		case op == "/":
			return floatArithmetic(op, a, b, types.Double), nil
		case t.IsFloating():
			return floatArithmetic(op, a, b, t), nil
		}
		return integerArithmetic(op, a, b, t), nil
	}, anything, anything)
}

func integerArithmetic(op string, a, b plan.Expr, t types.Type) plan.Expr {
	a, b = Convert(a, t), Convert(b, t)
	switch {
	case allConstant(a, b):
		return native(op, t, func(args []any) (any, error) {
			x, y := args[0].(int64), args[1].(int64)
			if op != "%" {
				return value.Wrap(ring(op, x, y), t), nil
			} else if y == 0 {
				return nil, nil
			}
			return x % y, nil
		}, a, b)
	case op == "%":
		// The lowest integer % -1 would overflow.
		return sql(t, "$1 % CASE WHEN $2 = -1 THEN CAST(1 AS $T) ELSE $2 END", a, b)
	case t.Kind == types.KindBigint:
		return sql(t, wrapTemplate("CAST($1 AS HUGEINT) "+op+" $2", t, true), a, b)
	}
	return sql(t, wrapTemplate("CAST($1 AS BIGINT) "+op+" $2", t, false), a, b)
}

func ring[N int64 | float64](op string, x, y N) N {
	switch op {
	case "+":
		return x + y
	case "-":
		return x - y
	}
	return x * y
}

func floatArithmetic(op string, a, b plan.Expr, t types.Type) plan.Expr {
	a, b = Convert(a, t), Convert(b, t)
	if t.Kind == types.KindDouble && allConstant(a, b) {
		return native(op, t, func(args []any) (any, error) {
			x, y := args[0].(float64), args[1].(float64)
			switch op {
			case "/":
				return value.OrNull(x/y, y != 0), nil
			case "%":
				return value.OrNull(math.Mod(x, y), y != 0), nil
			}
			return ring(op, x, y), nil
		}, a, b)
	}
	if op == "/" || op == "%" {
		return sql(t, "$1 "+op+" CASE WHEN $2 <> 0 THEN $2 END", a, b)
	}
	return sql(t, "$1 "+op+" $2", a, b)
}

// decimalOperand is the type that an operand counts as. An integer literal has only the digits that it shows.
func decimalOperand(e plan.Expr) types.Type {
	if constant, ok := e.(*plan.Const); ok && e.Type().IsInteger() && constant.Value != nil {
		return types.Decimal(decimal.New(constant.Value.(int64), 0).NumDigits(), 0)
	}
	return e.Type().AsDecimal()
}

func decimalArithmetic(op string, a, b plan.Expr) plan.Expr {
	x, y := decimalOperand(a), decimalOperand(b)
	a, b = Convert(a, x), Convert(b, y)
	wholeX, wholeY := x.Precision-x.Scale, y.Precision-y.Scale
	scale := max(x.Scale, y.Scale)
	whole, template := max(wholeX, wholeY)+1, "CAST($1 AS $T) "+op+" CAST($2 AS $T)"
	switch op {
	case "*":
		whole, scale = wholeX+wholeY+1, x.Scale+y.Scale
		template = fmt.Sprintf("CAST($1 AS DECIMAL(%d,%d)) * $2", whole+scale, x.Scale)
	case "/":
		whole, scale, template = wholeX+y.Scale, max(6, x.Scale+y.Precision+1), ""
	case "%":
		whole, template = min(wholeX, wholeY), ""
	}
	t := types.FitDecimal(max(1, whole+scale), scale)
	if template != "" && whole+scale <= types.MaxPrecision && !allConstant(a, b) {
		return sql(t, template, a, b) // nothing can overflow or round
	}
	return decimalInGo(op, a, b, t)
}

// decimalInGo rounds the exact result to type t.
func decimalInGo(op string, a, b plan.Expr, t types.Type) plan.Expr {
	return native("decimal"+op, t, func(args []any) (any, error) {
		x, y := args[0].(decimal.Decimal), args[1].(decimal.Decimal)
		switch {
		case op == "+":
			x = x.Add(y)
		case op == "-":
			x = x.Sub(y)
		case op == "*":
			x = x.Mul(y)
		case y.IsZero():
			return nil, nil
		case op == "/":
			x = x.DivRound(y, int32(t.Scale))
		default:
			x = x.Mod(y)
		}
		return value.FitDecimal(x, t), nil
	}, a, b)
}

func integerDivision(c *Call) (plan.Expr, error) {
	return sql(types.Bigint, wrapTemplate("CAST($1 AS HUGEINT) // $2", types.Bigint, true), c.Args...), nil
}

func positive(c *Call) (plan.Expr, error) { return asNumber(c.Args[0]), nil }

func negative(c *Call) (plan.Expr, error) {
	a := asNumber(c.Args[0])
	switch t := a.Type(); {
	case t.IsInteger():
		return integerArithmetic("-", literal(int64(0), t), a, t), nil
	case !allConstant(a):
		return sql(t, "- $1", a), nil
	}
	return native("negative", a.Type(), func(args []any) (any, error) {
		switch v := args[0].(type) {
		case float32:
			return -v, nil
		case float64:
			return -v, nil
		case decimal.Decimal:
			return v.Neg(), nil
		case value.Span:
			return v.Negate(), nil
		}
		return -args[0].(int64), nil
	}, a), nil
}

func bitwise(template string) Binder {
	return func(c *Call) (plan.Expr, error) {
		args, t, err := Unify(types.Common, c.Args...)
		return sql(t, template, args...), err
	}
}
