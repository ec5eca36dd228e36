package etl

import (
	"cmp"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/schema"
)

// A row group ends at either limit, so that a chunk of very short lines or
// very short ids takes no more memory than a real one.
const (
	maxGroupRows  = 1 << 17
	maxGroupItems = 1 << 19
)

// A parquetSink gathers rows into columns and writes them as row groups.
type parquetSink struct {
	dir        string
	schema     *schema.GroupNode
	properties *parquet.WriterProperties
	buffers    []columnBuffer
	rows       int
	writer     *file.Writer
}

func newParquetSink(dir string, columns []column) *parquetSink {
	s := &parquetSink{dir: dir}
	var fields schema.FieldList
	var properties []parquet.WriterProperty
	for _, c := range columns {
		fields = append(fields, c.node())
		properties = append(properties, c.properties()...)
		s.buffers = append(s.buffers, columnBuffer{column: c})
	}
	s.schema = schema.MustGroup(schema.NewGroupNode("schema", parquet.Repetitions.Required, fields, -1))
	s.properties = parquet.NewWriterProperties(properties...)
	return s
}

func (s *parquetSink) add(chunk int, r *row) error {
	if s.writer == nil {
		if err := s.create(chunk); err != nil {
			return err
		}
	}
	items := 0
	for i := range s.buffers {
		s.buffers[i].add(&r.values[i])
		items += len(s.buffers[i].defined)
	}
	if s.rows++; s.rows >= maxGroupRows || items >= maxGroupItems {
		return s.writeRowGroup()
	}
	return nil
}

func (s *parquetSink) create(chunk int) error {
	out, err := createPart(s.dir, "part-%05d.parquet", chunk)
	if err != nil {
		return err
	}
	s.writer, err = file.NewParquetWriterWithError(out, s.schema, file.WithWriterProps(s.properties))
	if err != nil {
		_ = out.Close()
	}
	return err
}

func (s *parquetSink) writeRowGroup() error {
	if s.rows == 0 {
		return nil
	}
	s.rows = 0
	group, err := s.writer.AppendRowGroupChecked()
	if err != nil {
		return err
	}
	for i := range s.buffers {
		to, err := group.NextColumn()
		if err != nil {
			return err
		}
		if err := s.buffers[i].flush(to); err != nil {
			return err
		}
	}
	return group.Close()
}

func (s *parquetSink) finish() error {
	if s.writer == nil {
		return nil
	}
	err := cmp.Or(s.writeRowGroup(), s.writer.Close())
	s.writer = nil
	return err
}
