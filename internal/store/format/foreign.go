package format

import (
	"fmt"
)

const unpack = "unpack it, and load the text"

// packed lists the compressed files that are read only under the right name.
var packed = []*Format{
	misnamed("gzip", ".gz", starts("\x1f\x8b\x08", "")),
	misnamed("bzip2", ".bz2", starts("BZh", "[1-9]1AY&SY")),
	misnamed("lzop", ".lzo", starts("\x89LZO\x00", "")),
	misnamed("zstd", ".zst", starts("\x28\xb5\x2f\xfd", "")),
}

func misnamed(name, ending string, magic func(Ends) bool) *Format {
	return &Format{Name: name, Magic: magic, Refusal: "is compressed with " + name + "; give its name the ending " + ending}
}

// foreign lists the kinds of file that we know only to refuse them, and not to read them as text.
var foreign = []*Format{
	{Name: "LZ4", Magic: starts("\x04\x22\x4d\x18", ""), Refusal: "is in the framing of the lz4 program, which Hadoop does not read; " + unpack},
	{Name: "Snappy", Magic: starts("\xff\x06\x00\x00sNaPpY", ""), Refusal: "is in Snappy's own framing, which Hadoop does not read; " + unpack},
	unsupported("XZ", unpack, starts("\xfd7zXZ\x00", "")),
	unsupported("7Z", unpack, starts("7z\xbc\xaf\x27\x1c", "")),
	unsupported("RAR", unpack, starts("Rar!\x1a\x07", "")),
	unsupported("XLS", "save it as CSV", starts("\xd0\xcf\x11\xe0\xa1\xb1", "")),
	unsupported("ZIP", "unpack an archive, or save a spreadsheet as CSV", starts("PK\x03\x04", `.\x00`)),
	unsupported("TAR", unpack, func(e Ends) bool { return len(e.Head) > 262 && string(e.Head[256:262]) == "\x00ustar" }),
}

func unsupported(name, remedy string, magic func(Ends) bool) *Format {
	return &Format{Name: name, Magic: magic, Refusal: fmt.Sprintf("is a real %s file, which is not supported; %s", name, remedy)}
}

func starts(prefix, pattern string) func(Ends) bool {
	return func(e Ends) bool { return e.Starts(prefix, pattern) }
}
