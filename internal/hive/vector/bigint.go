package vector

// BigintArithmetic is the kernel of +, - or *, which wrap around.
func BigintArithmetic(op byte) Kernel {
	return func(rows int, args []*Vector, out *Vector) error {
		results := NullWhere[int64](out, args[0], rows)
		as, bs := args[0].Ints[:len(results)], args[1].Ints[:len(results)]
		nulls, others := FlagBytes(out.Nulls)[:len(results)], FlagBytes(args[1].Nulls)[:len(results)]
		for row, a := range as {
			switch op {
			case '+':
				a += bs[row]
			case '-':
				a -= bs[row]
			default:
				a *= bs[row]
			}
			isNull := nulls[row] | others[row]
			results[row], nulls[row] = a&(int64(isNull)-1), isNull
		}
		return nil
	}
}
