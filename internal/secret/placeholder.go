package secret

import (
	"iter"
	"slices"
	"strings"
)

// standIn reports whether the part of a credential after its prefix was typed
// by a person to show the form.
func standIn(body string) bool {
	return filler(body) || announced(body) || wordy(body) && strings.ContainsAny(body, "-_")
}

// filler holds for text that is padded to length. Real keys have short runs of
// zeros, so those must make up much of it.
func filler(value string) bool {
	return strings.Contains(value, "xxxxxx") || strings.Contains(value, "XXXXXX") || 3*count(value, oneOf("0xX")) > 2*len(value)
}

// announced holds for text that says it is to be replaced. Short words count
// only when they stand alone, as random text holds them now and then.
func announced(value string) bool {
	lowered := strings.ToLower(value)
	for _, w := range []string{"example", "placeholder", "changeme", "changeit", "redacted", "replace", "yourapi", "yourkey", "yourtoken", "yourpass", "yoursecret"} {
		if strings.Contains(lowered, w) {
			return true
		}
	}
	for w := range strings.FieldsFuncSeq(lowered, func(r rune) bool { return r > 0x7f || !alnum(byte(r)) }) {
		switch w {
		case "your", "here", "change", "dummy", "fake", "sample", "insert", "todo", "xxx", "xxxx", "xxxxx", "votre", "aqui":
			return true
		}
	}
	return false
}

// words yields the runs of letters in value, split where camelCase starts a word.
func words(value string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(value); {
			end := skip(value, skip(value, i, upper, len(value)), lower, len(value))
			if end > i && !yield(value[i:end]) {
				return
			}
			i = max(end, i+1)
		}
	}
}

// wordy tells a name made of words from random text, whose runs of letters are
// short, poor in vowels and mixed with digits.
func wordy(value string) bool {
	runs, letters := 0, 0
	for w := range words(value) {
		if len(w) > 24 || len(w) >= 10 && 9*count(w, oneOf("aeiouAEIOU")) < 2*len(w) {
			return false
		}
		runs++
		letters += len(w)
		if len(w) > 2 && upper(w[1]) && lower(w[len(w)-1]) { // as in "HTTPServer", but mostly by chance
			runs++
		}
	}
	return runs > 0 && 2*letters >= 9*runs && 6*count(value, digit) <= letters && !scattered(value)
}

// scattered holds when digits sit between letters in several places.
func scattered(value string) bool {
	n := 0
	for i := 1; i < len(value); i++ {
		if digit(value[i-1]) && letter(value[i]) {
			n++
		}
	}
	return n > 1
}

// generic are the words of which example passwords, types and algorithms are made.
const generic = " password passwd pass passw rd p ssw ssword pwd pw secret token key api my the a some new old strong secure " +
	"user username test testing dev demo local db default foo bar baz abc x postgres mysql redis mongo root guest " +
	"string str text char varchar int uint u bytes base utf hash hashed bcrypt scrypt argon id i d pbkdf sha md aes gcm cbc rsa ed private hs rs hmac " +
	"min max len length chars characters oauth v rfc encrypted encoded name field required optional null none true false "

// isGeneric also holds for words run together, as in "mysecretpassword".
func isGeneric(word string) bool {
	word = strings.ToLower(word)
	for _, ending := range []string{"password", "pass", "secret"} {
		if word != ending {
			word = strings.TrimSuffix(word, ending)
		}
	}
	return strings.Contains(generic, " "+word+" ")
}

// template holds for "<name>", "{name}", "list[str]" and "required|min:8".
func template(value string) bool {
	inName := func(c byte) bool { return word(c) || oneOf(".:$,")(c) }
	for i := range len(value) {
		if oneOf("<{[")(value[i]) {
			if end := skip(value, i+1, inName, len(value)); end == len(value) || oneOf(">}]")(value[end]) {
				return true
			}
		}
	}
	bars := strings.Count(value, "|")
	return bars > 0 && count(value, inName)+bars == len(value) || strings.Contains(value, "</")
}

// notAValue holds for a reference, an expression, a path or an example.
func notAValue(value string) bool {
	switch {
	case oneOf("<{[(/~.-=:")(value[0]), reference(value), template(value), filler(value), announced(value), code(value):
		return true
	case strings.Contains(value, "...") || strings.Contains(value, "***") || strings.Contains(value, "://"):
		return true
	case strings.Count(value, "$") > 2 && strings.Count(value, "$") == count(value, oneOf("$!@#%^&*")): // a hash
		return true
	}
	for w := range words(value) {
		if !isGeneric(w) {
			return false
		}
	}
	// Digits alone are a password only when there are many, in no order.
	return count(value, digit) < len(value) || len(value) < 8 || strings.Contains(value, "1234") || strings.Count(value, value[:1]) == len(value)
}

// reference holds for $NAME, %NAME%, $(command) and a format verb, but not for
// a password that merely starts with such a sign.
func reference(value string) bool {
	return oneOf("$%*@&#!")(value[0]) &&
		(len(value) < 8 || strings.ContainsAny(value, "({:_") || count(value, digit) == 0 || count(value, lower) == 0)
}

// code holds for a call, an index, a member, a path or the name of a variable.
func code(value string) bool {
	if name, _, called := strings.Cut(strings.ReplaceAll(value, "[", "("), "("); called && count(name, digit) <= 3 &&
		count(name, word)+strings.Count(name, ".")+strings.Count(name, ":") == len(name) {
		return true
	}
	parts := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("._/:=,", r) })
	if len(parts) < 2 {
		return false
	}
	// "Summer_2024" is a password; "db.password2" and "S3_PASSWORD" are names.
	return !slices.ContainsFunc(parts, func(p string) bool {
		return count(p, word) < len(p) || count(p, digit) > 2 && !isGeneric(strings.TrimRight(p, "0123456789")) ||
			scattered(p) || len(p) > 12 && !wordy(p)
	})
}

// realPassword wants more than a plain word, which may be prose, a type or a variable.
func realPassword(value string, quoted bool) bool {
	if len(value) < 6 || notAValue(value) {
		return false
	}
	if count(value, digit) > 0 {
		// "8-character" and "256-bit" describe a password.
		i := skip(value, 0, oneOf("0123456789-+~"), len(value))
		return i == len(value) || !strings.ContainsAny(value[:i], "-+~") || !wordy(value[i:])
	}
	if strings.ContainsAny(strings.TrimRight(value, "!?"), "!@#$%^&*") {
		return len(value) >= 8
	}
	if !wordy(value) && count(value, upper) >= 4 && count(value, lower) >= 4 {
		return true
	}
	for w := range words(value) {
		if isGeneric(w) {
			return false
		}
	}
	return quoted && len(value) >= 16 && count(value, upper) == 0 // a passphrase
}

// realKey wants text that a program generated.
func realKey(value string, quoted bool) bool {
	inKey := func(c byte) bool { return base64(c) || word(c) || c == '.' || c == '~' || c == ':' }
	switch {
	case len(value) < 16 || count(value, letter) == 0:
		return false
	case count(value, inKey) < len(value): // web frameworks put any sign in their keys
		return quoted && len(value) >= 32 && scattered(value) && !notAValue(value)
	case strings.HasPrefix(value, "550e8400-") || strings.HasPrefix(value, "123e4567-"): // the UUIDs of every manual
		return false
	case len(value) == 42 && strings.HasPrefix(value, "0x"): // a token's address on a blockchain is public
		return false
	case count(value, digit) == 0 && min(count(value, upper), count(value, lower)) < 6:
		return false
	}
	// Base64 may start as a path or an option does.
	return !wordy(value) && !strings.Contains(value, "123456") && !notAValue(strings.TrimLeft(value, "/-"))
}
