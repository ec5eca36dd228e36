package vector

import "math/big"

// Int128 is a signed integer of 128 bits, which holds the 38 digits of any decimal.
type Int128 struct {
	Low  uint64
	High int64
}

// Wide returns n as an Int128.
func Wide(n int64) Int128 { return Int128{uint64(n), n >> 63} }

// Int64 returns the number, and whether it fits.
func (n Int128) Int64() (int64, bool) { return int64(n.Low), n.High == int64(n.Low)>>63 }

// Big returns the number as a big.Int.
func (n Int128) Big() *big.Int {
	if small, fits := n.Int64(); fits {
		return big.NewInt(small)
	}
	high := big.NewInt(n.High)
	return high.Add(high.Lsh(high, 64), new(big.Int).SetUint64(n.Low))
}

// FromBig returns the low 128 bits of n.
func FromBig(n *big.Int) Int128 {
	if n.IsInt64() {
		return Wide(n.Int64())
	}
	high := new(big.Int).Rsh(n, 64)
	return Int128{new(big.Int).Sub(n, new(big.Int).Lsh(high, 64)).Uint64(), high.Int64()}
}
