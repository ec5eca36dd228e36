package function

import (
	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
)

func init() {
	fact := func(get func(*Env) string) Binder {
		return taking(func(c *Call) (plan.Expr, error) { return literal(get(c.Env), types.String), nil })
	}
	register("The session",
		Function{Name: "current_database", Usage: "current_database()", Help: "The name of the current database.", Bind: fact(func(env *Env) string { return env.Database })},
		Function{Name: "current_user", Aliases: []string{"logged_in_user"}, Usage: "current_user()", Help: "Your name on this machine.", Bind: fact(func(env *Env) string { return env.User })},
		Function{Name: "version", Usage: "version()", Help: "The version of Hive whose answers gulisql gives.", Bind: fact(func(*Env) string { return "3.1.3 gulisql" })},
		Function{Name: "uuid", Usage: "uuid()", Help: "A new random UUID for each row.", Bind: taking(func(*Call) (plan.Expr, error) {
			return &plan.SQL{Template: "CAST(uuid() AS VARCHAR)", T: types.String, Volatile: true}, nil
		})},
	)
	for _, t := range []types.Type{
		types.Boolean, types.Tinyint, types.Smallint, types.Int, types.Bigint, types.Float, types.Double, types.String, types.Binary, types.Date, types.Timestamp, types.YearMonth, types.DayTime,
	} {
		name := t.String()
		register("Conversions", Function{Name: name, Usage: name + "(x)", Help: "The same as CAST(x AS " + name + ").",
			Bind: taking(func(c *Call) (plan.Expr, error) { return Cast(c.Args[0], t) }, primitive)})
	}
}

// Lacking says why a function of Hive's is not here, and what to do instead. It is "" for any other name.
func Lacking(name string) string {
	switch name {
	case "reflect", "reflect2", "java_method":
		return "it calls Java; use a built-in function or a macro"
	case "sentences", "ngrams", "context_ngrams":
		return "use split, explode and GROUP BY"
	case "in_file":
		return "load the file into a table, and use IN (SELECT ...)"
	case "compute_stats", "bloom_filter", "in_bloom_filter", "ewah_bitmap", "ewah_bitmap_and", "ewah_bitmap_or", "ewah_bitmap_empty",
		"get_splits", "sq_count_check", "cardinality_violation", "enforce_constraint", "datetime_legacy_hybrid_calendar":
		return "it serves Hive's own workings; leave it out"
	}
	return ""
}
