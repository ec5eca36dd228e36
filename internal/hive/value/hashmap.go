package value

import (
	"slices"
	"unicode/utf16"
)

// HashCode is Java's for a string.
func HashCode(text string) (hash uint32) {
	for _, unit := range utf16.Encode([]rune(text)) {
		hash = 31*hash + uint32(unit)
	}
	return hash
}

// Bucket is the place of a key in a HashMap of Java's that has held at most size keys. The map gives its keys
// back by their buckets, and within one in the order in which they came.
func Bucket(hash uint32, size int) int {
	buckets := uint32(16)
	for size > int(buckets/4*3) {
		buckets *= 2
	}
	return int((hash ^ hash>>16) % buckets)
}

// SortAsHashMap puts keys into the order in which Java's HashMap gives them back.
func SortAsHashMap(keys []string) {
	slices.SortStableFunc(keys, func(a, b string) int { return Bucket(HashCode(a), len(keys)) - Bucket(HashCode(b), len(keys)) })
}
