package workload

import "strings"

var (
	domains = strings.Fields(`billing search checkout catalog identity shipping ledger inventory pricing
		reporting messaging audit onboarding payroll routing telemetry booking refund loyalty tax consent
		export import forecast fraud gateway invoice media profile quota review session tenant upload`)
	topics = strings.Fields(`testing style releases security logging errors migrations caching naming
		reviews deployment performance accessibility dependencies architecture`)
	sources = strings.Fields(`src/index.ts src/config.ts src/api/routes.ts src/api/errors.ts
		src/db/schema.ts src/db/client.ts src/ui/theme.ts scripts/release.ts`)
)

var slots = map[string][]string{
	"{domain}": domains,
	"{topic}":  topics,
	"{source}": sources,
	"{part}": strings.Fields(`service worker client adapter scheduler parser cache queue handler
		dashboard pipeline index store validator resolver exporter`),
	"{thing}": strings.Fields(`payloads tokens fixtures snapshots timestamps identifiers events records
		headers cursors amounts locales attachments webhooks flags schemas metrics sessions retries drafts`),
	"{verb}": strings.Fields(`validate normalize encrypt cache log serialize batch archive sort sign
		compress version redact paginate deduplicate throttle mock index`),
	"{adjective}": strings.Fields(`incoming expired nested optional legacy pending signed shared
		generated external partial archived`),
	"{unit}":   strings.Fields(`ms seconds rows items KB requests`),
	"{script}": strings.Fields(`build test lint check`),
	"{tool}":   strings.Fields(`pnpm npm yarn Vitest Jest Prettier Biome tabs spaces`),
	"{place}":  {"the {domain} {part}"},
	"{object}": {"{adjective} {thing}", "{domain} {thing}", "{adjective} {domain} {thing}"},
	"{symbol}": {"`{domain}.{verb}()`", "`{verb}_{thing}`", "`{part}.{thing}`"},
	"{when}": {"before {place} reads them", "after {place} restarts", "when {place} is offline",
		"unless {place} already did", "once they exceed {n} {unit}", "during a {domain} migration"},
}

var rules = []string{
	"Always {verb} {object} {when}.",
	"Never {verb} {object} in {place}; call {symbol} instead.",
	"Do not {verb} {object} {when}.",
	"Use {symbol} to {verb} {object} in {place}.",
	"Prefer {symbol} over {symbol} for {object}.",
	"Run `npm run {script}` after changing how {place} handles {object}.",
	"Keep {object} in {place} under {n} {unit}.",
	"The {domain} {part} must {verb} {object} {when}.",
	"When {place} rejects {object}, {verb} them and retry within {n} seconds.",
	"Code that has to {verb} {object} for {place} lives in `{source}`.",
	"Ask the {domain} team before you {verb} {object} owned by {place}.",
	"Tests for {place} should cover {object} and *at least* {n} {thing}.",
	"**Avoid** {symbol} in {place}: it does not {verb} {object}.",
	"The {domain} {part} sends {object} to {place} — order is not guaranteed.",
}

var looseRules = []string{
	"Handle {object} properly.",
	"Keep {place} clean and follow best practices.",
	"Try to {verb} {thing} where appropriate.",
	"Always use {tool} in {place}.",
	"Never use {tool} in {place}.",
	"Vérifiez les entrées de {symbol} avant chaque déploiement.",
	"修改 {symbol} 之后必须运行测试 ✅",
}
