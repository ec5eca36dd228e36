package storage

import (
	"fmt"
	"strings"
)

// codec is the Parquet codec that a table's properties ask for, or Snappy if we lack it.
func (w Writer) codec() string {
	for _, property := range []string{"parquet.compression", "orc.compress"} {
		switch strings.ToLower(w.Properties[property]) {
		case "gzip", "zlib":
			return "gzip"
		case "zstd":
			return "zstd"
		case "none", "uncompressed":
			return "uncompressed"
		}
	}
	return "snappy"
}

// Name is the name that Hive would give the file, with the ending that its format needs.
func (w Writer) Name(file File) string {
	name := fmt.Sprintf("%06d_0", file.Bucket)
	if !IsText(w.Storage) {
		return name + ".parquet"
	}
	return name + w.Ending
}

// FreeName returns name, or Hive's name_copy_N if that is taken, and marks it as taken.
func FreeName(name string, taken map[string]bool) string {
	stem, ending, _ := strings.Cut(name, ".")
	if ending != "" {
		ending = "." + ending
	}
	for n := 1; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s_copy_%d%s", stem, n, ending)
	}
	taken[strings.ToLower(name)] = true
	return name
}
