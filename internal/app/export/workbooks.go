package export

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gulisql/gulisql/internal/app/output"
	"github.com/gulisql/gulisql/internal/hive/types"
)

// mostWorkbooks bounds the memory, since every workbook stays open until the last row.
const mostWorkbooks = 200

// workbookSink writes an Excel file for each partition.
type workbookSink struct {
	partitioner
	dir   string
	books map[string]*output.Workbook
}

func (s *workbookSink) Begin(columns []types.Column) error {
	if err := s.begin(columns); err != nil || len(s.keys) > 0 {
		return err
	}
	_, err := s.book(s.name(nil, nil)) // no rows still make a file
	return err
}

func (s *workbookSink) book(name string) (*output.Workbook, error) {
	if book := s.books[name]; book != nil {
		return book, nil
	} else if len(s.books) == mostWorkbooks {
		return nil, fmt.Errorf("an xlsx export has at most %d partitions; use csv-excel", mostWorkbooks)
	}
	s.books[name] = output.NewWorkbook()
	return s.books[name], s.books[name].Begin(s.written)
}

func (s *workbookSink) Row(row []any) error {
	name, fields, err := s.route(row)
	if err != nil {
		return err
	}
	book, err := s.book(name)
	if err != nil {
		return err
	}
	return book.Row(fields)
}

func (s *workbookSink) End() error {
	for name, book := range s.books {
		path := filepath.Join(s.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		if err := errors.Join(book.Save(file), file.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (s *workbookSink) close() {
	for _, book := range s.books {
		_ = book.Close() // only temporary files remain
	}
}
