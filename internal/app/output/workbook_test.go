package output

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/gulisql/gulisql/internal/dev/seeded"
	"github.com/gulisql/gulisql/internal/hive/types"
)

// reopen reads a workbook back with another implementation.
func reopen(t rapid.TB, book *Workbook, errs ...error) *excelize.File {
	var saved bytes.Buffer
	if err := errors.Join(append(errs, book.Save(&saved), book.Close())...); err != nil {
		t.Fatal(err)
	}
	file, err := excelize.OpenReader(&saved)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestWorkbookCells(t *testing.T) {
	noon := time.Date(2020, 1, 2, 12, 0, 0, 0, time.UTC)
	var columns []types.Column
	var row []any
	for _, cell := range []struct {
		t types.Type
		v any
	}{
		{types.Date, noon.Truncate(24 * time.Hour)}, {types.Timestamp, noon}, {types.Timestamp, noon.Add(1)}, {types.Date, noon.AddDate(-200, 0, 0)},
		{types.Boolean, true}, {types.String, nil}, {types.Double, 0.25}, {types.Bigint, int64(9007199254740993)}, {types.String, "=1+1"},
	} {
		columns, row = append(columns, types.Column{Name: "<c>", Type: cell.t}), append(row, cell.v)
	}
	book := NewWorkbook()
	rows, err := reopen(t, book, book.Begin(columns), book.Row(row)).GetRows("Sheet1")
	want := "2020-01-02|2020-01-02 12:00:00|2020-01-02 12:00:00.000000001|1820-01-02|TRUE||0.25|9007199254740993|=1+1"
	if err != nil || len(rows) != 2 || rows[0][0] != "<c>" || strings.Join(rows[1], "|") != want {
		t.Errorf("got %q, %v; want %s", rows, err, want)
	}
}

func TestWorkbookKeepsAnyText(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"_x0041", "_", "\x1b", "\r", "\n", " ", "<", "&", `"`, "\uffff", "谷", "😀"})
	seeded.Check(t, func(t *rapid.T) {
		text, book := strings.Join(rapid.SliceOfN(pieces, 1, 6).Draw(t, "text"), ""), NewWorkbook()
		columns, row := slices.Repeat([]types.Column{{Type: types.String}}, 28), append(make([]any, 27), text)
		if got, err := reopen(t, book, book.Begin(columns), book.Row(row)).GetCellValue("Sheet1", "AB2"); got != text || err != nil {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestWorkbookSheetNames(t *testing.T) {
	book, long := NewWorkbook(), strings.Repeat("x", 40)
	var errs []error
	for _, title := range []string{"'a/b: <c>?'", "", "history", long, strings.ToUpper(long)} {
		errs = append(errs, book.BeginSheet(title, nil))
	}
	want := []string{"a b <c>", "Sheet2", "history (2)", long[:31], strings.ToUpper(long[:27]) + " (2)"}
	if got := reopen(t, book, errs...).GetSheetList(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := reopen(t, NewWorkbook()).GetSheetList(); len(got) != 1 {
		t.Errorf("an empty workbook has the sheets %q", got)
	}
}
