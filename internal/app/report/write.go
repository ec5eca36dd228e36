package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gulisql/gulisql/internal/app/output"
	"github.com/gulisql/gulisql/internal/store/inuse"
	"github.com/gulisql/gulisql/internal/store/outdir"
)

func isMarkdown(path string) bool { return strings.EqualFold(filepath.Ext(path), ".md") }
func isWorkbook(path string) bool { return strings.EqualFold(filepath.Ext(path), ".xlsx") }

// CheckTarget refuses a path that Write could not or must not write for the notebook of that name.
func CheckTarget(path, notebook string) error {
	if ending := strings.ToLower(filepath.Ext(path)); ending != ".html" && ending != ".htm" && !isMarkdown(path) && !isWorkbook(path) {
		return fmt.Errorf("the report's name must end in .html, .md or .xlsx, and %q does not", path)
	}
	target, targetErr := os.Stat(path)
	source, sourceErr := os.Stat(notebook)
	if targetErr == nil && sourceErr == nil && os.SameFile(target, source) {
		return fmt.Errorf("%s is the notebook itself; write the report under another name", path)
	}
	return nil
}

// WorkbookFor is the workbook that a run must fill for a report at that path, or nil. The caller must Close it.
func WorkbookFor(path string) *output.Workbook {
	if isWorkbook(path) {
		return output.NewWorkbook()
	}
	return nil
}

// Write saves a notebook that has run: as HTML, as Markdown with a folder of charts beside it, or as the run's workbook.
func (n *Notebook) Write(path string) error {
	if n.workbook != nil {
		return inuse.Replace(path, n.workbook.Save)
	} else if !isMarkdown(path) {
		page, err := n.HTML()
		if err != nil {
			return err
		}
		return inuse.Replace(path, inuse.Bytes(page))
	}
	folder := strings.TrimSuffix(path, filepath.Ext(path)) + "-charts"
	page, charts := n.Markdown(filepath.Base(folder))
	if _, earlier := os.Stat(folder); len(charts) > 0 || earlier == nil {
		if err := writeCharts(folder, charts); err != nil {
			return err
		}
	}
	return inuse.Replace(path, inuse.Bytes(page))
}

func writeCharts(folder string, charts map[string]string) error {
	out, err := outdir.Begin(folder)
	if err != nil {
		return err
	}
	defer func() { _ = out.Close() }()
	for name, svg := range charts {
		if err := os.WriteFile(filepath.Join(out.Dir(), name), []byte(svg), 0o666); err != nil {
			return err
		}
	}
	return out.Commit()
}
