package inuse

import (
	"errors"

	"golang.org/x/sys/windows"
)

// isInUse takes a denied access too, which is what a folder with an open file in it gives.
func isInUse(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_DELETE_PENDING)
}
