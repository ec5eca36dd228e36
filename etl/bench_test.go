package etl

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gulisql/gulisql/internal/guli/sample"
)

// BenchmarkClean reports the input cleaned in a second, from files to files.
func BenchmarkClean(b *testing.B) {
	logs := must(sample.Write(b.Context(), b.TempDir(), sample.Options{Videos: 750_000, Users: 2_000_000, TVPlay: 2_000_000}))
	for _, job := range []Job{
		{Kind: Videos, Format: Parquet, Paths: []string{logs.Videos}},
		{Kind: Videos, Format: Text, Paths: []string{logs.Videos}},
		{Kind: Users, Format: Parquet, Paths: []string{logs.Users}},
		{Kind: TVPlay, Format: Parquet, Paths: []string{logs.TVPlay}},
	} {
		b.Run(string(job.Kind)+"/"+string(job.Format), func(b *testing.B) {
			b.ReportAllocs()
			in := inputs{}
			must(0, in.find(job.Paths))
			b.SetBytes(in.size)
			job.Dir = filepath.Join(b.TempDir(), "out")
			for b.Loop() {
				must(Clean(b.Context(), job))
				b.StopTimer()
				if err := os.RemoveAll(job.Dir); err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
			}
		})
	}
}
