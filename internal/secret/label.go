package secret

import (
	"strings"

	"qwenmd-ls/internal/source"
)

// longestValue is the length of the longest value that a label alone marks.
const longestValue = 512

// labelDetectors find values that have no shape of their own by the word before them.
func labelDetectors() []detector {
	var all []detector
	label := func(kind string, genuine func(value string, quoted bool) bool, words ...string) {
		for _, w := range words {
			all = append(all, detector{w, func(text string, at int) (Match, bool) {
				// "bypass" and "monkey" are no labels; "PGPASSWORD" and "apiKey" are.
				if len(w) <= 4 && at > 0 && letter(text[at-1]) && (upper(text[at-1]) || lower(text[at])) {
					return Match{}, false
				}
				span, quoted := valueAfter(text, at, at+len(w))
				if w == "pass" && !assigned(text, at, span) {
					return Match{}, false
				}
				return Match{kind, span}, span.Len() > 0 && genuine(span.In(text), quoted)
			}})
		}
	}
	label("password", realPassword, "password", "passwd", "passphrase", "pass", "pwd",
		"密码", "密碼", "口令", "пароль", "Пароль", "mot de passe", "contraseña", "passwort", "senha", "パスワード", "비밀번호")
	label("secret key", realKey, "secret", "secret_key", "secretkey", "secret key", "secret-key", "private_key", "privatekey",
		"access_key", "accesskey", "access key", "access-key", "accountkey", "encryption_key", "signing_key", "密钥", "密鑰")
	label("API key", realKey, "api_key", "apikey", "api-key", "api key")
	label("token", realKey, "token", "bearer", "authorization: basic", "令牌")
	return all
}

// assigned tells DB_PASS=x and "pass": "x" from the passes of tests and compilers.
func assigned(text string, at int, value source.Span) bool {
	return value.Len() > 0 && (at > 0 && word(text[at-1]) || strings.ContainsAny(text[at:value.Start], `="'`))
}

// valueAfter returns the value that the label at text[start:end] is given, if any.
func valueAfter(text string, start, end int) (value source.Span, quoted bool) {
	closed := skip(text, end, oneOf("\"'`*]\\"), 4)
	i := skipBlanks(text, closed)
	i = skipOwner(text, i)
	if n := separator(text[i:]); n > 0 && (!letter(text[i]) || i > closed) {
		i += n
	} else if i == closed || !takesBareValue(text, start, end, i) {
		return value, false
	}
	i = skipBlanks(text, skip(text, skipBlanks(text, i), oneOf("*"), 3))
	i = skipToLoneWord(text, end, i)
	from := skip(text, i, oneOf("\"'`\\"), 3)
	quoted = from > i && text[from-1] != '`'
	to := skip(text, from, inValue, longestValue)
	run := text[from:to]
	if len(run) == longestValue || strings.HasSuffix(run, "...") || strings.HasPrefix(text[to:], "…") {
		return value, false
	}
	if from == i { // punctuation belongs to the sentence, and "&name=" starts the next parameter
		to = from + parameterEnd(run)
		to = from + len(strings.TrimRight(text[from:to], ".,;:)]}*|"))
	} else if to == len(text) || text[to] == ' ' { // a phrase, such as a field's description
		return value, false
	}
	if count(text[from:to], oneOf(":=")) > 4 { // a chain of labels, each of which would be judged in turn
		return value, false
	}
	return source.Span{Start: from, End: to}, quoted
}

// skipToLoneWord steps to the next line if a label that ends at end has only a
// colon after it, and that line has only a word, which is no key of its own.
func skipToLoneWord(text string, end, i int) int {
	next := skip(text, i, oneOf("\r"), 1)
	if !strings.HasPrefix(text[next:], "\n") || !strings.ContainsAny(text[end:i], ":：") {
		return i
	}
	next = skipBlanks(text, next+1)
	line, _, _ := strings.Cut(text[next:min(len(text), next+longestValue)], "\n")
	if line = strings.TrimRight(line, "= \t\r"); strings.ContainsAny(line, " \t:=") || strings.HasPrefix(line, "```") {
		return i
	}
	return next
}

// parameterEnd returns the length of the first value in "value&name=next".
func parameterEnd(run string) int {
	for i := range len(run) {
		if c := run[i]; c == '&' || c == ';' || c == ',' {
			if end := skip(run, i+1, word, len(run)); end > i+1 && end < len(run) && run[end] == '=' {
				return i
			}
		}
	}
	return len(run)
}

// skipBlanks also steps over the wide and no-break spaces of Chinese and French.
func skipBlanks(text string, i int) int {
	const most = 40 // enough to align a column
	rest := text[i:min(len(text), i+most)]
	return i + len(rest) - len(strings.TrimLeft(rest, " \t\u00a0\u202f\u3000"))
}

// skipOwner steps over the middle of "password for the staging database is".
func skipOwner(text string, i int) int {
	if !strings.HasPrefix(text[i:], "for ") && !strings.HasPrefix(text[i:], "of ") {
		return i
	}
	end := skip(text, i, func(c byte) bool { return word(c) || c == ' ' }, 60)
	if j := strings.Index(text[i:end], " is "); j >= 0 {
		return i + j + 1
	}
	if strings.HasPrefix(text[end:], ": ") {
		return end
	}
	return i
}

// separator returns the length of the sign or word that gives a label its value.
func separator(text string) int {
	for _, s := range []string{":=", "=>", ":", "=", "：", "is: ", "is ", "est ", "ist ", "es ", "是：", "是", "为：", "为", "為", "は", "— ", "| "} {
		sign, spaced := strings.CutSuffix(s, " ")
		if strings.HasPrefix(text, sign) && (!spaced || skipBlanks(text, len(sign)) > len(sign)) {
			return len(sign)
		}
	}
	return 0
}

// takesBareValue holds for "--password x", "Bearer x", "with password x", "密码 x" and "password `x`".
func takesBareValue(text string, start, end, value int) bool {
	label := strings.ToLower(text[start:end])
	return strings.HasSuffix(text[:start], "--") || label == "bearer" || strings.HasSuffix(label, "basic") ||
		strings.HasSuffix(text[:start], "with ") || text[start] >= 0xe0 || value < len(text) && text[value] == '`'
}

// matchURL finds the password in scheme://user:password@host.
func matchURL(text string, at int) (Match, bool) {
	start := at + len("://")
	inAuthority := func(c byte) bool { return ' ' < c && c < 0x7f && strings.IndexByte("/\"'`\\", c) < 0 }
	authority := text[start:skip(text, start, inAuthority, longestValue)]
	last := strings.LastIndexByte(authority, '@')
	if last < 0 {
		return Match{}, false
	}
	user, password, _ := strings.Cut(authority[:last], ":")
	// "http://host:8080,me@example.org" has a port, not a password.
	if i := skip(password, 0, digit, 5); i > 0 && i < len(password) && oneOf("?#,;)]>|")(password[i]) {
		return Match{}, false
	}
	host := authority[last+1:]
	remote := strings.Contains(host, ".") && !strings.HasPrefix(host, "127.") && !strings.Contains(host, "example")
	from := start + len(user) + 1
	return Match{"password in a URL", source.Span{Start: from, End: from + len(password)}},
		password != user && !announced(user) && (realPassword(password, true) || remote && len(password) >= 6 && !notAValue(password))
}
