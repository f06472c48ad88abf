package main

import (
	"bytes"
	"strconv"
)

const (
	priceRule       = "0 or more, with at most 12 integer digits and 6 fraction digits"
	microsPerCent   = 10_000
	maxMicrosDigits = 18
)

// parsePriceMicros converts a well-formed JSON number to millionths, if it satisfies priceRule.
func parsePriceMicros(literal []byte) (micros uint64, ok bool) {
	magnitude, negative := bytes.CutPrefix(literal, []byte("-"))
	shift, length, pendingZeroCount, inFraction := 6, 0, 0, false
scan:
	for index, c := range magnitude {
		switch c {
		case '.':
			inFraction = true
			continue
		case 'e', 'E':
			// ParseInt clamps an exponent that exceeds 32 bits, and the clamped value is also out of range.
			exponent, _ := strconv.ParseInt(string(magnitude[index+1:]), 10, 32)
			shift += int(exponent)
			break scan
		case '0':
			// Zeros are deferred until a nonzero digit follows, so that trailing zeros cannot overflow.
			if micros != 0 {
				pendingZeroCount++
			}
		default:
			if length += pendingZeroCount + 1; length > maxMicrosDigits {
				return 0, false
			}
			micros = multiplyByPowerOfTen(micros, pendingZeroCount+1) + uint64(c-'0')
			pendingZeroCount = 0
		}
		if inFraction {
			shift--
		}
	}
	if micros == 0 {
		return 0, true
	}
	if shift += pendingZeroCount; negative || shift < 0 || length+shift > maxMicrosDigits {
		return 0, false
	}
	return multiplyByPowerOfTen(micros, shift), true
}

func multiplyByPowerOfTen(number uint64, power int) uint64 {
	for range power {
		number *= 10
	}
	return number
}
