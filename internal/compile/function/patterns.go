package function

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/javatime"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

const usualPattern = "yyyy-MM-dd HH:mm:ss"

// Since Hive 3.1 these all work in UTC, whatever the machine's time zone.
func timePatternFunctions() []Function {
	zoned := param{wanted: "a timestamp", allows: func(t types.Type) bool { return types.Castable(t, types.Timestamp) }, as: &types.Timestamp}
	return area(datesArea,
		Function{Name: "date_format", Usage: "date_format(t, pattern)", Help: "The time written in a pattern of Java's, such as 'yyyy-MM-dd'.", Bind: taking(dateFormat, timestamp, text)},
		Function{Name: "from_unixtime", Usage: "from_unixtime(seconds[, pattern])", Help: "The time in UTC that many seconds after 1970 began, as a string.",
			Bind: taking(fromUnixTime, wholeNumber, text.or(usualPattern))},
		Function{Name: "unix_timestamp", Usage: "unix_timestamp([t[, pattern]])", Help: "The seconds from the start of 1970 to a time in UTC, or to now.", Bind: unixTimestamp},
		Function{Name: "to_unix_timestamp", Usage: "to_unix_timestamp(t[, pattern])", Help: "The seconds from the start of 1970 to a time in UTC.", Bind: toUnixTimestamp},
		Function{Name: "from_utc_timestamp", Usage: "from_utc_timestamp(t, zone)", Help: "What the clocks of the zone show when it is t in UTC.", Bind: taking(changeZone(javatime.FromUTC), zoned, text)},
		Function{Name: "to_utc_timestamp", Usage: "to_utc_timestamp(t, zone)", Help: "The time in UTC when the clocks of the zone show t.", Bind: taking(changeZone(javatime.ToUTC), zoned, text)},
	)
}

// remembering makes compile cheap for the patterns that a column repeats. It keeps a bounded number of them.
func remembering[T any](compile func(string) (T, error)) func(string) (T, error) {
	const mostKept = 1000
	var known sync.Map
	var count atomic.Int64
	return func(pattern string) (T, error) {
		if compiled, ok := known.Load(pattern); ok {
			return compiled.(T), nil
		}
		compiled, err := compile(pattern)
		if err == nil && count.Add(1) <= mostKept {
			known.Store(pattern, compiled)
		}
		return compiled, err
	}
}

func dateFormat(c *Call) (plan.Expr, error) {
	compile := remembering(javatime.Compile)
	return native(c.Name, types.String, func(args []any) (any, error) {
		pattern, err := compile(args[1].(string))
		return value.OrNull(pattern.Format(args[0].(time.Time)), err == nil), nil
	}, c.Args...), nil
}

func withPattern(c *Call, t types.Type, use func(v any, pattern javatime.Pattern) any) plan.Expr {
	compile := remembering(javatime.Compile)
	return native(c.Name, t, func(args []any) (any, error) {
		pattern, err := compile(args[1].(string))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		return use(args[0], pattern), nil
	}, c.Args...)
}

func fromUnixTime(c *Call) (plan.Expr, error) {
	return withPattern(c, types.String, func(v any, pattern javatime.Pattern) any {
		return pattern.Format(time.UnixMilli(v.(int64) * 1000).UTC())
	}), nil
}

func unixTimestamp(c *Call) (plan.Expr, error) {
	if len(c.Args) == 0 {
		return literal(c.Env.Now.Unix(), types.Bigint), nil
	}
	return toUnixTimestamp(c)
}

var toUnixTimestamp = taking(func(c *Call) (plan.Expr, error) {
	if !c.Args[0].Type().IsText() {
		return Convert(Convert(c.Args[0], types.Timestamp), types.Bigint), nil
	}
	return withPattern(c, types.Bigint, func(v any, pattern javatime.Pattern) any {
		t, ok := pattern.Parse(v.(string), c.Env.Now)
		return value.OrNull(t.UnixMilli()/1000, ok)
	}), nil
}, param{wanted: date.wanted, allows: timeOrText}, text.or(usualPattern))

func changeZone(move func(t time.Time, zone *time.Location) time.Time) Binder {
	return func(c *Call) (plan.Expr, error) {
		find := remembering(func(name string) (*time.Location, error) { return javatime.Zone(name), nil })
		return native(c.Name, types.Timestamp, func(args []any) (any, error) {
			zone, err := find(args[1].(string))
			return move(args[0].(time.Time), zone), err
		}, c.Args...), nil
	}
}
