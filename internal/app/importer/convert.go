package importer

import (
	"sync"
	"sync/atomic"

	"github.com/gulisql/gulisql/internal/hive/cores"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// eachField works on the fields side by side. Those of text take turns, as their vectors count on one meter.
func (g *grids) eachField(work func(*field)) {
	isText := func(f *field) bool { return vector.FormOf(f.Type) == vector.TextForm }
	var taken atomic.Int64
	takeOthers := func() {
		for count := taken.Add(1); count <= int64(len(g.fields)); count = taken.Add(1) {
			if field := g.fields[count-1]; !isText(field) {
				work(field)
			}
		}
	}
	var helpers sync.WaitGroup
	defer helpers.Wait()
	for range min(cores.Count, len(g.fields)) - 1 {
		helpers.Go(takeOthers)
	}
	for _, field := range g.fields {
		if isText(field) {
			work(field)
		}
	}
	takeOthers()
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
