package javanumber

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/shopspring/decimal"
)

// Format writes an exact number. A half goes to the even digit.
func (p *Pattern) Format(d decimal.Decimal) string {
	size := d.Abs().Shift(p.shift)
	return p.around(d.IsNegative(), p.layOut(size.RoundBank(p.places(size))))
}

// FormatFloat writes a double.
func (p *Pattern) FormatFloat(f float64) string {
	size := math.Abs(f) * math.Pow10(int(p.shift))
	if math.IsNaN(f) {
		return "\uFFFD"
	} else if math.IsInf(size, 0) {
		return p.around(f < 0, "∞")
	}
	d := Decimal(size)
	places := p.places(d)
	rounded := d.RoundBank(places)
	if d.Sub(rounded).Abs().Equal(decimal.New(5, -places-1)) {
		// Only the binary value tells a true half. Java 8 takes none of a whole number for one.
		switch side := new(big.Rat).SetFloat64(size).Cmp(d.Rat()); {
		case side > 0 || size == math.Trunc(size) && size < 1<<63:
			rounded = d.RoundUp(places)
		case side < 0:
			rounded = d.RoundDown(places)
		}
	}
	return p.around(math.Signbit(f), p.layOut(rounded))
}

func (p *Pattern) around(negative bool, number string) string {
	if negative {
		return p.negative.prefix + number + p.negative.suffix
	}
	return p.positive.prefix + number + p.positive.suffix
}

// places is the decimal place at which a number is rounded.
func (p *Pattern) places(d decimal.Decimal) int32 {
	if p.exponentDigits == 0 {
		return int32(p.mostFraction)
	}
	_, point := digitsOf(d)
	return int32(p.mostWhole + p.mostFraction - point)
}

func zeros(n int) string { return strings.Repeat("0", max(0, n)) }

func (p *Pattern) layOut(d decimal.Decimal) string {
	if p.exponentDigits > 0 {
		return p.scientific(d)
	}
	whole, fraction, _ := strings.Cut(d.String(), ".")
	whole = strings.TrimLeft(whole, "0")
	whole, fraction = zeros(p.leastWhole-len(whole))+whole, fraction+zeros(p.leastFraction-len(fraction))
	if whole+fraction == "" {
		whole = "0"
	}
	return p.join(Grouped(whole, p.groupSize), fraction)
}

func (p *Pattern) join(whole, fraction string) string {
	if fraction == "" && !p.alwaysPoint {
		return whole
	}
	return whole + "." + fraction
}

func (p *Pattern) scientific(d decimal.Decimal) string {
	digits, point := digitsOf(d)
	whole := p.leastWhole
	if step := p.mostWhole; step > 1 && step > p.leastWhole {
		// As in ##0.0E0, the exponent is a multiple of the number of whole digits.
		if whole = 1; digits != "" {
			whole += ((point-1)%step + step) % step
		}
	}
	exponent, sign := point-whole, ""
	if digits == "" {
		exponent = 0
	} else if exponent < 0 {
		exponent, sign = -exponent, "-"
	}
	digits += zeros(max(whole, p.leastWhole+p.leastFraction) - len(digits))
	return fmt.Sprintf("%sE%s%0*d", p.join(digits[:whole], digits[whole:]), sign, p.exponentDigits, exponent)
}

// Grouped puts a comma before every size digits from the right.
func Grouped(digits string, size int) string {
	var out strings.Builder
	for i := range len(digits) {
		if size > 0 && i > 0 && (len(digits)-i)%size == 0 {
			out.WriteByte(',')
		}
		out.WriteByte(digits[i])
	}
	return out.String()
}
