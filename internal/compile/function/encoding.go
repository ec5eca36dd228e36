package function

import (
	"crypto/aes"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"hash"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/encodings"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

func encodingFunctions() []Function {
	bytes := param{wanted: textOrBytes.wanted, allows: textOrBytes.allows, as: &types.Binary}
	onlyBinary := param{wanted: "a binary", allows: types.Binary.Equal, as: &types.Binary}
	digest := func(start func() hash.Hash) Binder {
		return checksum(types.String, func(data []byte) any { return hexDigest(start, data) })
	}
	return area("Hashes and encodings",
		Function{Name: "md5", Usage: "md5(text)", Help: "The MD5 digest, in hexadecimal.", Bind: digest(md5.New)},
		Function{Name: "sha1", Aliases: []string{"sha"}, Usage: "sha1(text)", Help: "The SHA-1 digest, in hexadecimal.", Bind: digest(sha1.New)},
		Function{Name: "sha2", Usage: "sha2(text, bits)", Help: "The SHA-2 digest of 224, 256, 384 or 512 bits, in hexadecimal.", Bind: inGo(types.String, sha2, bytes, wholeNumber)},
		Function{Name: "crc32", Usage: "crc32(text)", Help: "The CRC-32 checksum.",
			Bind: checksum(types.Bigint, func(data []byte) any { return int64(crc32.ChecksumIEEE(data)) })},
		Function{Name: "hex", Usage: "hex(integer | text)", Help: "An integer, or the bytes of a string, in hexadecimal.", Bind: taking(toHex, primitive)},
		Function{Name: "unhex", Usage: "unhex(text)", Help: "The bytes that hexadecimal digits stand for; NULL if they are none.", Bind: inGo(types.Binary, unhex, text)},
		Function{Name: "bin", Usage: "bin(integer)", Help: "The integer in binary digits.", Bind: asOperator(plan.Bin, types.String, wholeNumber)},
		Function{Name: "conv", Usage: "conv(number, from_base, to_base)", Help: "The number in another base, without a sign unless to_base is negative.", Bind: inGo(types.String, changeBase, text, smallInt, smallInt)},
		Function{Name: "base64", Usage: "base64(binary)", Help: "The bytes in Base64.", Bind: asOperator(plan.Base64, types.String, onlyBinary)},
		Function{Name: "unbase64", Usage: "unbase64(text)", Help: "The bytes that Base64 stands for.", Bind: inGo(types.Binary, unbase64, text)},
		Function{Name: "encode", Usage: "encode(text, charset)", Help: "The text's bytes in a character set, such as 'UTF-8' or 'GBK'.", Bind: taking(transcode(types.Binary), text, text)},
		Function{Name: "decode", Usage: "decode(binary, charset)", Help: "The text that the bytes spell in a character set.", Bind: taking(transcode(types.String), onlyBinary, text)},
		Function{Name: "aes_encrypt", Usage: "aes_encrypt(text, key)", Help: "The bytes under AES in ECB mode; NULL unless the key has 16, 24 or 32 bytes.", Bind: inGo(types.Binary, aesEncrypt, bytes, bytes)},
		Function{Name: "aes_decrypt", Usage: "aes_decrypt(binary, key)", Help: "The bytes that aes_encrypt was given; NULL for a wrong key.", Bind: inGo(types.Binary, aesDecrypt, onlyBinary, bytes)},
	)
}

// checksum binds a function of a binary's bytes, or of the text of any other value.
func checksum(t types.Type, sum func([]byte) any) Binder {
	return taking(func(c *Call) (plan.Expr, error) {
		x := c.Args[0]
		if x.Type().Kind != types.KindBinary {
			x = Convert(Convert(x, types.String), types.Binary)
		}
		return native(c.Env.Functions.Builtin(c.Name).Name, t, func(args []any) (any, error) { return sum(args[0].([]byte)), nil }, x), nil
	}, primitive)
}

func hexDigest(start func() hash.Hash, data []byte) string {
	h := start()
	h.Write(data)
	return hex.EncodeToString(h.Sum(nil))
}

var sha2Sizes = map[int64]func() hash.Hash{0: sha256.New, 224: sha256.New224, 256: sha256.New, 384: sha512.New384, 512: sha512.New}

func sha2(args []any) (any, error) {
	if start := sha2Sizes[args[1].(int64)]; start != nil {
		return hexDigest(start, args[0].([]byte)), nil
	}
	return nil, nil
}

func toHex(c *Call) (plan.Expr, error) {
	x := c.Args[0]
	if x.Type().IsInteger() {
		x = Convert(x, types.Bigint)
	} else if x.Type().Kind != types.KindBinary {
		x = Convert(Convert(x, types.String), types.Binary)
	}
	return operator(plan.Hex, types.String, x), nil
}

func unhex(args []any) (any, error) {
	digits := args[0].(string)
	bytes, err := hex.DecodeString(strings.Repeat("0", len(digits)%2) + digits)
	return value.OrNull(bytes, err == nil), nil
}

// changeBase reads as many digits as it can into 64 bits, all of which are set if they overflow.
func changeBase(args []any) (any, error) {
	digits, negative := strings.CutPrefix(args[0].(string), "-")
	from, to := int(args[1].(int64)), int(args[2].(int64))
	if from < 2 || from > 36 || max(to, -to) < 2 || max(to, -to) > 36 || args[0] == "" {
		return nil, nil
	}
	if end := strings.IndexFunc(digits, func(r rune) bool { _, err := strconv.ParseUint(string(r), from, 8); return err != nil }); end >= 0 {
		digits = digits[:end]
	}
	n, _ := strconv.ParseUint(digits, from, 64)
	switch {
	case to > 0 && negative && int64(n) < 0:
		n = math.MaxUint64
	case to > 0 && negative:
		n = -n
	case to < 0 && int64(n) < 0:
		n, negative = -n, true
	}
	written := strings.ToUpper(strconv.FormatUint(n, max(to, -to)))
	if to < 0 && negative {
		written = "-" + written
	}
	return written, nil
}

// unbase64 passes over what is no Base64, and takes the URL alphabet too.
func unbase64(args []any) (any, error) {
	text, _, _ := strings.Cut(args[0].(string), "=")
	text = strings.Map(func(r rune) rune {
		if i := strings.IndexRune("-_+/", r); i >= 0 {
			return rune("+/"[i%2])
		} else if '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z' {
			return r
		}
		return -1
	}, text)
	if len(text)%4 == 1 {
		text = text[:len(text)-1]
	}
	return base64.RawStdEncoding.DecodeString(text)
}

func transcode(to types.Type) Binder {
	return func(c *Call) (plan.Expr, error) {
		find := remembering[encoding.Encoding](encodings.Find)
		return native(c.Name, to, func(args []any) (any, error) {
			code, err := find(args[1].(string))
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.Name, err)
			}
			if args[0] == "" {
				return []byte{}, nil // without a byte order mark
			} else if text, ok := args[0].(string); ok {
				if text, err = code.NewEncoder().String(text); err != nil {
					return nil, fmt.Errorf("encode: %q has a character that %s lacks", args[0], args[1])
				}
				return []byte(text), nil
			}
			text, err := code.NewDecoder().Bytes(args[0].([]byte))
			if err != nil || strings.Contains(string(text), "\uFFFD") && !strings.Contains(string(args[0].([]byte)), "\uFFFD") {
				return nil, fmt.Errorf("decode: the bytes %.40X are not %s", args[0], args[1])
			}
			return string(text), nil
		}, c.Args...), nil
	}
}

func aesEncrypt(args []any) (any, error) {
	cipher, err := aes.NewCipher(args[1].([]byte))
	if err != nil {
		return nil, nil
	}
	padding := aes.BlockSize - len(args[0].([]byte))%aes.BlockSize
	data := slices.Concat(args[0].([]byte), slices.Repeat([]byte{byte(padding)}, padding))
	for block := range slices.Chunk(data, aes.BlockSize) {
		cipher.Encrypt(block, block)
	}
	return data, nil
}

func aesDecrypt(args []any) (any, error) {
	data := slices.Clone(args[0].([]byte))
	cipher, err := aes.NewCipher(args[1].([]byte))
	if err != nil || len(data) == 0 || len(data)%aes.BlockSize != 0 {
		return nil, nil
	}
	for block := range slices.Chunk(data, aes.BlockSize) {
		cipher.Decrypt(block, block)
	}
	padding := data[len(data)-1:]
	plain, ok := strings.CutSuffix(string(data), strings.Repeat(string(padding), int(padding[0])))
	return value.OrNull([]byte(plain), ok && 1 <= padding[0] && padding[0] <= aes.BlockSize), nil
}
