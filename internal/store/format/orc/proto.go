package orc

import (
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/gulisql/gulisql/internal/store/format/wire"
)

type number = protowire.Number

// The numbers of the fields of ORC's messages, as its specification has them.
const (
	postscriptFooterLength   number = 1
	postscriptCompression    number = 2
	postscriptBlockSize      number = 3
	postscriptVersion        number = 4
	postscriptMetadataLength number = 5
	postscriptWriterVersion  number = 6
	postscriptMagic          number = 8000

	footerHeaderLength  number = 1
	footerContentLength number = 2
	footerStripes       number = 3
	footerTypes         number = 4
	footerRows          number = 6
	footerStatistics    number = 7
	footerIndexStride   number = 8
	footerEncryption    number = 10
	footerCalendar      number = 11

	stripeOffset       number = 1
	stripeIndexLength  number = 2
	stripeDataLength   number = 3
	stripeFooterLength number = 4
	stripeRows         number = 5

	stripeFooterStreams   number = 1
	stripeFooterEncodings number = 2
	stripeFooterZone      number = 3

	streamKind   number = 1
	streamColumn number = 2
	streamLength number = 3

	encodingKind           number = 1
	encodingDictionarySize number = 2

	typeKind      number = 1
	typeSubtypes  number = 2
	typeNames     number = 3
	typeLength    number = 4
	typePrecision number = 5
	typeScale     number = 6

	metadataStripes   number = 1
	statisticsColumns number = 1

	statisticsCount     number = 1
	statisticsInteger   number = 2
	statisticsDouble    number = 3
	statisticsString    number = 4
	statisticsBoolean   number = 5
	statisticsDecimal   number = 6
	statisticsDate      number = 7
	statisticsBinary    number = 8
	statisticsTimestamp number = 9
	statisticsHasNull   number = 10

	boundsLeast       number = 1
	boundsGreatest    number = 2
	boundsSum         number = 3
	boundsLeastUTC    number = 3
	boundsGreatestUTC number = 4
	onlyField         number = 1
)

// message is a protocol buffer that was read.
type message []field

type field struct {
	number number
	value  uint64
	bytes  []byte // nil for a number
}

func parse(data []byte) (m message) {
	for len(data) > 0 {
		n, kind, size := protowire.ConsumeField(data)
		if size < 0 {
			wire.Damaged("its description of itself")
		}
		_, _, tagSize := protowire.ConsumeTag(data)
		f := field{number: n}
		switch kind {
		case protowire.VarintType:
			f.value, _ = protowire.ConsumeVarint(data[tagSize:])
		case protowire.BytesType:
			f.bytes, _ = protowire.ConsumeBytes(data[tagSize:])
		}
		m, data = append(m, f), data[size:]
	}
	return m
}

func (m message) all(n number) (found []field) {
	for _, f := range m {
		if f.number == n {
			found = append(found, f)
		}
	}
	return found
}

func (m message) find(n number) (field, bool) {
	for _, f := range m {
		if f.number == n {
			return f, true
		}
	}
	return field{}, false
}

func (m message) uint(n number) uint64 {
	f, _ := m.find(n)
	return f.value
}

func (m message) bytes(n number) []byte {
	f, _ := m.find(n)
	return f.bytes
}

func (m message) uints(n number) (values []uint64) {
	for _, f := range m.all(n) {
		if f.bytes == nil {
			values = append(values, f.value)
		}
		for packed := wire.Bytes(f.bytes); len(packed) > 0; {
			values = append(values, packed.Uvarint())
		}
	}
	return values
}

func (m message) messages(n number) (parsed []message) {
	for _, f := range m.all(n) {
		parsed = append(parsed, parse(f.bytes))
	}
	return parsed
}

// built is a protocol buffer that is being written.
type built []byte

func (b built) uint(n number, value int) built { return b.uint64(n, uint64(value)) }

func (b built) uint64(n number, value uint64) built {
	return protowire.AppendVarint(protowire.AppendTag(b, n, protowire.VarintType), value)
}

func (b built) int(n number, value int64) built { return b.uint64(n, wire.Zigzag(value)) }

func (b built) fixed(n number, bits uint64) built {
	return protowire.AppendFixed64(protowire.AppendTag(b, n, protowire.Fixed64Type), bits)
}

func (b built) bytes(n number, value []byte) built {
	return protowire.AppendBytes(protowire.AppendTag(b, n, protowire.BytesType), value)
}

func (b built) packed(n number, values ...int) built {
	var list []byte
	for _, value := range values {
		list = protowire.AppendVarint(list, uint64(value))
	}
	return b.bytes(n, list)
}
