package format

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// Dense holds a column of many rows for a columnar format. Unlike a vector it has cells only for the rows that are
// not NULL, and so have its Members.
type Dense struct {
	T     types.Type
	Nulls []bool

	Bools    []bool
	Ints     []int64
	Floats   []float64
	Decimals []vector.Int128
	Spans    []value.Span
	Bytes    []byte  // the strings, one after another
	Lengths  []int32 // of strings, arrays and maps
	Members  []*Dense

	present, elements []int // kept for their memory
}

// NewDense returns an empty column.
func NewDense(t types.Type) *Dense {
	d := &Dense{T: t}
	for _, member := range vector.New(t).Members {
		d.Members = append(d.Members, NewDense(member.T))
	}
	return d
}

// RowType is the struct that has a field for each column.
func RowType(columns []types.Column) types.Type {
	row := types.Struct(nil, nil)
	for _, column := range columns {
		row.Names, row.Members = append(row.Names, column.Name), append(row.Members, column.Type)
	}
	return row
}

// ColumnsOf is the way back.
func ColumnsOf(row types.Type) []types.Column {
	columns := make([]types.Column, len(row.Members))
	for i, t := range row.Members {
		columns[i] = types.Column{Name: row.Names[i], Type: t}
	}
	return columns
}

// CheckNoInstants is for the formats in which Hive writes none.
func CheckNoInstants(columns []types.Column) error {
	for _, column := range columns {
		if column.Type.Contains(types.KindInstant) {
			return fmt.Errorf("column %s is %s, which Hive stores only in text, SequenceFile and RCFile; "+
				"cast it to timestamp or string", column.Name, column.Type)
		}
	}
	return nil
}

// CheckStorable refuses the types that no binary format has.
func CheckStorable(columns []types.Column) error {
	for _, column := range columns {
		if t := column.Type; t.Contains(types.KindYearMonth) || t.Contains(types.KindDayTime) {
			return fmt.Errorf("column %s is %s, and only text can store an interval; cast it to string", column.Name, t)
		} else if t.RepeatsName() {
			return fmt.Errorf("column %s is %s, and only text can store a struct with one name twice; rename a field", column.Name, t)
		}
	}
	return nil
}

// unchosen stands among the rows of a union's member where that is not the one in use.
const unchosen = -1

func (d *Dense) add(v *vector.Vector, rows []int) {
	present, start := rows, len(d.Nulls)
	if d.Nulls = append(d.Nulls, make([]bool, len(rows))...); vector.HasNull(v.Nulls) || slices.Contains(rows, unchosen) {
		present = d.present[:0]
		for i, row := range rows {
			if d.Nulls[start+i] = row == unchosen || v.Nulls[row]; !d.Nulls[start+i] {
				present = append(present, row)
			}
		}
		d.present = present
	}
	switch v.Form() {
	case vector.BoolForm:
		d.Bools = appendPicked(d.Bools, v.Bools, present)
	case vector.IntForm:
		d.Ints = appendPicked(d.Ints, v.Ints, present)
	case vector.FloatForm:
		d.Floats = appendPicked(d.Floats, v.Floats, present)
	case vector.DecimalForm:
		d.Decimals = appendPicked(d.Decimals, v.Decimals, present)
	case vector.SpanForm:
		d.Spans = appendPicked(d.Spans, v.Spans, present)
	case vector.TextForm:
		size := 0
		for _, row := range present {
			size += len(v.Texts[row])
		}
		bytes, lengths := WithRoom(d.Bytes, size), WithRoom(d.Lengths, len(present))
		for _, row := range present {
			bytes, lengths = append(bytes, v.Texts[row]...), append(lengths, int32(len(v.Texts[row])))
		}
		d.Bytes, d.Lengths = bytes, lengths
	default:
		d.addMembers(v, present)
	}
}

func (d *Dense) addMembers(v *vector.Vector, rows []int) {
	if v.Form() == vector.RangeForm {
		elements := d.elements[:0]
		for _, row := range rows {
			d.Lengths = append(d.Lengths, int32(v.Ranges[row].End-v.Ranges[row].Start))
			for element := v.Ranges[row].Start; element < v.Ranges[row].End; element++ {
				elements = append(elements, element)
			}
		}
		rows, d.elements = elements, elements
	}
	for i, member := range d.Members {
		own := rows
		if d.T.Kind == types.KindUnion && i > 0 {
			own = slices.Clone(rows)
			for k, row := range rows {
				if v.Members[0].Ints[row] != int64(i-1) {
					own[k] = unchosen
				}
			}
		}
		member.add(v.Members[i], own)
	}
}

// WithRoom doubles a slice that is full. append would grow it by a quarter, and so copy it far more often.
func WithRoom[C any](cells []C, count int) []C {
	if len(cells)+count <= cap(cells) {
		return cells
	}
	return append(make([]C, 0, 2*len(cells)+count), cells...)
}

func appendPicked[C any](to, from []C, rows []int) []C {
	return vector.AppendPicked(WithRoom(to, len(rows)), from, rows)
}

// Size is about the memory that it takes.
func (d *Dense) Size() int {
	size := len(d.Nulls) + len(d.Bools) + len(d.Bytes) + 4*len(d.Lengths) + 8*(len(d.Ints)+len(d.Floats)) + 16*(len(d.Decimals)+len(d.Spans))
	for _, member := range d.Members {
		size += member.Size()
	}
	return size
}

// Reset empties it and keeps its memory.
func (d *Dense) Reset() {
	d.Nulls, d.Bools, d.Ints, d.Floats, d.Decimals = d.Nulls[:0], d.Bools[:0], d.Ints[:0], d.Floats[:0], d.Decimals[:0]
	d.Spans, d.Bytes, d.Lengths = d.Spans[:0], d.Bytes[:0], d.Lengths[:0]
	for _, member := range d.Members {
		member.Reset()
	}
}

// Bounds returns the least and the greatest cell of a primitive column, or nil where statistics should have none.
func (d *Dense) Bounds() (least, greatest any) {
	switch {
	case len(d.Ints) > 0:
		return slices.Min(d.Ints), slices.Max(d.Ints)
	case len(d.Floats) > 0 && !slices.ContainsFunc(d.Floats, math.IsNaN):
		return slices.Min(d.Floats), slices.Max(d.Floats)
	case len(d.Decimals) > 0:
		return slices.MinFunc(d.Decimals, compareDecimals), slices.MaxFunc(d.Decimals, compareDecimals)
	case len(d.Spans) > 0:
		return slices.MinFunc(d.Spans, compareSpans), slices.MaxFunc(d.Spans, compareSpans)
	case len(d.Lengths) > 0 && d.T.IsText():
		return textBounds(vector.View(d.Bytes), d.Lengths)
	}
	return nil, nil
}

func textBounds(rest string, lengths []int32) (least, greatest any) {
	const longest = 1024
	low, high := rest[:lengths[0]], ""
	for _, length := range lengths {
		text := rest[:length]
		// The first byte settles most.
		if rest = rest[length:]; text == "" || low != "" && text[0] <= low[0] && text < low {
			low = text
		}
		if high == "" || text != "" && text[0] >= high[0] && text > high {
			high = text
		}
	}
	if max(len(low), len(high)) > longest {
		return nil, nil
	}
	return strings.Clone(low), strings.Clone(high)
}

func compareDecimals(a, b vector.Int128) int {
	if a.High != b.High {
		return cmp.Compare(a.High, b.High)
	}
	return cmp.Compare(a.Low, b.Low)
}

func compareSpans(a, b value.Span) int {
	return cmp.Or(cmp.Compare(a.Seconds, b.Seconds), cmp.Compare(a.Nanos, b.Nanos))
}

// CompareCells orders two cells of the kind that Bounds returns.
func CompareCells(a, b any) int {
	switch a := a.(type) {
	case int64:
		return cmp.Compare(a, b.(int64))
	case float64:
		return cmp.Compare(a, b.(float64))
	case vector.Int128:
		return compareDecimals(a, b.(vector.Int128))
	case value.Span:
		return compareSpans(a, b.(value.Span))
	}
	return strings.Compare(a.(string), b.(string))
}

// DenseRows is the half of an Encoder that holds rows for a columnar format.
type DenseRows struct {
	T                   types.Type
	MostBytes, MostRows int
	// Spare has the memory of pieces that are done. The encoders of one statement share it.
	Spare chan *Dense

	rows *Dense
}

// NewDenseRows returns one to copy for each file.
func NewDenseRows(columns []types.Column, mostBytes, mostRows int) DenseRows {
	return DenseRows{T: RowType(columns), MostBytes: mostBytes, MostRows: mostRows, Spare: make(chan *Dense, 2)}
}

func (r *DenseRows) Add(columns []*vector.Vector, rows []int) error {
	if r.rows == nil {
		select {
		case r.rows = <-r.Spare:
		default:
			r.rows = NewDense(r.T)
		}
	}
	r.rows.Nulls = append(r.rows.Nulls, make([]bool, len(rows))...)
	for i, member := range r.rows.Members {
		member.add(columns[i], rows)
	}
	return nil
}

func (r *DenseRows) Held() (size int, full bool) {
	size = r.rows.Size()
	return size, size >= r.MostBytes || len(r.rows.Nulls) >= r.MostRows
}

// CutFor is an Encoder's Cut, given what encodes the rows.
func (r *DenseRows) CutFor(encode func(*Dense) ([]byte, error)) func() ([]byte, error) {
	rows := r.rows
	r.rows = nil
	return func() ([]byte, error) {
		piece, err := encode(rows)
		rows.Reset()
		select {
		case r.Spare <- rows:
		default:
		}
		return piece, err
	}
}

// AppendFloats appends a column's floats or doubles, the lowest byte of each first.
func AppendFloats(out []byte, d *Dense) []byte {
	for _, f := range d.Floats {
		if d.T.Kind == types.KindFloat {
			out = binary.LittleEndian.AppendUint32(out, math.Float32bits(float32(f)))
		} else {
			out = binary.LittleEndian.AppendUint64(out, math.Float64bits(f))
		}
	}
	return out
}
