package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

// The kinds of step in Thrift's SASL exchange.
const (
	saslStart    = 1
	saslOK       = 2
	saslBad      = 3
	saslComplete = 5
)

// logIn is the server's side of SASL PLAIN.
func (c *connection) logIn() error {
	err := c.checkLogin()
	kind, text := byte(saslComplete), ""
	if err != nil {
		kind, text = saslBad, err.Error()
	}
	c.sasl = true
	_, unsent := c.socket.Write(append(appendLength([]byte{kind}, len(text)), text...))
	if err != nil {
		return err
	}
	return unsent
}

func (c *connection) checkLogin() error {
	_, mechanism, err := c.readStep()
	if err != nil {
		return err
	}
	kind, payload, err := c.readStep()
	if err != nil {
		return err
	} else if mechanism != "PLAIN" {
		return fmt.Errorf("the login by %.20q is not supported; log in with a user's name and a password", mechanism)
	}
	fields := strings.Split(payload, "\x00")
	if kind != saslOK && kind != saslComplete || len(fields) != 3 { // Java says that it is complete
		return errors.New("the login is not in the form of SASL PLAIN")
	}
	c.user = fields[1]
	return c.checkPassword(fields[2])
}

func (c *connection) readStep() (kind byte, payload string, err error) {
	var header struct {
		Kind   byte
		Length uint32
	}
	if err := binary.Read(c.in, binary.BigEndian, &header); err != nil {
		return 0, "", err
	} else if header.Length > largestLogin {
		return 0, "", fmt.Errorf("the login is longer than %d bytes", largestLogin)
	}
	bytes := make([]byte, header.Length)
	_, err = io.ReadFull(c.in, bytes)
	return header.Kind, string(bytes), err
}

var (
	errWrongPassword = errors.New("the password is wrong; `gulisql serve` says where it is when it starts")
	// errNoPassword is not logged, since a client may try without one before it asks its user.
	errNoPassword = errors.New("the server wants a password; `gulisql serve` says where it is when it starts")
)

// checkPassword admits the connection, or is slow to refuse it, so that guessing takes long.
func (c *connection) checkPassword(password string) error {
	given, wanted := sha256.Sum256([]byte(password)), sha256.Sum256([]byte(c.Password))
	if c.Password == "" || subtle.ConstantTimeCompare(given[:], wanted[:]) == 1 {
		return c.admit(c)
	}
	select {
	case <-time.After(time.Second / 2):
	case <-c.ctx.Done():
	}
	if password == "" || password == "anonymous" { // which JDBC sends for none
		return errNoPassword
	}
	return errWrongPassword
}
