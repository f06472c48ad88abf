package main

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"
)

func parseQuery(r *http.Request) url.Values {
	// A semicolon is ordinary text here, but ParseQuery would drop its parameter.
	values, _ := url.ParseQuery(strings.ReplaceAll(r.URL.RawQuery, ";", "%3B"))
	return values
}

// parseInteger accepts only ASCII digits, with a value from minValue to maxValue.
func parseInteger(text string, minValue, maxValue int64) (int64, bool) {
	number, err := strconv.ParseUint(text, 10, 63)
	return int64(number), err == nil && int64(number) >= minValue && int64(number) <= maxValue
}

func parseIntegerParam(query url.Values, name string, minValue, maxValue, defaultValue int64) (int64, error) {
	text := query.Get(name)
	if text == "" {
		return defaultValue, nil
	}
	if number, ok := parseInteger(text, minValue, maxValue); ok {
		return number, nil
	}
	return 0, newBadRequest("bad_query", "%s %q is not an integer from %d to %d", name, text, minValue, maxValue)
}

// isPlainText reports whether text is UTF-8 with no control character.
func isPlainText(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return r < 0x20 || r == 0x7f })
}
