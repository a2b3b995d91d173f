package diagnostics

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// absolutePath is an absolute path in a section's text.
type absolutePath struct {
	span    source.Span // with "file://", if it has that
	path    string      // with slashes
	home    int         // length of the part that is one person's home folder, or 0
	block   int
	excused func() bool // by the words around it
}

var absolutePathsKey source.Key[[]absolutePath]

// absolutePathsOf returns the section's absolute paths of two names or more.
func absolutePathsOf(body *markdown.Body) []absolutePath {
	return absolutePathsKey.Get(&body.Memo, func() []absolutePath {
		var found []absolutePath
		for i := range body.Blocks {
			block := &body.Blocks[i]
			text := block.Span.In(body.Text)
			if !strings.Contains(text, "/") && !strings.Contains(text, `\`) {
				continue
			}
			for at := block.Span.Start; at < block.Span.End; at++ {
				if body.Text[at] != '/' && body.Text[at] != '\\' {
					continue
				}
				a, ok := absolutePathAt(body.Text[:block.Span.End], at)
				if at = max(at, a.span.End-1); ok {
					a.block, a.excused = i, sync.OnceValue(func() bool { return isOtherMachines(body, i, a.span) })
					found = append(found, a)
				}
			}
		}
		return found
	})
}

// isOtherMachines reports whether the text presents a path as an example, a
// route, or a place on a machine that the team shares.
func isOtherMachines(body *markdown.Body, index int, span source.Span) bool {
	const (
		shared  = "server|container*|docker*|image|vm|服务器|容器|сервер*"
		earlier = shared + "|e g|example*|for instance|such as|like|instead of|never|avoid|don t|not use|get|post|put|patch|delete|route*|endpoint*|url|" +
			"host|remote|production|staging|ssh|scp|rsync|ci|workdir|例如|比如|示例|например|ejemplo*"
	)
	block := &body.Blocks[index]
	if block.Kind == markdown.Code && !isShellBlock(block) && !inWordList(" text txt json jsonc yaml yml toml ini env ", block.Info) {
		return true // sample code
	}
	before, after := sentenceAround(body, block, span)
	return hasCue(leadIn(body, index)+cueWords(strings.ReplaceAll(before, " `", " ")), earlier) || hasCue(cueWords(after), shared)
}

// absolutePathAt reads the path whose first separator is at the given offset.
func absolutePathAt(text string, separator int) (a absolutePath, ok bool) {
	start := separator
	switch {
	case strings.HasSuffix(text[:start], "file:") && strings.HasPrefix(text[start:], "///"):
		start -= len("file:")
	case start >= 2 && text[start-1] == ':' && text[start-2] < utf8.RuneSelf && unicode.IsLetter(rune(text[start-2])):
		start -= len("C:")
	case text[start] != '/':
		return a, false
	}
	opener, _ := utf8.DecodeLastRuneInString(text[:start])
	if start > 0 && !unicode.IsSpace(opener) && !strings.ContainsRune("`\"'(=<*|@[\uFEFF", opener) && !isUnspacedRune(opener) {
		return a, false
	}
	rest := text[separator:min(len(text), separator+maxMentionLength)]
	length := strings.IndexFunc(rest+" ", func(r rune) bool { return !isPathRune(r) && !strings.ContainsRune(`\+~%`, r) })
	if strings.HasPrefix(text[start:], "file:") && len(rest) > len("///C:") && rest[len("///C")] == ':' {
		length = strings.IndexAny(rest+" ", " \t\r\n`\"')>")
	}
	// Between quotes, a name may hold spaces.
	if end := strings.IndexAny(rest, "`\"\n"); end > length && rune(rest[end]) == opener && rest[length] == ' ' {
		if words := strings.Fields(rest[length:end]); len(words) == 1 && strings.IndexAny(words[0], `/\`) > 0 && words[0][0] != '.' {
			length = end
		}
	}
	a.span = source.Span{Start: start, End: separator + len(strings.TrimRight(rest[:length], "."))}
	a.path = strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(a.span.In(text), "file://"), `\\`, "/"), `\`, "/")
	if len(a.path) > 2 && a.path[2] == ':' {
		a.path = a.path[1:]
	}
	a.home = homeLength(a.path)
	return a, strings.Count(strings.TrimSuffix(a.path, "/"), "/") >= 2 && !isPlaceholderName(a.path[:max(a.home, min(len(a.path), len("C:/path/to")))])
}

func hasDriveLetter(path string) bool { return len(path) > 2 && path[1] == ':' }

// homeLength returns the length of the start of path that is a person's home.
func homeLength(path string) int {
	const (
		termux = "/data/data/com.termux/files/home"
		nobody = " user username user-name user_name users you me name someone dev developer john jane johndoe jdoe example test admin " +
			"runner runneradmin node ubuntu debian ec2-user vscode codespace gitpod vagrant jenkins circleci travis docker app appuser deploy www www-data git pi jovyan linuxbrew shared public default all "
	)
	if strings.HasPrefix(path, termux) {
		return len(termux)
	}
	rest := path
	switch {
	case hasDriveLetter(path):
		rest = path[len("C:"):]
	case strings.HasPrefix(path, "/mnt/c/"), strings.HasPrefix(path, "/c/"), strings.HasPrefix(path, "/var/home/"):
		rest = strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(path, "/mnt"), "/c"), "/var")
	}
	homes, rest, _ := strings.Cut(strings.TrimPrefix(rest, "/"), "/")
	user, below, _ := strings.Cut(rest, "/")
	isHomes := homes == "home" || homes == "Users" || hasDriveLetter(path) && strings.EqualFold(homes, "users")
	// "/home/settings" alone is as likely a route.
	if !isHomes || user == "" || below == "" && homes == "home" || inWordList(nobody, strings.ToLower(user)) || !unicode.IsLetter([]rune(user)[0]) && !hasDriveLetter(path) {
		return 0
	}
	return len(path) - len(rest) + len(user)
}
