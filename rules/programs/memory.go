package programs

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// A memory is saved as text that keeps the order of its keys: {"x"=3,1=true,"sub"={},}.

// maxMemoryDepth is how deep tables may lie in a memory.
const maxMemoryDepth = 8

// memorise returns the text of a memory, which is "" for an empty one.
func (m *machine) memorise(memory lua.LValue) string {
	if _, ok := memory.(*lua.LTable); !ok {
		m.vm.Fail("memory must stay a table, and is now %s", m.vm.Describe(memory))
	}
	m.text = m.text[:0]
	if m.spell(memory, 0); len(m.text) == len("{}") {
		return ""
	}
	m.vm.ChargeBytes(len(m.text))
	return string(m.text)
}

func (m *machine) spell(v lua.LValue, depth int) {
	switch v := v.(type) {
	case lua.LBool:
		m.text = strconv.AppendBool(m.text, bool(v))
	case lua.LNumber:
		m.text = strconv.AppendFloat(m.text, float64(v), 'g', -1, 64)
	case lua.LString:
		m.fit(len(v))
		m.text = strconv.AppendQuoteToASCII(m.text, string(v))
	case *lua.LTable:
		if depth == maxMemoryDepth {
			m.vm.Fail("memory may hold tables %d deep; does one hold itself?", maxMemoryDepth)
		}
		m.text = append(m.text, '{')
		for _, key := range m.vm.Keys(v) {
			if key.Type() == lua.LTTable {
				m.vm.Fail("a key in memory cannot be a table")
			}
			m.vm.Charge(4)
			m.spell(key, depth+1)
			m.text = append(m.text, '=')
			m.spell(v.RawGet(key), depth+1)
			m.text = append(m.text, ',')
		}
		m.text = append(m.text, '}')
	default:
		m.vm.Fail("memory keeps numbers, text, true, false and tables, not %s; for a thing, keep its id", m.vm.Describe(v))
	}
	m.fit(0)
}

func (m *machine) fit(more int) {
	if len(m.text)+more > m.rules.cfg.Memory {
		m.vm.Overrun("a script may keep %d bytes of memory, and this would be more; have it forget something", m.rules.cfg.Memory)
	}
}

// recall reads what memorise wrote. It makes an empty memory of anything else.
func (m *machine) recall(text string) lua.LValue {
	if v, _ := m.read(text, 0); v.Type() == lua.LTTable {
		return v
	}
	return m.vm.NewTable(0, 0)
}

// read returns the value at the start of some text, or nil, and the rest of the text.
func (m *machine) read(text string, depth int) (lua.LValue, string) {
	if strings.HasPrefix(text, "{") && depth < maxMemoryDepth {
		t := m.vm.NewTable(0, 4)
		for text = text[1:]; !strings.HasPrefix(text, "}"); {
			var key, value lua.LValue
			key, text = m.read(text, depth+1)
			if value, text = m.read(strings.TrimPrefix(text, "="), depth+1); key == lua.LNil || value == lua.LNil {
				return lua.LNil, ""
			}
			if _, named := key.(lua.LString); named {
				m.vm.Charge(8)
				t.RawSet(key, value)
			} else {
				m.vm.Set(t, key, value)
			}
			text = strings.TrimPrefix(text, ",")
		}
		return t, text[1:]
	}
	if strings.HasPrefix(text, `"`) {
		quoted, _ := strconv.QuotedPrefix(text)
		if s, err := strconv.Unquote(quoted); err == nil {
			m.vm.ChargeBytes(len(s))
			return lua.LString(s), text[len(quoted):]
		}
	}
	end := max(strings.IndexAny(text, "=,"), 0)
	if word := text[:end]; word == "true" || word == "false" {
		return lua.LBool(word == "true"), text[end:]
	} else if n, err := strconv.ParseFloat(word, 64); err == nil {
		return lua.LNumber(n), text[end:]
	}
	return lua.LNil, ""
}
