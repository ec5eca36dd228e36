package etl

import (
	"cmp"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

const (
	// maxGroupRows bounds the memory that a chunk of very short lines takes.
	maxGroupRows = 1 << 17
	parquetMagic = "PAR1"
	// writerName has the form that Hive's reader parses; it warns of any other.
	writerName = "gulisql version 1.0.0 (build etl)"
)

// A parquetSink encodes rows into columns and writes them as row groups.
type parquetSink struct {
	dir     string
	columns []columnWriter
	rows    int
	out     *countingWriter
	footer  format.FileMetaData
}

func newParquetSink(dir string, columns []column) *parquetSink {
	s, shared := &parquetSink{dir: dir}, new(workspace)
	s.footer = format.FileMetaData{Version: 2, CreatedBy: writerName, Schema: []format.SchemaElement{group("schema", format.Required, len(columns))}}
	for _, c := range columns {
		s.columns = append(s.columns, newColumnWriter(c, shared))
		s.footer.Schema = append(s.footer.Schema, c.schema()...)
		s.footer.ColumnOrders = append(s.footer.ColumnOrders, format.ColumnOrder{Value: &format.TypeDefinedOrder{}})
	}
	return s
}

func (s *parquetSink) add(chunk int, r *row) error {
	if s.out == nil {
		file, err := createPart(s.dir, "part-%05d.parquet", chunk)
		if err != nil {
			return err
		}
		s.out, s.footer.RowGroups, s.footer.NumRows = &countingWriter{file: file}, nil, 0
		s.out.write([]byte(parquetMagic))
	}
	for i := range s.columns {
		if err := s.columns[i].add(&r.values[i]); err != nil {
			return err
		}
	}
	if s.rows++; s.rows >= maxGroupRows {
		return s.writeRowGroup()
	}
	return nil
}

func (s *parquetSink) writeRowGroup() error {
	if s.rows == 0 {
		return nil
	}
	group := format.RowGroup{NumRows: int64(s.rows), FileOffset: s.out.offset, Ordinal: int16(len(s.footer.RowGroups))}
	s.rows = 0
	for i := range s.columns {
		meta, err := s.columns[i].flush(s.out)
		if err != nil {
			return err
		}
		group.Columns = append(group.Columns, format.ColumnChunk{MetaData: meta})
		group.TotalByteSize += meta.TotalUncompressedSize
		group.TotalCompressedSize += meta.TotalCompressedSize
	}
	s.footer.RowGroups, s.footer.NumRows = append(s.footer.RowGroups, group), s.footer.NumRows+group.NumRows
	return nil
}

func (s *parquetSink) writeFooter() error {
	footer, err := thrift.Marshal(new(thrift.CompactProtocol), &s.footer)
	s.out.write(append(le.AppendUint32(footer, uint32(len(footer))), parquetMagic...))
	return cmp.Or(err, s.out.err)
}

func (s *parquetSink) finish() error {
	if s.out == nil {
		return nil
	}
	err := cmp.Or(s.writeRowGroup(), s.writeFooter(), s.out.file.Close())
	s.out = nil
	return err
}

// A countingWriter knows its place in the file, and writes nothing after its first error.
type countingWriter struct {
	file   io.WriteCloser
	offset int64
	err    error
}

func (w *countingWriter) write(data []byte) {
	if w.offset += int64(len(data)); w.err == nil {
		_, w.err = w.file.Write(data)
	}
}
