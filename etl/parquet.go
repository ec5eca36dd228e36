package etl

import (
	"cmp"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/schema"
)

const (
	// maxGroupRows bounds the memory that a chunk of very short lines takes.
	maxGroupRows = 1 << 17
	// pageSize is small enough for a page to be built within the CPU's cache.
	pageSize = 128 << 10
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
	properties := []parquet.WriterProperty{parquet.WithDataPageSize(pageSize)}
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
	for i := range s.buffers {
		s.buffers[i].add(&r.values[i])
	}
	if s.rows++; s.rows >= maxGroupRows {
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
