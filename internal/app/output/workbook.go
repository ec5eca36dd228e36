package output

import (
	"errors"
	"fmt"
	"io"
	"time"
	"unicode/utf16"

	"github.com/shopspring/decimal"
	"github.com/xuri/excelize/v2"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// XLSX names the format of a Workbook, which only a file can take.
const XLSX = "xlsx"

// Workbook is an Excel file with a sheet for each result. Rows wait in temporary files until Save.
type Workbook struct {
	file    *excelize.File
	sheets  int
	sheet   *excelize.StreamWriter
	columns []types.Column
	styles  []int
	row     int
}

// NewWorkbook returns an empty workbook, which the caller must Close.
func NewWorkbook() *Workbook { return &Workbook{file: excelize.NewFile()} }

var timeFormats = map[types.Kind]string{types.KindDate: "yyyy-mm-dd", types.KindTimestamp: "yyyy-mm-dd hh:mm:ss"}

// Begin starts a sheet with a header.
func (w *Workbook) Begin(columns []types.Column) (err error) {
	if err := w.Flush(); err != nil {
		return err
	}
	w.sheets++
	name := fmt.Sprint("Sheet", w.sheets)
	if _, err := w.file.NewSheet(name); err != nil {
		return err
	}
	if w.sheet, err = w.file.NewStreamWriter(name); err != nil {
		return err
	}
	w.columns, w.styles, w.row = columns, make([]int, len(columns)), 1
	heading, err := w.file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	const width = 20 // in which a timestamp shows, and no row of #
	err = errors.Join(err, w.sheet.SetColWidth(1, len(columns), width))
	header := make([]any, len(columns))
	for i, column := range columns {
		header[i] = excelize.Cell{StyleID: heading, Value: column.Name}
		if format, ok := timeFormats[column.Type.Kind]; ok && err == nil {
			w.styles[i], err = w.file.NewStyle(&excelize.Style{CustomNumFmt: &format})
		}
	}
	return errors.Join(err, w.sheet.SetRow("A1", header))
}

// Row adds a row, or refuses one that Excel would cut.
func (w *Workbook) Row(row []any) error {
	if w.row++; w.row > excelize.TotalRows {
		return fmt.Errorf("a sheet holds %d rows; use csv-excel, or partition the export", excelize.TotalRows)
	}
	cells := make([]any, len(row))
	for i, v := range row {
		if value.HasStrayBytes(v) {
			return fmt.Errorf("row %d: %s holds %w, which a sheet cannot store", w.row-1, w.columns[i].Name, value.ErrStrayBytes)
		}
		cell := cellValue(v, w.columns[i].Type)
		if text, ok := cell.(string); ok && len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars {
			return fmt.Errorf("row %d: %s is longer than the %d characters that a cell holds", w.row-1, w.columns[i].Name, excelize.TotalCellChars)
		}
		cells[i] = excelize.Cell{StyleID: w.styles[i], Value: cell}
	}
	return w.sheet.SetRow(fmt.Sprint("A", w.row), cells)
}

// cellValue is text for whatever Excel would round or cannot show. A string is never a formula.
func cellValue(v any, t types.Type) any {
	const excelDigits = 15
	switch v := v.(type) {
	case nil, bool:
		return v
	case time.Time:
		if v.After(time.Date(1900, time.March, 1, 0, 0, 0, 0, time.UTC)) && v.Year() <= 9999 && v.Nanosecond()%1e6 == 0 {
			return v
		}
	}
	text := string(appendPlain(nil, v, t))
	if t.IsFloating() && isFinite(v) || t.IsExact() && decimal.RequireFromString(value.Cast(v, t, types.String).(string)).NumDigits() <= excelDigits {
		return value.Cast(text, types.String, types.Double)
	}
	return text
}

// End completes the sheet.
func (w *Workbook) End() error { return w.Flush() }

// Flush completes the sheet, if one is open.
func (w *Workbook) Flush() error {
	sheet := w.sheet
	if w.sheet = nil; sheet == nil {
		return nil
	}
	return sheet.Flush()
}

// Save writes the workbook.
func (w *Workbook) Save(to io.Writer) error {
	if err := w.Flush(); err != nil {
		return err
	}
	return w.file.Write(to)
}

// Close removes the temporary files.
func (w *Workbook) Close() error { return w.file.Close() }
