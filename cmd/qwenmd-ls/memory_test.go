package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"qwenmd-ls/internal/memory"
	"qwenmd-ls/internal/testenv"
)

// memoryProject makes an empty repository the working folder, under a new home.
func memoryProject(t testing.TB) (dir string, store func() *memory.Store) {
	testenv.Home(t)
	dir = testenv.Dir(t)
	testenv.Git(t, dir, "init", "-q")
	t.Chdir(dir)
	return dir, func() *memory.Store {
		s, err := newSession()
		if err != nil {
			t.Fatal(err)
		}
		return s.here().Memory
	}
}

func runHere(t testing.TB, args ...string) {
	t.Helper()
	cmd := rootCommand()
	cmd.SetArgs(args)
	cmd.SetOut(io.Discard)
	if err := cmd.Execute(); err != nil {
		t.Fatalf("%q: %v", args, err)
	}
}

func numberedFact(n int) string { return fmt.Sprintf("Service %d listens on port %d", n, 10000+n) }

func TestEightWritersLoseNothing(t *testing.T) {
	dir, store := memoryProject(t)
	const writers, each = 8, 25
	var running sync.WaitGroup
	for w := range writers {
		running.Go(func() {
			for n := w * each; n < (w+1)*each; n++ {
				to := "project"
				if n%4 == 0 {
					to = "qwen"
				}
				if out, err := exec.Command("qwenmd-ls", "remember", "--to", to, numberedFact(n)).CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, out)
				}
			}
		})
	}
	running.Wait()
	st := store()
	index := testenv.Read(t, st.IndexPath(memory.Project))
	if index != st.Index(memory.Project) {
		t.Error("the index is not the one that a rebuild gives")
	}
	all := index + "\n" + testenv.Read(t, filepath.Join(dir, "QWEN.md"))
	for n := range writers * each {
		if count := strings.Count(all, numberedFact(n)+"\n"); count != 1 {
			t.Errorf("%q is there %d times", numberedFact(n), count)
		}
	}
}

// Each command is killed at a random moment of the time that one takes. What was
// once stored must then be whole, in its tier or in a copy for restore.
func TestKillsTearNothing(t *testing.T) {
	_, store := memoryProject(t)
	random := rand.New(rand.NewPCG(1, 2))
	stored := map[string]bool{}
	window := 20 * time.Millisecond
	for n, kills := 0, 0; kills < 200; n++ {
		args := []string{"remember", numberedFact(n)}
		if topics := store().Topics(memory.Project); len(topics) > 3 {
			path := topics[random.IntN(len(topics))].Path
			args = [][]string{args, args, {"forget", "--yes", path}, {"memory", "pin", path}, {"memory", "restore"}, {"dream", "--yes"}}[random.IntN(6)]
		}
		cmd := exec.Command("qwenmd-ls", args...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		timer := time.AfterFunc(window/3+time.Duration(random.Int64N(int64(window))), func() { _ = cmd.Process.Kill() })
		// The window follows the machine's speed, so that some commands finish.
		if err := cmd.Wait(); !timer.Stop() && err != nil {
			kills, window = kills+1, window+window/40
		} else {
			window -= window / 15
		}
		st := store()
		found := map[string]bool{}
		for _, topic := range st.Topics(memory.Project) {
			if !strings.HasSuffix(topic.File.Text, "\n"+topic.Description+"\n") {
				t.Fatalf("%q tore %s: %q", args, topic.Path, topic.File.Text)
			}
			found[topic.Text()], stored[topic.Text()] = true, true
		}
		index, _ := os.ReadFile(st.IndexPath(memory.Project))
		for line := range strings.Lines(string(index)) {
			if _, fact, _ := strings.Cut(strings.TrimSpace(line), " — "); !stored[fact] {
				t.Fatalf("%q tore the index at %q", args, line)
			}
		}
		removals, unreadable := st.Removals()
		copies, _ := json.Marshal(removals)
		if len(st.Invisible(memory.Project)) > 0 || unreadable != nil {
			t.Fatalf("%q left a broken file: %v", args, unreadable)
		}
		for fact := range stored {
			if !found[fact] && !strings.Contains(string(copies), `\n\n`+fact+`\n`) {
				t.Fatalf("%q lost %q", args, fact)
			}
		}
	}
	if len(stored) < 10 {
		t.Errorf("only %d facts were stored, so the kills came too early to test anything", len(stored))
	}
	runHere(t, "remember", "No kill leaves the memory locked")
}

func TestQwenSeesWhatWeWrite(t *testing.T) {
	dir, store := memoryProject(t)
	oracle := testenv.Oracle(t)
	facts := []string{
		"Always use pnpm, not npm",
		"部署之前必须先在预发环境里运行全部的集成测试，并且通知值班的同事😀" + strings.Repeat("，再次确认", 30),
		"---\ntype: nonsense\n---\n[a](../../b.md) stays `text`",
		"L'environnement de préproduction est sur https://staging.example.com",
	}
	for _, tier := range memory.Tiers {
		for i, fact := range facts {
			runHere(t, "remember", "--to", tier.String(), fmt.Sprint("--pin=", i == 0), "--", fact)
		}
		var seen []struct{ Body, FilePath string }
		if err := json.Unmarshal([]byte(oracle(dir, nil, "memory-scan", tier.String())), &seen); err != nil {
			t.Fatal(err)
		}
		index := testenv.Read(t, store().IndexPath(tier))
		for _, fact := range facts {
			i := slices.IndexFunc(seen, func(doc struct{ Body, FilePath string }) bool { return doc.Body == fact })
			if i < 0 || !strings.Contains(index, "]("+store().Rel(tier, seen[i].FilePath)+")") {
				t.Errorf("%s: Qwen does not see or cannot follow %q in\n%s", tier, fact, index)
			}
		}
		if want := oracle(dir, nil, "memory-index", tier.String()); index != want {
			t.Errorf("%s: our index is\n%s\nand Qwen's\n%s", tier, index, want)
		}
	}
	files := []string{memory.ToQwen, memory.ToLocal, memory.ToGlobal}
	for _, to := range files {
		runHere(t, "remember", "--to", to, "A fact for "+to+" about @/components")
	}
	context := oracle(dir, nil, "context")
	for _, to := range files {
		if !strings.Contains(context, "- A fact for "+to+` about \@/components`) {
			t.Errorf("Qwen does not load the fact for %s:\n%s", to, context)
		}
	}
}

func TestARememberedFactReachesTheModel(t *testing.T) {
	dir, _ := memoryProject(t)
	qwen := testenv.Session(t, os.Getenv("HOME"))
	runHere(t, "memory", "set", "team", "on")
	for n, to := range memory.Destinations {
		runHere(t, "remember", "--to", to, numberedFact(n))
	}
	sent := strings.Join(qwen(dir, "-p", "hi"), "\n")
	for n, to := range memory.Destinations {
		if !strings.Contains(sent, numberedFact(n)) {
			t.Errorf("the fact for %s did not reach the model", to)
		}
	}
}

func thousandMemories(b *testing.B) func() *memory.Store {
	_, store := memoryProject(b)
	dir := filepath.Join(store().Dir(memory.Project), "project")
	kinds := []string{
		"The billing service %d is deployed from the release branch", "Always run the migration check %d before merging",
		"Never edit the generated client %d by hand", "第 %d 个服务必须先在预发环境测试",
	}
	for n := range 1000 {
		fact := fmt.Sprintf(kinds[n%len(kinds)], n)
		testenv.Write(b, filepath.Join(dir, fmt.Sprintf("fact-%d.md", n)),
			fmt.Sprintf("---\nname: Fact %d\ndescription: %s\ntype: project\n---\n\n%s.\nWhy: it broke once.\n", n, fact, fact))
	}
	runHere(b, "memory", "index")
	return store
}

func BenchmarkRemember(b *testing.B) {
	dir := filepath.Join(thousandMemories(b)().Dir(memory.Project), "feedback")
	for b.Loop() {
		runHere(b, "remember", "Always run the integration tests before a release")
		b.StopTimer()
		if _, err := os.Stat(dir); err != nil || os.RemoveAll(dir) != nil {
			b.Fatal("nothing was stored")
		}
		b.StartTimer()
	}
}

func BenchmarkMemoryList(b *testing.B) {
	thousandMemories(b)
	for b.Loop() {
		runHere(b, "memory", "list")
	}
}

func BenchmarkDream(b *testing.B) {
	thousandMemories(b)
	for b.Loop() {
		runHere(b, "dream")
	}
}
