package diagnostics

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// absolutePath is an absolute path in a section's text.
type absolutePath struct {
	span  source.Span // with "file://", if it has that
	path  string      // with slashes
	home  int         // length of the part that is one person's home folder, or 0
	block int
}

var absolutePathsKey source.Key[[]absolutePath]

// absolutePathsOf returns the section's absolute paths of two names or more,
// except those that the text presents as an example or as another machine's.
func absolutePathsOf(body *markdown.Body) []absolutePath {
	return absolutePathsKey.Get(&body.Memo, func() []absolutePath {
		const elsewhere = "e g|example*|for instance|such as|like|instead of|never|avoid|don t|not use|" +
			"get|post|put|patch|delete|route*|endpoint*|url|server|host|remote|production|staging|container*|docker*|image|vm|ssh|scp|rsync|ci|workdir|" +
			"例如|比如|示例|服务器|容器|например|сервер*|ejemplo*"
		var found []absolutePath
		for i := range body.Blocks {
			block := &body.Blocks[i]
			for at := block.Span.Start; at < block.Span.End; {
				next := strings.IndexAny(body.Text[at:block.Span.End], `/\`)
				if next < 0 {
					break
				}
				a, ok := absolutePathAt(body.Text[:block.Span.End], at+next)
				if at = max(at+next+1, a.span.End); !ok {
					continue
				}
				before, after := sentenceAround(body, block, a.span)
				if !hasCue(leadIn(body, i)+cueWords(before), elsewhere) && !hasCue(cueWords(after), "server|container*|docker|image|vm|服务器|容器") {
					a.block = i
					found = append(found, a)
				}
			}
		}
		return found
	})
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
