// Package javanumber writes numbers as Java 8 does in the US locale: Double.toString and DecimalFormat.
package javanumber

import (
	"bytes"
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// AppendFloat follows Double.toString, or Float.toString if the width is 32.
func AppendFloat(out []byte, f float64, width int) []byte {
	size := math.Abs(f)
	switch {
	case math.IsNaN(f):
		return append(out, "NaN"...)
	case math.IsInf(f, 1):
		return append(out, "Infinity"...)
	case math.IsInf(f, -1):
		return append(out, "-Infinity"...)
	case isPlain(size):
		start := len(out)
		out = strconv.AppendFloat(out, f, 'f', -1, width)
		if bytes.IndexByte(out[start:], '.') < 0 {
			out = append(out, ".0"...)
		}
		return out
	case f < 0:
		out = append(out, '-')
	}
	digits, point := digitsOf(longDecimal(size, width))
	out = append(append(out, digits[0], '.'), cmp.Or(digits[1:], "0")...)
	return strconv.AppendInt(append(out, 'E'), int64(point-1), 10)
}

// isPlain is the range that Java writes without an exponent, and with the fewest digits that read back the same.
func isPlain(size float64) bool { return size == 0 || 1e-3 <= size && size < 1e7 }

// Decimal is the number that Java writes for a finite double.
func Decimal(f float64) decimal.Decimal {
	if isPlain(math.Abs(f)) {
		return decimal.NewFromFloat(f)
	} else if f < 0 {
		return longDecimal(-f, 64).Neg()
	}
	return longDecimal(f, 64)
}

// digitsOf returns the digits of a number that is not negative, without zeros at the end, and how many stand before the point.
func digitsOf(d decimal.Decimal) (digits string, point int) {
	if d.IsZero() {
		return "", 0
	}
	digits = d.Coefficient().String()
	return strings.TrimRight(digits, "0"), len(digits) + int(d.Exponent())
}

// longDecimal has the digits that Java 8 gives a positive number, which can be more than it needs: 2e23 is 1.9999999999999998E23.
func longDecimal(f float64, width int) decimal.Decimal {
	fraction, exponent := math.Frexp(f)
	significant := min(53, exponent+1074)
	if width == 32 {
		significant = min(24, exponent+149)
	}
	if f < 1<<63 && f == math.Trunc(f) {
		// A whole number loses only the digits that lie well below its last bit.
		var dropped int32
		for noise := uint64(1) << max(0, exponent-significant-2); noise >= 10; noise /= 10 {
			dropped++
		}
		return decimal.NewFromInt(int64(f)).Round(-dropped)
	}
	// Java's estimate of the power of ten, which may be one too high.
	power := int(math.Floor(float64((2*fraction-1.5)*0.289529654) + 0.176091259 + float64(float64(exponent-1)*0.301029995663981)))
	return newDivision(uint64(fraction*(1<<53)), exponent, significant, power).digits(power)
}

// division yields the digits of rest/unit, until what is left lies within margin/unit: Steele and White's method.
type division struct {
	rest, unit, margin *big.Int
	// word is 32 or 64 where Java computes in integers of that size, whose overflow shows in the digits. Else it is 0.
	word int
}

func newDivision(mantissa uint64, exponent, significant, power int) division {
	odd := mantissa >> bits.TrailingZeros64(mantissa)
	restFives, unitFives := max(0, -power), max(0, power)
	restTwos, unitTwos, marginTwos := restFives+exponent-bits.Len64(odd), unitFives, restFives+exponent-1-significant
	if odd == 1 {
		marginTwos-- // the next number below a power of two is nearer
	}
	common := min(restTwos, unitTwos, marginTwos)
	fives := func(n int) *big.Int { return new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(n)), nil) }
	scale := fives(restFives)
	d := division{rest: new(big.Int).SetUint64(odd), unit: fives(unitFives)}
	restBits := bits.Len64(odd) + restTwos - common
	if restFives > 0 {
		restBits += scale.BitLen()
	}
	if needed := max(restBits, unitTwos-common+1+fives(unitFives+1).BitLen()); needed < 32 {
		d.word = 32
	} else if needed < 64 {
		d.word = 64
	}
	d.rest.Lsh(d.rest.Mul(d.rest, scale), uint(restTwos-common))
	d.unit.Lsh(d.unit, uint(unitTwos-common))
	d.margin = scale.Lsh(scale, uint(marginTwos-common))
	return d
}

func (d division) wrap(n *big.Int) *big.Int {
	if d.word == 0 || n.BitLen() < d.word {
		return n
	}
	low := new(big.Int).And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
	return n.SetInt64(int64(low) << (64 - d.word) >> (64 - d.word))
}

func (d division) digits(power int) decimal.Decimal {
	ten, digit, sum := big.NewInt(10), new(big.Int), new(big.Int)
	whole := new(big.Int).Mul(d.unit, ten)
	var n int64
	for place := power; ; place-- {
		digit.QuoRem(d.rest, d.unit, d.rest)
		n = n*10 + digit.Int64()
		d.rest.Mul(d.rest, ten)
		d.wrap(d.margin.Mul(d.margin, ten))
		above := d.wrap(sum.Add(d.rest, d.margin)).Cmp(whole)
		canStay, canRise := d.rest.Cmp(d.margin) < 0, above > 0 || above == 0 && d.word == 0
		if place == power && (power < -3 || power >= 8 || n == 0 && !canRise) {
			continue // Java wants a second digit before an exponent
		} else if place < power && d.margin.Sign() <= 0 {
			canStay, canRise = true, true
		}
		if !canStay && !canRise {
			continue
		}
		if half := sum.Lsh(d.rest, 1).Cmp(whole); canRise && (!canStay || half > 0 || half == 0 && n%2 == 1) {
			n++
		}
		return decimal.New(n, int32(place))
	}
}
