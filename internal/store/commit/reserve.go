package commit

import (
	"crypto/rand"
	"io"
	"os"
)

// reserveFile holds back the room that a removal needs for its journal on a full disk.
const reserveFile = "reserve"

// KeepReserve holds back at least size bytes, or what the disk has, now and again after the transaction.
func (tx *Tx) KeepReserve(size int64) {
	if tx.store.Throwaway {
		return
	}
	tx.reserve = max(tx.reserve, size)
	file, err := os.OpenFile(tx.store.meta(reserveFile), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return
	}
	if info, err := file.Stat(); err == nil {
		tx.reserve = max(tx.reserve, info.Size())
		_, _ = io.CopyN(io.NewOffsetWriter(file, info.Size()), rand.Reader, tx.reserve-info.Size()) // Some file systems store zeros in no room.
	}
	_ = file.Close()
}

// UseReserve frees the reserve until Close. It is for a transaction that leaves less than it found.
func (tx *Tx) UseReserve() { _ = tx.store.disk().Remove(tx.store.meta(reserveFile)) }

// isOneRemoval reports whether one rename makes the whole change, which then needs no journal and no room.
func (j journal) isOneRemoval() bool {
	return len(j.Moves) == 1 && j.Moves[0].To == "" && len(j.Folders) == 0
}

func (s Store) removeAtOnce(j journal) error {
	if staging := s.own(stagingFolder); within(staging, j.Moves[0].Slot) && !exists(staging) {
		j.Moves[0].Slot = staging // There was no room even for that folder.
	}
	return s.take(j)
}
