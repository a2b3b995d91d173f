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
	verb trait = 1 << iota
	opposite
	postposition
	numeral
	settingVerb
	repeatable
	placing
	adding
	deciding
	generic
	person
	setting
	measure
	soft
	counted
	versioned
	signal
	entity
	topic
	rulesHeading
	describingHeading
	historyHeading
	sampleHeading
	banningHeading
	exceptional
	work
	emptyVerb
	overriding
	lasting
	habitual
	passing
	aiming // a verb that names an aim and no action: optimise
	speaksLocally
	judging
	heeding
	kindOf
	miscellany
	airy
	article
	attribute // what every entry of a list has: a default, a type
	showing
	foretelling // "will", "would": no order
	praising    // an adjective that judges whatever it stands before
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

// sectionMeaning returns what a [section] of a vocabulary file gives its words.
func sectionMeaning(name string) (e entry, ok bool) {
	for _, s := range sections {
		if s.name == name {
			return s.entry, true
		}
	}
	return entry{}, false
}

var sections = [...]struct {
	name string
	entry
}{
	{"noun", entry{}}, {"link", entry{role: link}}, {"number", entry{role: number}}, {"consent", entry{role: consent}},
	{"not", entry{role: not}}, {"never", entry{role: never}}, {"avoid", entry{role: avoid}},
	{"forbidden", entry{role: forbidden}}, {"must", entry{role: must}}, {"required", entry{role: required}},
	{"prefer", entry{role: prefer}}, {"may", entry{role: may}}, {"needless", entry{role: needless}},
	{"always", entry{role: always}}, {"only", entry{role: only}}, {"freely", entry{role: freely}},
	{"be", entry{role: be}}, {"past", entry{role: past}}, {"completed", entry{role: completed}},
	{"half not", entry{role: halfNot}}, {"filler", entry{role: filler}}, {"pronoun", entry{role: pronoun}},
	{"of", entry{role: of}}, {"and", entry{role: and}}, {"or", entry{role: or}}, {"but", entry{role: but}},
	{"however", entry{role: however}}, {"instead", entry{role: instead}}, {"first", entry{role: first}},
	{"then", entry{role: then}}, {"at most", entry{role: atMost}}, {"at least", entry{role: atLeast}},
	{"over", entry{role: over}}, {"under", entry{role: under}}, {"or less", entry{role: orLess}},
	{"or more", entry{role: orMore}}, {"in", entry{role: in}}, {"for", entry{role: forRole}},
	{"with", entry{role: with}}, {"as", entry{role: as}}, {"to", entry{role: to}}, {"which", entry{role: which}},
	{"if", entry{role: ifRole}}, {"unless", entry{role: unless}}, {"without", entry{role: without}},
	{"before", entry{role: before}}, {"after", entry{role: after}}, {"because", entry{role: because}},
	{"such as", entry{role: suchAs}}, {"meaning", entry{role: meaning}},
	{"post if", entry{role: ifRole, traits: postposition}}, {"post in", entry{role: in, traits: postposition}},
	{"post before", entry{role: before, traits: postposition}}, {"post after", entry{role: after, traits: postposition}},
	{"post unless", entry{role: unless, traits: postposition}}, {"numeral", entry{role: number, traits: numeral}},

	{"one", entry{traits: numeral}}, {"verb", entry{traits: verb}}, {"opposite", entry{traits: verb | opposite}},
	{"setting verb", entry{traits: settingVerb}}, {"repeatable", entry{traits: repeatable}},
	{"placing verb", entry{traits: placing}}, {"deciding verb", entry{traits: deciding}}, {"adding verb", entry{traits: adding}}, {"generic", entry{traits: generic}}, {"person", entry{traits: person}},
	{"setting", entry{traits: setting}}, {"measure", entry{traits: measure}}, {"soft", entry{traits: soft}},
	{"counted", entry{traits: counted}}, {"versioned", entry{traits: versioned}}, {"signal", entry{traits: signal}},
	{"entity", entry{traits: entity}}, {"topic", entry{traits: topic}}, {"rules heading", entry{traits: rulesHeading}},
	{"describing heading", entry{traits: describingHeading}}, {"history heading", entry{traits: historyHeading}},
	{"sample heading", entry{traits: sampleHeading}}, {"banning heading", entry{traits: banningHeading}},
	{"exceptional", entry{traits: exceptional}}, {"work", entry{traits: work}}, {"empty verb", entry{traits: emptyVerb}},
	{"article", entry{traits: article}}, {"attribute", entry{traits: attribute}}, {"showing verb", entry{traits: showing}}, {"commanding", entry{traits: commanding}},
	{"foretelling", entry{traits: foretelling}}, {"praising", entry{traits: praising}},
	{"overriding", entry{traits: overriding}}, {"lasting", entry{traits: lasting}}, {"habitual", entry{traits: habitual}}, {"passing", entry{traits: passing}},

	{"vague quality", entry{fault: quality}}, {"weak quality", entry{fault: quality, traits: weak}},
	{"vague virtue", entry{fault: virtue}}, {"weak virtue", entry{fault: virtue, traits: weak}},
	{"vague manner", entry{fault: manner}}, {"weak manner", entry{fault: manner, traits: weak}},
	{"vague hedge", entry{fault: hedge}}, {"weak hedge", entry{fault: hedge, traits: weak}},
	{"vague degree", entry{fault: degree}}, {"weak degree", entry{fault: degree, traits: weak}},
	{"aiming verb", entry{fault: virtue, traits: weak | aiming}}, {"heeding verb", entry{traits: heeding}}, {"kind of", entry{traits: kindOf}}, {"miscellany", entry{traits: miscellany}}, {"airy", entry{traits: airy}},
	{"judging", entry{traits: judging}}, {"local", entry{traits: speaksLocally}},
	{"vague practice", entry{fault: practice}}, {"vague attitude", entry{fault: attitude}},
}
