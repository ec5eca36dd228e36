// Package hivepath spells partitions as Hive spells them in folder names, and
// maps the paths that users write onto the warehouse, which stands in for HDFS.
package hivepath

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// DefaultPartition stands for a partition value that is NULL or empty.
const DefaultPartition = "__HIVE_DEFAULT_PARTITION__"

// Spelling says which characters are escaped in the name of a partition.
type Spelling bool

// The two spellings, and this system's.
const (
	Unix    Spelling = false
	Windows Spelling = true
	Native  Spelling = runtime.GOOS == "windows"
)

// Escape spells a partition's key or value for a folder name on this system.
func Escape(text string) string { return Native.Escape(text) }

// PartitionName gives "key=value/key=value" as it is spelled on this system.
func PartitionName(keys, values []string) string { return Native.PartitionName(keys, values) }

// Escape spells a partition's key or value. The empty string is DefaultPartition.
func (s Spelling) Escape(text string) string {
	if text == "" {
		return DefaultPartition
	}
	var escaped []byte
	done := 0
	for i := range len(text) {
		if c := text[i]; s.escapes(c, i == len(text)-1) {
			escaped, done = fmt.Appendf(escaped, "%s%%%02X", text[done:i], c), i+1
		}
	}
	return string(escaped) + text[done:]
}

func (s Spelling) escapes(c byte, last bool) bool {
	switch c {
	case '"', '#', '%', '\'', '*', '/', ':', '=', '?', '[', '\\', ']', '^', '{', 0x7f:
		return true
	case ' ', '<', '>', '|':
		return s == Windows
	}
	// Windows drops a final dot, which would put "a." in the folder of "a".
	return c < ' ' || s == Windows && last && c == '.'
}

// PartitionName gives "key=value/key=value", with one value for each key.
func (s Spelling) PartitionName(keys, values []string) string {
	parts := make([]string, len(keys))
	for i, key := range keys {
		parts[i] = s.Escape(strings.ToLower(key)) + "=" + s.Escape(values[i])
	}
	return strings.Join(parts, "/")
}

// Unescape undoes either spelling, but leaves DefaultPartition as it is. As in
// Hive, %XX is a character and not a byte, and any other % stands for itself.
func Unescape(name string) string {
	if !strings.Contains(name, "%") {
		return name
	}
	var out strings.Builder
	for i := 0; i < len(name); i++ {
		if name[i] == '%' && i+2 < len(name) {
			if code, err := strconv.ParseUint(name[i+1:i+3], 16, 8); err == nil {
				out.WriteRune(rune(code))
				i += 2
				continue
			}
		}
		out.WriteByte(name[i])
	}
	return out.String()
}

// ParsePartition reads one folder name of the form key=value.
func ParsePartition(folder string) (key, value string, ok bool) {
	key, value, _ = strings.Cut(folder, "=")
	if key == "" || value == "" || strings.Contains(value, "=") {
		return "", "", false
	}
	return strings.ToLower(Unescape(key)), Unescape(value), true
}

var reservedOnWindows = strings.Fields("con prn aux nul com1 com2 com3 com4 com5 com6 com7 com8 com9 " +
	"lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9")

// EscapeName spells the lower-case name of a table or database as a file name
// that is the same on every system. It holds no dot, so it is never hidden and
// never taken for a database's folder. Unescape undoes it.
func EscapeName(name string) string {
	if slices.Contains(reservedOnWindows, name) {
		return fmt.Sprintf("%%%02X%s", name[0], name[1:])
	}
	return strings.ReplaceAll(Windows.Escape(name), ".", "%2E")
}

// IsHidden reports whether Hive passes over a file of this name in a table's folder.
func IsHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
}
