package java

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gulisql/gulisql/internal/hive/settings"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// The first byte of a request to the bridge. What follows it, and what the reply holds, stands beside each.
const (
	load   = 'L' // a class's name and jars; its number, its kind, and whether it is volatile
	bind   = 'B' // a class's number, OVER, DISTINCT, and each argument's type and constant; the use's number and type
	call   = 'C' // a use's number, a count, and that many rows; a value for each
	end    = 'E' // a use's number; how many rows it gave when closed
	forget = 'F' // ends all the numbers
)

// The status of a reply.
const (
	done = iota
	failed
	lacksClass
)

const longestMessage = 1 << 30

// thrown is an exception of the user's function. The JVM goes on after it.
type thrown string

func (t thrown) Error() string { return value.Printable(string(t)) }

// missingClass is the name of a class that is not on the class path.
type missingClass string

func (m missingClass) Error() string {
	return "the class " + value.Printable(string(m)) + " is not found"
}

// limits say how long a statement waits for the JVM.
type limits struct {
	ctx     context.Context
	timeout time.Duration // of one request; 0 for none
}

// ask sends a request, and waits for its reply. A JVM that does not answer is ended, and fails every later request.
func (j *jvm) ask(within limits, request []byte) (*reply, error) {
	if len(request) > longestMessage {
		return nil, errors.New("its arguments for one group, or for one batch of rows, are larger than 1 GiB")
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if err := cmp.Or(j.failure, within.ctx.Err()); err != nil {
		return nil, err
	}
	ctx, cancel := within.ctx, func() {}
	if within.timeout > 0 {
		ctx, cancel = context.WithTimeout(ctx, within.timeout)
	}
	defer cancel()
	spare := context.AfterFunc(ctx, j.process.Stop)
	status, body, err := j.exchange(request)
	switch spared := spare(); {
	case !spared && within.ctx.Err() == nil:
		j.failure = fmt.Errorf("it gave no answer in %s, which is %s, so Java was stopped", within.timeout, settings.TaskTimeout)
	case !spared:
		j.failure = within.ctx.Err()
	case err != nil:
		j.process.Stop()
		j.failure = j.process.Failure("the JVM ended with %s", cmp.Or(j.process.Wait(), errors.New("exit status 0")))
	case status == lacksClass:
		return nil, missingClass(body)
	case status != done:
		return nil, thrown(body)
	}
	return &reply{rest: body}, j.failure
}

func (j *jvm) exchange(request []byte) (status byte, body []byte, err error) {
	if _, err := j.process.Stdin.Write(append(appendCount(nil, len(request)), request...)); err != nil {
		return 0, nil, err
	}
	// The JVM itself may print before a reply, such as a warning, and so may a function.
	for seen := []byte{}; !bytes.HasSuffix(seen, j.mark); {
		next, err := j.replies.ReadByte()
		if err != nil {
			return 0, nil, err
		}
		seen = append(seen[max(0, len(seen)-len(j.mark)):], next)
	}
	var head [5]byte
	if _, err := io.ReadFull(j.replies, head[:]); err != nil {
		return 0, nil, err
	}
	body = make([]byte, binary.BigEndian.Uint32(head[1:]))
	_, err = io.ReadFull(j.replies, body)
	return head[0], body, err
}
