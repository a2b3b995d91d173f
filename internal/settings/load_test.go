package settings

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/internal/testenv"
)

// session loads the settings for app in a tree whose home folder is home.
func session(t *testing.T, archive string, vars map[string]string) (q *Qwen, root string) {
	t.Helper()
	root = testenv.Tree(t, archive)
	all := testenv.Vars(filepath.Join(root, "home"))
	maps.Copy(all, vars)
	return Load(source.NewSnapshot(), NewEnv(all), filepath.Join(root, "app")), root
}

func TestLayers(t *testing.T) {
	q, _ := session(t, `
-- home/system/system-defaults.json --
{"memory": {"enableAutoSkill": true, "enableTeamMemory": true}}
-- home/.qwen/settings.json --
{"memory": {"enableTeamMemory": false, "enableManagedAutoDream": false, "autoSkillConfirm": false}}
-- app/.qwen/settings.json --
{"memory": {"enableManagedAutoDream": "false", "autoSkillConfirm": null, "enableTeamMemorySync": true},
 "memory.enableManagedAutoMemory": false}
-- home/system/settings.json --
{"memory": {"enableTeamMemorySync": false}}
`, nil)
	for _, want := range []struct {
		key   string
		value bool
		scope string
	}{
		{"enableAutoSkill", true, "system-defaults"},
		{"enableTeamMemory", false, "user"},
		{"enableManagedAutoDream", true, "project"},
		{"autoSkillConfirm", true, "default"},
		{"enableManagedAutoMemory", true, "default"},
		{"enableTeamMemorySync", false, "system"},
	} {
		if value, origin := q.Bool("memory." + want.key); value != want.value || origin.Scope != want.scope {
			t.Errorf("got %v from %s, want %+v", value, origin.Scope, want)
		}
	}
}

func TestBrokenFiles(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"app/.qwen/settings.json", `{"context": {"fileName": "X.md"},}`, ""},
		{"app/.qwen/settings.json", `[]`, "settings.json:1: the file must hold a JSON object"},
		{"home/.qwen/settings.json", "{\n\"a\": 1,\n}", "settings.json:2: a trailing comma"},
		{"home/.qwen/settings.json", "{\n\n'a': 1}", "settings.json:3: invalid character"},
		{"home/.qwen/settings.json", "\xff\xfe{\x00}\x00", "UTF-16"},
		{"home/.qwen/settings.json", "", "the file is empty"},
		{"home/.qwen/settings.json", strings.Repeat("[", MaxJSONSize/2), "exceeded max depth"},
		{"home/.qwen/settings.json", strings.Repeat("[", MaxJSONSize), ""}, // past our limit, not Qwen's
	} {
		q, _ := session(t, "-- "+c.file+" --\n"+c.text+"\n", nil)
		if (q.Err == nil) != (c.want == "") || q.Err != nil && !strings.Contains(q.Err.Error(), c.want) || q.FileNames[0] != "QWEN.md" {
			t.Errorf("%s with %.20q: error %v and names %v, want %q", c.file, c.text, q.Err, q.FileNames, c.want)
		}
	}
}

func TestVariables(t *testing.T) {
	q, root := session(t, `
-- home/.env --
QWEN_HOME=~/config
C=home
QWEN_D=home
-- home/config/.env --
B=global
C=global
-- home/config/settings.json --
{"env": {"QWEN_D": "setting", "QWEN_E": "setting", "QWEN_RUNTIME_DIR": "x"}, "advanced": {"runtimeOutputDir": "$A/${B}/$UNSET/${"}}
-- .env --
F=too far up
-- app/.env --
A=project
B=project
QWEN_CODE_MEMORY_PROJECT_SCOPE=workspace
`, map[string]string{"A": "process"})
	for name, want := range map[string]string{
		"A": "process", "B": "project", "C": "global", "QWEN_D": "home", "QWEN_E": "setting", "F": "",
		"QWEN_RUNTIME_DIR": "", "QWEN_CODE_MEMORY_PROJECT_SCOPE": "",
	} {
		if got := q.Getenv(name); got != want {
			t.Errorf("%s = %q, want %q", name, got, want)
		}
	}
	if dir, _ := q.String("advanced.runtimeOutputDir"); dir != "process/global/$UNSET/${" || q.Global != filepath.Join(root, "home", "config") {
		t.Errorf("runtime folder %q, global folder %q", dir, q.Global)
	}
}

func TestUntrustedProjectHasNoSay(t *testing.T) {
	q, _ := session(t, `
-- home/.qwen/settings.json --
{"security": {"folderTrust": {"enabled": true}}}
-- app/.qwen/settings.json --
{"security": {"folderTrust": {"enabled": false}}, "context": {"fileName": "X.md"}}
-- app/.env --
A=project
`, nil)
	if q.Trusted || q.FileNames[0] != "QWEN.md" || q.Getenv("A") != "" {
		t.Errorf("trusted %v, names %v, A=%q", q.Trusted, q.FileNames, q.Getenv("A"))
	}
}

func TestOnlySettingsBuffersMakeANewValue(t *testing.T) {
	q, _ := session(t, "-- app/QWEN.md --\n", nil)
	s := source.NewSnapshot()
	first := Load(s, q.Env, q.Dir)
	if s = s.WithBuffer(source.NewFile(filepath.Join(q.Dir, "QWEN.md"), "x")); Load(s, q.Env, q.Dir) != first {
		t.Error("an edit of QWEN.md read the settings again")
	}
	edited := s.WithBuffer(source.NewFile(q.ProjectFile, `{"context": {"fileName": "X.md"}}`))
	if got := Load(edited, q.Env, q.Dir).FileNames; got[0] != "X.md" || Load(s, q.Env, q.Dir) != first {
		t.Errorf("names with an unsaved setting: %v", got)
	}
}

func TestLongListsAreCut(t *testing.T) {
	list := "[" + strings.Repeat(`"a", `, MaxListEntries) + `"b"]`
	q, _ := session(t, "-- app/.qwen/settings.json --\n"+`{"context": {"fileName": `+list+`, "includeDirectories": `+list+"}}\n", nil)
	if len(q.FileNames) != MaxListEntries || len(q.IncludeDirectories()) != MaxListEntries {
		t.Errorf("%d names and %d folders", len(q.FileNames), len(q.IncludeDirectories()))
	}
}

func TestDotenv(t *testing.T) {
	got := parseDotenv("\uFEFFA=1\r\n# B=2\nexport C = two words # note\nnot a line\nD: 4\nE=\"x\\n#y\" # note\nF='a\nG=b'\nH=$A\nI=\"open\nJ=\nK:1")
	want := map[string]string{"A": "1", "C": "two words", "D": "4", "E": "x\n#y", "F": "a\nG=b", "H": "$A", "I": `"open`, "J": ""}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzDotenv(f *testing.F) {
	f.Add("export A='b\nc' # d\nE: \"f\\\"\"")
	f.Fuzz(func(t *testing.T, text string) {
		vars := parseDotenv("FIRST_LINE=1\n" + text)
		if vars["FIRST_LINE"] != "1" && !strings.Contains(text, "FIRST_LINE") {
			t.Errorf("later text changed the first line: %q", vars)
		}
		for name, value := range vars {
			if name == "" || len(value) > len(text)+1 {
				t.Errorf("%q = %q is not from the text", name, value)
			}
		}
	})
}
