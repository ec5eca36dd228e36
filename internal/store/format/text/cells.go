package text

import (
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
)

// Cells is Hive's ColumnarSerDe: the fields of a delimited row, each by itself.
type Cells struct{ lazy *lazy }

// NewCells checks the layout's properties.
func NewCells(layout format.Layout) (Cells, error) {
	l, err := configureLazy(propertiesOf(layout), layout.Columns)
	return Cells{l}, err
}

// CellDecoder makes the parser of a column. The vector keeps parts of the cell.
func (c Cells) CellDecoder(column int) func(out *vector.Vector, cell string) {
	parse := c.lazy.parser(c.lazy.columns[column].Type, 1)
	return func(out *vector.Vector, cell string) { c.lazy.read(parse, out, cell) }
}

// AppendCell appends a value.
func (c Cells) AppendCell(out []byte, v *vector.Vector, row int) []byte {
	return c.lazy.AppendField(out, v, row, 1)
}
