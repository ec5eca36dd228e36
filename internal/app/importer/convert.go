package importer

import (
	"github.com/gulisql/gulisql/internal/hive/cores"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// eachField works on the fields side by side. Those of text take turns, as their vectors count on one meter.
func (g *grids) eachField(work func(*field)) {
	isText := func(f *field) bool { return vector.FormOf(f.Type) == vector.TextForm }
	jobs := []func(){func() {
		for _, field := range g.fields {
			if isText(field) {
				work(field)
			}
		}
	}}
	for _, field := range g.fields {
		if !isText(field) {
			jobs = append(jobs, func() { work(field) })
		}
	}
	cores.Together(jobs...)
}

func (g *grids) see(f *file, rows *vector.Batch) {
	g.eachField(func(field *field) { field.see(f, rows) })
}

func (f *field) see(from *file, rows *vector.Batch) {
	if place, inFile := f.places[from]; inFile {
		for _, text := range rows.Columns[place].Texts {
			f.values.See(text)
		}
	}
}

// convert fills an empty batch, or returns the field with the first value that does not fit.
func (g *grids) convert(f *file, rows *vector.Batch, present []int, batch *vector.Batch) (first *field) {
	g.eachField(func(field *field) {
		field.misfit = -1
		switch place, inFile := field.places[f]; {
		case !field.kept:
			field.see(f, rows)
		case inFile:
			field.misfit = field.values.AddRows(batch.Columns[field.place], rows.Columns[place], present)
		default:
			for range present {
				batch.Columns[field.place].AddNull()
			}
		}
	})
	for _, field := range g.fields {
		if field.misfit >= 0 && (first == nil || field.misfit < first.misfit) {
			first = field
		}
	}
	batch.Rows = len(present)
	return first
}
