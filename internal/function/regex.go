package function

import "regexp"

// WholeMatcher compiles a regular expression into a test of whether it matches a whole text.
func WholeMatcher(pattern string) (func(string) bool, error) {
	compiled, err := regexp.Compile("^(?:" + pattern + ")$")
	if err != nil {
		return nil, err
	}
	return compiled.MatchString, nil
}
