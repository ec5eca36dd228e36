package export

import (
	"errors"
	"fmt"

	"github.com/gulisql/gulisql/internal/app/output"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format/text"
)

var hiveText = text.DefaultText()

func textLines(columns []types.Column) (output.Lines, error) {
	batch := vector.NewBatch(columns)
	return output.Lines{Append: func(out []byte, row []any) []byte {
		batch.Reset()
		batch.Add(row)
		return hiveText.AppendRow(out, batch.Columns, 0)
	}}, hiveText.Check(columns)
}

func checkText(line []byte, row []any, columns []types.Column) error {
	for i, v := range row {
		if err := checkValue(v, columns[i].Type, 1); err != nil {
			return fmt.Errorf("in column %s %w", columns[i].Name, err)
		}
	}
	return checkOneLine(line, row, columns)
}

// checkValue refuses a value that Hive's text would give back as another. The delimiters 1 to depth can end it.
func checkValue(v any, t types.Type, depth byte) (err error) {
	switch v := v.(type) {
	case string:
		if v == hiveText.Null {
			return errors.New(`a value is the string \N, the mark for NULL`)
		}
		for i := range len(v) {
			if 1 <= v[i] && v[i] <= depth {
				return fmt.Errorf(`a value holds the delimiter \%03o`, v[i])
			}
		}
	case value.Map:
		for i := 0; i < len(v) && err == nil; i++ {
			if err = checkValue(v[i].Key, t.Key(), depth+2); err == nil {
				err = checkValue(v[i].Value, t.Element(), depth+2)
			}
		}
	case []any:
		if t.Kind == types.KindUnion {
			tag := v[0].(int64)
			return checkValue(v[tag+1], t.Members[tag], depth+1)
		}
		for i := 0; i < len(v) && err == nil; i++ {
			err = checkValue(v[i], t.Members[min(i, len(t.Members)-1)], depth+1) // An array has one type for all.
		}
		if len(v) == 1 && err == nil { // No delimiter tells it from its member.
			if field := string(hiveText.AppendField(nil, vector.Repeat(v, t, 1), 0, 1)); field == hiveText.Null {
				return errors.New("an array or struct holds nothing but one NULL")
			} else if field == "" && t.Kind == types.KindArray {
				return errors.New("an array holds nothing but one empty value")
			}
		}
	}
	return err
}
