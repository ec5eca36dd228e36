package storage

import (
	"context"
	"fmt"

	"github.com/gulisql/gulisql/internal/plan"
)

func (s Scan) openText(_ context.Context, files []dataFile) (plan.Rel, int, error) {
	return nil, 0, fmt.Errorf("%s is text, and text tables cannot be read", s.Display(files[0].path))
}
