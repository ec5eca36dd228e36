package emit

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
)

// Call is a Go expression of a program. Its constant arguments stay in Go, and DuckDB passes the others.
type Call struct {
	*plan.Go
	// Function is the name by which the SQL calls it. Calls of one name have the same Params and result type.
	Function string
	Params   []types.Type
}

func (s *step) goCall(e *plan.Go) code {
	passed := slices.DeleteFunc(slices.Clone(e.Args), plan.Is[*plan.Const])
	c := s.expand(s.invoke(e, places(0, len(passed), ", ")), e.T, passed)
	c.volatile = c.volatile || e.Volatile
	return c
}

// invoke adds a call to the program, and returns its SQL. Calls of one function share an index,
// so that DuckDB computes equal ones once.
func (m *emitter) invoke(e *plan.Go, passed string) string {
	call := Call{Go: e}
	var constants []string
	for i, arg := range e.Args {
		if constant, ok := arg.(*plan.Const); ok {
			constants = append(constants, fmt.Sprint(i, literal(constant.Value, constant.T), constant.T))
		} else {
			call.Params = append(call.Params, arg.Type())
		}
	}
	signature := sha256.Sum256(fmt.Append(nil, call.Params, e.T, e.Volatile))
	call.Function = fmt.Sprintf("go_%s_%x", plainWord(e.Name), signature[:6])
	key := fmt.Sprintf("%q %s %q", e.Name, call.Function, constants)
	index, known := m.calls[key]
	if !known || e.Volatile || e.Own {
		index, m.program.Calls = len(m.program.Calls), append(m.program.Calls, call)
		m.calls[key] = index
	}
	return strings.TrimSuffix(fmt.Sprintf("%s(%d, %d, %s", call.Function, m.program.ID, index, passed), ", ") + ")"
}
