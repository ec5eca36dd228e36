package parquet

import (
	"sync"

	"github.com/apache/arrow-go/v18/parquet/compress"

	"github.com/gulisql/gulisql/internal/store/format/codec"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// registerCodecs adds the two in Hadoop's framing, which the library lacks.
var registerCodecs = sync.OnceFunc(func() {
	compress.RegisterCodec(compress.Codecs.Lz4, hadoopCodec{framed: codec.FramedLZ4, bare: codec.LZ4})
	compress.RegisterCodec(compress.Codecs.Lzo, hadoopCodec{framed: codec.FramedLZO, bare: codec.LZO})
})

// hadoopCodec only decodes.
type hadoopCodec struct {
	compress.Codec
	framed *codec.Stream
	bare   *codec.Block // as writers outside Java have used it, under the same name
}

func (c hadoopCodec) Decode(page, packed []byte) []byte {
	plain, err := c.framed.Unpack(packed, len(page))
	if err != nil || len(plain) != len(page) {
		plain = wire.Must(c.bare.Unpack(nil, packed, len(page)))
	}
	return page[:copy(page, plain)]
}
