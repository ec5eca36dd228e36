package value

import (
	"slices"
	"unicode/utf16"
)

// SortAsHashMap puts keys into the order in which Java's HashMap gives them back.
func SortAsHashMap(keys []string) {
	buckets := uint32(16)
	for len(keys) > int(buckets/4*3) {
		buckets *= 2
	}
	bucket := func(key string) int {
		var hash uint32
		for _, unit := range utf16.Encode([]rune(key)) {
			hash = 31*hash + uint32(unit)
		}
		return int((hash ^ hash>>16) % buckets)
	}
	slices.SortStableFunc(keys, func(a, b string) int { return bucket(a) - bucket(b) })
}
