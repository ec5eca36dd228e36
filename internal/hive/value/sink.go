package value

import "github.com/gulisql/gulisql/internal/hive/types"

// Sink takes the results of statements. Each result is one Begin, its rows, and one End.
// A statement that fails in the middle of its result makes no call of End.
type Sink interface {
	Begin(columns []types.Column) error
	// Row may keep the values, but not the slice.
	Row(row []any) error
	End() error
}

// SendText gives a sink a whole result of string columns.
func SendText(sink Sink, names []string, rows [][]string) error {
	columns := make([]types.Column, len(names))
	for i, name := range names {
		columns[i] = types.Column{Name: name, Type: types.String}
	}
	if err := sink.Begin(columns); err != nil {
		return err
	}
	for _, texts := range rows {
		row := make([]any, len(columns))
		for i, text := range texts {
			row[i] = text
		}
		if err := sink.Row(row); err != nil {
			return err
		}
	}
	return sink.End()
}

// SendLines gives a sink a whole result of one string column. Without a name it is plain text, and gets no header.
func SendLines(sink Sink, name string, lines ...string) error {
	rows := make([][]string, len(lines))
	for i := range lines {
		rows[i] = lines[i : i+1]
	}
	return SendText(sink, []string{name}, rows)
}

// Discard is a Sink that keeps nothing.
type Discard struct{}

// Begin does nothing.
func (Discard) Begin([]types.Column) error { return nil }

// Row does nothing.
func (Discard) Row([]any) error { return nil }

// End does nothing.
func (Discard) End() error { return nil }
