package wire

import "slices"

// worthEliding is the size of a panel below which it is always sent whole.
const worthEliding = 1024

// AppendRedrawn appends the encoded [Panel] drawn, for a client that has the panel old. It leaves
// out the bodies of text areas that have not changed, since a meter beside one may change every second.
func AppendRedrawn(b, old, drawn []byte) []byte {
	if min(len(old), len(drawn)) < worthEliding {
		return append(b, drawn...)
	}
	first, _, _ := FromServer(old)
	second, _, _ := FromServer(drawn)
	was, _ := first.(Panel)
	now, ok := second.(Panel)
	if !ok {
		return append(b, drawn...)
	}
	for i := range now.Widgets {
		if w := &now.Widgets[i]; w.Form == FormTextArea && w.Body == was.Body(w.Key) {
			w.Body, w.Blank = "", true
		}
	}
	return now.Append(b)
}

// Body returns what the first text area with a key holds.
func (m Panel) Body(key uint32) string {
	if i := slices.IndexFunc(m.Widgets, func(w Widget) bool { return w.Form == FormTextArea && w.Key == key }); i >= 0 {
		return m.Widgets[i].Body
	}
	return ""
}

// Mend puts back what [AppendRedrawn] left out, from the panel that m replaces.
func (m Panel) Mend(old Panel) Panel {
	for i := range m.Widgets {
		if w := &m.Widgets[i]; w.Form == FormTextArea && w.Blank {
			w.Body, w.Blank = old.Body(w.Key), false
		}
	}
	return m
}
