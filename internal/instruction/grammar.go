package instruction

// role is the part that a token plays in a sentence. Each word has one.
type role uint8

const (
	content role = iota
	link         // a verb that only ties a subject to a thing: use, add, have
	number
	literal // a code span, a path or a quotation
	consent

	not
	never
	avoid
	forbidden
	must
	required
	prefer
	may
	needless

	always
	only
	freely
	be
	past
	completed // marks a report in a language without tenses
	halfNot   // French "ne", which needs a second word to mean anything
	filler
	pronoun
	of
	and
	or
	but
	however
	instead
	first
	then
	atMost
	atLeast
	over
	under
	orLess
	orMore

	in
	forRole
	with
	as
	to
	which
	ifRole
	unless
	without
	before
	after
	because
	suchAs
	meaning

	comma
	colon
	pause // a semicolon or a dash
	stop
	question
	opening
	closing
	quote
	tick
	cross
	phraseEnd // where a postposition stood before it was moved to the front of its phrase
)

func (r role) isForce() bool       { return not <= r && r <= needless }
func (r role) isPreposition() bool { return in <= r && r <= to }
func (r role) isLimit() bool       { return atMost <= r && r <= orMore }
func (r role) isJoint() bool {
	return r == and || r == or || r == but || r == instead || comma <= r && r <= pause
}
func (r role) isThing() bool { return r == content || r == number || r == literal }

// trait is something that the vocabulary knows of a word. A word may have many.
type trait uint64

const (
	verb         trait = 1 << iota
	opposite           // it denies its concept: "skip" is "not use"
	postposition       // it follows its phrase
	numeral            // a number only before a unit
	settingVerb        // a value needs no such verb: "store as", "format with"
	repeatable         // it can be done both before and after something
	placing            // put, store, write
	adding             // it brings a thing into being
	deciding           // its "by" or "to" leaves room for one value
	generic            // it does not narrow a rule: "code", "file"
	person             // who is asked, or speaks
	setting            // it has one value at a time
	measure            // it only says that a number follows: "length"
	soft               // it makes a number an aim
	versioned          // a number after it is its version
	signal             // a label that only calls for attention
	entity             // a part of a project: "service"
	topic              // a heading that narrows nothing
	rulesHeading
	describingHeading
	historyHeading
	sampleHeading
	banningHeading
	exceptional   // a heading under which rules may differ: "legacy"
	work          // it makes an order no more checkable
	emptyVerb     // nor does this verb
	overriding    // by it a file says that rules override others
	lasting       // by it a chat message holds beyond its task
	habitual      // "always"
	passing       // "for now"
	aiming        // a verb that names an aim and no action: optimise
	speaksLocally // "in this package"
	judging       // it makes a condition a matter of opinion
	heeding       // it asks only for attention
	kindOf        // it makes a heading name one kind: "runtime code"
	miscellany    // it makes a heading broad: "notes"
	airy          // it names nothing: "approach"
	article
	attribute   // what every entry of a list has: a default, a type
	showing     // print, send, show
	foretelling // "will", "would": no order
	praising    // an adjective that judges whatever it stands before
	technical   // a vague word that also names kinds of things: a durable queue
	commanding  // its form is that of an order
	weak        // vague only in some positions

	// The rest come from a word's shape.
	capital
	unknown
	character // one unknown Chinese character
	codeSpan
	pathLike
	quoted
	command
)

// fault is the way in which a word leaves an order open.
type fault uint8

const (
	quality fault = iota + 1
	virtue
	manner
	practice
	attitude
	hedge
	degree
)

// form is what a word's ending says of it.
type form uint8

const (
	base form = iota // also the imperative and the infinitive
	finite
	participle
	gerund
	noun
)
