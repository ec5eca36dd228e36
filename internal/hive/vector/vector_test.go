package vector_test

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"pgregory.net/rapid"

	"github.com/gulisql/gulisql/internal/dev/seeded"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/hive/vector/vectortest"
)

func TestValuesComeBackAsTheyWent(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		typ := vectortest.Type(3).Draw(t, "type")
		values := rapid.SliceOfN(vectortest.Value(typ), 1, 20).Draw(t, "values")
		v, copied := vector.New(typ), vector.New(typ)
		v.Add(values[0])
		v.Reset()
		for row, x := range values {
			v.Add(x)
			copied.AddRow(v, row)
		}
		for row, x := range values {
			for _, got := range []any{v.Value(row), copied.Value(row), vector.Repeat(x, typ, 3).Value(2)} {
				if value.Text(got, typ) != value.Text(x, typ) {
					t.Fatalf("%s came back as %s", value.Text(x, typ), value.Text(got, typ))
				}
			}
		}
	})
}

func TestTextsOutliveAGrowingArena(t *testing.T) {
	v := vector.New(types.String)
	for i := range 5000 {
		v.AddBytes(fmt.Append(v.Buffer(), "row ", i))
	}
	for i, text := range v.Texts {
		if text != fmt.Sprint("row ", i) {
			t.Fatalf("row %d is %q", i, text)
		}
	}
}

func TestCursorGivesItsRowsBeforeItsFailure(t *testing.T) {
	const rows = vector.BatchRows + 5
	for _, end := range []error{io.EOF, io.ErrUnexpectedEOF} {
		var given, sum int64
		closed := false
		cursor := vector.Pull([]types.Column{{Type: types.Bigint}}, nil, func(row []any) error {
			if given++; given > rows {
				return end
			}
			row[0] = given
			return nil
		}, func() error { closed = true; return nil })
		err := vector.EachRow(cursor, func(row []any) error { sum += row[0].(int64); return nil })
		if sum != rows*(rows+1)/2 || !closed || (err == nil) != errors.Is(end, io.EOF) {
			t.Errorf("ending with %v: sum %d, closed %v, error %v", end, sum, closed, err)
		}
	}
}
