package etl

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/parquet"
)

var hiveTypes = map[columnType]types.Type{
	stringType: types.String, int32Type: types.Int, int64Type: types.Bigint, doubleType: types.Double,
	listType: types.Array(types.String),
}

// A parquetSink gathers rows into columns and writes them as row groups.
type parquetSink struct {
	files   *partFiles
	dir     string
	columns []column
	rows    *format.Dense
	out     io.WriteCloser
	file    *parquet.File
}

func newParquetSink(files *partFiles, dir string, columns []column) *parquetSink {
	var schema []types.Column
	for _, c := range columns {
		schema = append(schema, types.Column{Name: c.name, Type: hiveTypes[c.typ]})
	}
	return &parquetSink{files: files, dir: dir, columns: columns, rows: format.NewDense(format.RowType(schema))}
}

func (s *parquetSink) add(chunk int, r *row) error {
	if s.out == nil {
		out, err := s.files.create(s.dir, "part-%05d.parquet", chunk)
		if err != nil {
			return err
		}
		s.out, s.file = out, parquet.NewFile(s.rows.T)
		if _, err := out.Write(s.file.Header()); err != nil {
			return err
		}
	}
	for i, d := range s.rows.Members {
		switch c, v := &s.columns[i], &r.values[i]; c.typ {
		case stringType:
			addString(d, v.text)
		case listType:
			addList(d, v.text, c)
		case doubleType:
			d.Nulls, d.Floats = append(d.Nulls, false), append(d.Floats, v.real)
		default:
			d.Nulls, d.Ints = append(d.Nulls, false), append(d.Ints, v.integer)
		}
	}
	if s.rows.Nulls = append(s.rows.Nulls, false); len(s.rows.Nulls) >= parquet.GroupRows {
		return s.writeRowGroup()
	}
	return nil
}

func (s *parquetSink) writeRowGroup() error {
	if len(s.rows.Nulls) == 0 {
		return nil
	}
	defer s.rows.Reset()
	return s.file.NextGroup()(s.out, s.rows)
}

func (s *parquetSink) writeFooter() error {
	footer, err := s.file.Footer()
	if err == nil {
		_, err = s.out.Write(footer)
	}
	return err
}

func (s *parquetSink) finish() error {
	if s.out == nil {
		return nil
	}
	err := s.writeRowGroup()
	if err == nil {
		err = s.writeFooter()
	}
	err, s.out = cmp.Or(err, s.out.Close()), nil
	return err
}

func addString(d *format.Dense, text []byte) {
	d.Nulls, d.Bytes, d.Lengths = append(d.Nulls, false), append(d.Bytes, text...), append(d.Lengths, int32(len(text)))
}

func addList(d *format.Dense, text []byte, c *column) {
	items := d.Members[0]
	before := len(items.Nulls)
	for more := len(text) > 0 && (!c.ids || !addIDs(items, text)); more; {
		var item []byte
		if item, text, more = cut(text, c.separator); c.ids && isDamaged(item) {
			items.Nulls = append(items.Nulls, true)
		} else {
			addString(items, item)
		}
	}
	d.Nulls, d.Lengths = append(d.Nulls, false), append(d.Lengths, int32(len(items.Nulls)-before))
}

const (
	idLength = 11
	mostIDs  = 20 // in a line of the crawls
)

var idLengths = slices.Repeat([]int32{idLength}, mostIDs)

// addIDs adds a list that is as the crawls have them, where no tab needs a search. It leaves any other list alone.
func addIDs(d *format.Dense, text []byte) bool {
	n := (len(text) + 1) / (idLength + 1)
	if n > mostIDs || len(text) != n*(idLength+1)-1 || bytes.Count(text, tab) != n-1 {
		return false
	}
	all := format.WithRoom(d.Bytes, n*idLength)[:len(d.Bytes)+n*idLength]
	for to := all[len(d.Bytes):]; ; to, text = to[idLength:], text[idLength+1:] {
		id := (*[idLength]byte)(text)
		if mayBeDamaged(id[:]) {
			return false
		}
		if *(*[idLength]byte)(to) = *id; len(text) == idLength {
			break
		} else if text[idLength] != '\t' {
			return false
		}
	}
	d.Nulls = append(format.WithRoom(d.Nulls, n), make([]bool, n)...)
	d.Bytes, d.Lengths = all, append(format.WithRoom(d.Lengths, n), idLengths[:n]...)
	return true
}
