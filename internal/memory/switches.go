package memory

import "cmp"

// Switch is one of Qwen's memory settings, as a session sees it.
type Switch struct {
	Name   string `json:"name"`
	Key    string `json:"key"`
	On     bool   `json:"on"`
	Scope  string `json:"scope"`            // a scope of settings, or "environment"
	Source string `json:"source,omitempty"` // the file or variable that decides
}

// switchTable has each switch's name, key, and the variable that overrides it.
var switchTable = [...][3]string{
	{"auto-memory", "memory.enableManagedAutoMemory", ""},
	{"dream", "memory.enableManagedAutoDream", ""},
	{"team", "memory.enableTeamMemory", "QWEN_CODE_MEMORY_TEAM"},
	{"sync", "memory.enableTeamMemorySync", "QWEN_CODE_MEMORY_TEAM_SYNC"},
}

// SwitchNames lists the switches.
func SwitchNames() (names []string) {
	for _, row := range switchTable {
		names = append(names, row[0])
	}
	return names
}

// Switch returns the switch with the given name: auto-memory, dream, team or sync.
func (st *Store) Switch(name string) (Switch, bool) {
	for _, row := range switchTable {
		if row[0] != name {
			continue
		}
		if value := st.settings.Getenv(row[2]); value == "0" || value == "1" {
			return Switch{name, row[1], value == "1", "environment", row[2]}, true
		}
		on, origin := st.settings.Bool(row[1])
		return Switch{name, row[1], on, origin.Scope, origin.Path}, true
	}
	return Switch{}, false
}

// Enabled reports whether Qwen reads a tier.
func (st *Store) Enabled(t Tier) bool { return st.WhyDisabled(t) == "" }

// WhyDisabled says what keeps Qwen from reading a tier, or returns "".
func (st *Store) WhyDisabled(t Tier) string {
	if mode := st.settings.Off; mode != "" {
		return mode + " is set"
	}
	if t != Team {
		return st.whyOff("auto-memory")
	}
	if why := cmp.Or(st.whyOff("auto-memory"), st.whyOff("team")); why != "" || st.settings.Trusted {
		return why
	}
	return "this folder is not trusted"
}

func (st *Store) whyOff(name string) string {
	switch s, _ := st.Switch(name); {
	case s.On:
		return ""
	case s.Scope == "environment":
		return s.Source + " is 0"
	default:
		return s.Key + " is off (`qwenmd-ls memory set " + name + " on`)"
	}
}
