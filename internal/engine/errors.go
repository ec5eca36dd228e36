package engine

import (
	"errors"

	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/store/diskfull"
)

// guard turns a panic into an error. A fault of ours must commit nothing, and leave the other sessions running.
func guard(work func() error) (err error) {
	defer sqlerr.Recover(&err)
	return work()
}

func explainFullDisk(err error) error {
	if placed, ok := errors.AsType[*sqlerr.Error](err); ok && diskfull.Is(err) {
		return sqlerr.At(placed.Pos, "%s", diskfull.Explain(errors.New(placed.Message)))
	}
	return diskfull.Explain(err)
}
