package shell

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gulisql/gulisql/internal/app/output"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// outputFile is where .output sends rows.
type outputFile struct {
	*os.File
	rows output.Writer
}

var formatsByEnding = map[string]output.Format{
	".csv": output.CSV, ".tsv": output.TSV, ".json": output.JSON, ".jsonl": output.JSONL, ".md": output.Markdown, ".xlsx": output.XLSX,
}

func (s *shell) output(_ context.Context, args []string) error {
	if err := s.closeFile(); err != nil || len(args) == 1 {
		return err
	}
	format, known := formatsByEnding[strings.ToLower(filepath.Ext(args[1]))]
	if !known || format == output.CSV && s.Format == output.ExcelCSV {
		format = s.Format
	}
	file, err := os.Create(args[1])
	if err != nil {
		return err
	}
	s.file = &outputFile{File: file}
	fmt.Fprintf(s.Stderr, "Rows go to %s as %s, until .output alone completes the file.\n", value.Printable(args[1]), format)
	if format == output.XLSX {
		s.file.rows = output.NewWorkbook()
		return nil
	}
	return s.file.reformat(format, s.Screen)
}

// reformat changes the format of the rows to come. A workbook keeps its own.
func (f *outputFile) reformat(format output.Format, screen output.Options) (err error) {
	if _, isWorkbook := f.rows.(*output.Workbook); !isWorkbook {
		f.rows, err = output.New(format, f.File, output.Options{Setting: screen.Setting})
	}
	return err
}

func (s *shell) closeFile() (err error) {
	file := s.file
	if s.file = nil; file == nil {
		return nil
	}
	if book, ok := file.rows.(*output.Workbook); ok {
		err = errors.Join(book.Save(file), book.Close())
	}
	return errors.Join(err, file.Close())
}
