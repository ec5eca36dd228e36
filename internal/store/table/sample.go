package table

import "github.com/gulisql/gulisql/internal/compile/plan"

// sampled keeps the first files that reach the sample's size, as Hive does. Only a fetch stops within a file.
func sampled(files []dataFile, sample plan.Sample) []dataFile {
	left := sample.Bytes
	if sample.Percent > 0 {
		var total int64
		for _, file := range files {
			total += file.Size
		}
		left = int64(float64(total) * sample.Percent / 100)
	}
	for i := range files {
		if files[i].Size >= left {
			if sample.Fetched && files[i].Size > left {
				files[i].Stop = max(left, 1)
			}
			return files[:i+1]
		}
		left -= files[i].Size
	}
	return files
}
