package vector

// arena holds copies of strings, in memory that is used again once it is emptied.
type arena []byte

func (a *arena) lacksRoom(size int) bool { return size > cap(*a)-len(*a) }

func (a *arena) take(size int) []byte {
	const least, most = 256, 16 << 20
	if a.lacksRoom(size) {
		*a = make(arena, 0, max(least, min(2*cap(*a), most), size)) // the strings so far keep the old one
	}
	start := len(*a)
	*a = (*a)[:start+size]
	return (*a)[start:]
}

func (a *arena) hold(text []byte) string {
	room := a.take(len(text))
	copy(room, text)
	return View(room)
}

// AddTextsIn adds rows that are not NULL, for the caller to make of parts of room. That is good until Reset.
func (v *Vector) AddTextsIn(count, size int) (texts []string, room []byte) {
	v.count(size)
	return AddCells[string](v, count), v.arena.take(size)
}

// Hold returns a copy that is good until Reset, so that rows may be made of its parts.
func (v *Vector) Hold(text []byte) string {
	if v.arena.lacksRoom(len(text)) {
		v.Expect(len(text))
	}
	return v.arena.hold(text)
}

// Hold returns a copy that is good until Reset, so that the cells of any column may be made of its parts.
func (b *Batch) Hold(text string) string { return b.arena.hold(Bytes(text)) }
