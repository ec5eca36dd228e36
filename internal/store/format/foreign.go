package format

import (
	"bytes"
	"fmt"
)

const (
	rewrite = "have it written as Parquet or text"
	unpack  = "unpack it, and load the text"
)

var (
	bareGzip  = &Format{Name: "gzip", Magic: starts("\x1f\x8b\x08", ""), Refusal: "is compressed with gzip; give its name the ending .gz"}
	bareBzip2 = &Format{Name: "bzip2", Magic: starts("BZh", "[1-9]1AY&SY"), Refusal: "is compressed with bzip2; give its name the ending .bz2"}
)

// foreign lists the kinds of file that we know only to refuse them, and not to read them as text.
var foreign = []*Format{
	unsupported("RCFILE", rewrite, func(e Ends) bool {
		return e.Starts("RCF\x01", `\x00|\x01.org\.apache\.`) || e.Starts("SEQ", `[\x04-\x06].[\w.]+\.RCFile\$`)
	}),
	unsupported("SEQUENCEFILE", rewrite, starts("SEQ", `[\x04-\x06]..?(\w+\.)+[\w$]+.*\x00`)),
	unsupported("AVRO", rewrite, starts("Obj\x01", `.*(\x16avro\.schema|\x14avro\.codec)`)),
	unsupported("ORC", rewrite, func(e Ends) bool {
		return e.Starts("ORC", `.{0,64}\x00`) || e.Starts("ORC", "") && bytes.HasPrefix(e.Tail, []byte("\x82\xf4\x03\x03ORC"))
	}),
	bareGzip,
	bareBzip2,
	unsupported("LZO", unpack, starts("\x89LZO\x00", "")),
	unsupported("ZSTD", unpack, starts("\x28\xb5\x2f\xfd", "")),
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
