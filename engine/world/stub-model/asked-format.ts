import { fillSketch, readSketch, type Sketch } from './json-example.ts'
import { askedMarkers, CUE } from './markers.ts'
import { choicesIn, inTurn, numberFor, PHRASES, SENTENCES, WORDS } from './sample-values.ts'

/** A format is asked for at the start or the end of a request. Between them lies what is passed on, which may be huge. */
const EDGE_CHARACTERS = 6000
const MAX_ITEMS = 10
const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten'.split(' ')
const COUNT = `\\d+|${NUMBER_WORDS.join('|')}`

const toNumber = (word: string): number => (/\d/.test(word) ? Number(word) : NUMBER_WORDS.indexOf(word.toLowerCase()))

/** How many items are asked for. */
function countIn(request: string): number {
  const things =
    'items|lines|bullets?|points|suggestions|prompts|strings|objects|options|ideas|questions|steps|titles|entries|tags|risks'
  const asked = new RegExp(`\\b(${COUNT}) (?:[\\w-]+,? ){0,3}(?:${things})\\b`, 'i').exec(request)?.[1]
  return Math.min(Math.max(toNumber(asked ?? '3'), 1), MAX_ITEMS)
}

/** The request has these words, and does not forbid what they name. */
const asks = (request: string, words: string): boolean =>
  new RegExp(`(?<!\\b(?:no|not|without|or|never|don.t)\\b[^.\\n]{0,30})(?<![a-z])(?:${words})`, 'i').test(request)

const isWorthFilling = (sketch: Sketch): boolean =>
  'fields' in sketch
    ? sketch.fields.some(([, part]) => !('leaf' in part) || part.leaf !== '')
    : 'items' in sketch && sketch.items.some(item => ('leaf' in item ? /^["']/.test(item.leaf) : isWorthFilling(item)))

const ASKS_FOR = /\b(reply|respond|answer|return|send back|format|shape|example|expected output)\b[^.\n]{0,40}\s*$/i

const isEmptyList = (sketch: Sketch): boolean => 'items' in sketch && sketch.items.length === 0

/** The outline of a reply whose lists are described one by one. */
const isOutline = (sketch: Sketch): boolean =>
  'fields' in sketch && sketch.fields.length > 1 && sketch.fields.every(([, part]) => isEmptyList(part))

/** An example's empty lists and dots, with what the request says of them where it starts a line with the field's name. */
function explained(sketch: Sketch, request: string): Sketch {
  if (!('fields' in sketch)) return sketch
  const names = sketch.fields.map(([name]) => name)
  const starts = [...request.matchAll(/^[-*\d. ]*["`]?(\w+)["`]?:/gm)].filter(([, name = '']) => names.includes(name))
  const fields = sketch.fields.map(([name, part]): [string, Sketch] => {
    const place = starts.findIndex(([, each]) => each === name)
    const about = place < 0 ? '' : request.slice(starts[place]?.index, starts[place + 1]?.index)
    const item = isEmptyList(part) && about.includes('{') && readSketch(about, about.indexOf('{'))?.sketch
    if (item && !isOutline(item)) return [name, { items: [item] }]
    const choices = [...about.matchAll(/^\s*[-*] ("[\w-]+")/gm)].map(([, choice]) => choice)
    return [name, 'leaf' in part && choices.length > 1 ? { leaf: choices.join(' | ') } : part]
  })
  return { fields }
}

/** Of the sketches that follow a cue, the likeliest: one with blanks to fill in, right after the word JSON. */
function sketchIn(request: string): Sketch | undefined {
  let best: { sketch: Sketch; score: number } | undefined
  const opening = /[{[]/g
  for (let found; (found = opening.exec(request));) {
    const { sketch, end = 0 } = readSketch(request, found.index) ?? {}
    if (!sketch || !isWorthFilling(sketch)) continue
    opening.lastIndex = end
    const [lead, written] = [
      request.slice(Math.max(0, found.index - 160), found.index),
      request.slice(found.index, end),
    ]
    const isNamed = /json/i.test(lead) || (/\b(interface|type) \w+ (= )?$/.test(lead) && /\bJSON\b/.test(request))
    const hasBlanks = /\.\.\.|…|<.+>|\||\b(string|number|boolean)\b/.test(written)
    const isAsked =
      isNamed ||
      (CUE.test(lead) && /^\W*"/.test(written) && (hasBlanks || /json/i.test(request) || ASKS_FOR.test(lead)))
    const score = isOutline(sketch) ? Infinity : Number(isNamed) + Number(hasBlanks)
    if (isAsked && score > (best?.score ?? -1)) best = { sketch, score }
  }
  return best && explained(best.sketch, request)
}

/** JSON that is described in words: "a JSON array of strings", "a JSON object with the keys a, b and c". */
function describedSketch(request: string): Sketch | undefined {
  const bare = /\{\s*\w+(\s*,\s*\w+)+\s*\}(?=.{0,20}JSON)|(?<=JSON.{0,20})\{\s*\w+(\s*,\s*\w+)+\s*\}/i.exec(request)
  if (bare) return readSketch(request, bare.index)?.sketch
  const [, kind = '', rest = ''] =
    /\bJSON[ -]?(array|list|object|(?= with)|(?=[^.\n]{0,40}\b(?:keys|fields)\b)|数组|配列)([^]{0,400})/i.exec(
      request,
    ) ?? []
  const listed = /\b(?:keys?|fields?|properties)\b:?([^]*?)(?:\.\s|\n\n|$)/i.exec(rest)?.[1] ?? ''
  const quoted = [...rest.matchAll(/["`](\w+)["`]([^"`.]*)/g)]
  const bulleted = [...rest.matchAll(/^\s*[-*] ["'`]?(\w+)["'`]?(?: \(([^)]*)\)|(?::| [-–—]) (.*))/gm)]
  const named =
    bulleted.length > 0
      ? bulleted
      : listed === ''
        ? quoted
        : [...listed.matchAll(/(?:^|,|\band\b|\n\s*-)\s*(?:and )?["'`]?(\w+)["'`]?(?:\s*\(([^)]*)\)|:([^\n,]*))?/g)]
  const fields = named.map(([, name = '', aside, after]): [string, Sketch] => {
    const leaf = (aside ?? after ?? '').trim()
    return [name, /array|list/i.test(leaf) ? { items: [] } : { leaf }]
  })
  const object = fields.length > 0 ? { fields } : undefined
  return /^(object)?$/i.test(kind) ? object : { items: object ? [object] : [] }
}

function asJson(request: string): string | undefined {
  const sketch = sketchIn(request) ?? describedSketch(request)
  if (!sketch) return undefined
  const count = countIn(request)
  if (/\b(JSONL|NDJSON|JSON lines|JSON objects? (per|on each) line)\b/i.test(request))
    return Array.from({ length: count }, (_, index) => JSON.stringify(fillSketch(sketch, count, '', index))).join('\n')
  const isOneOfList = 'fields' in sketch && /\bJSON (array|list)\b/i.test(request) && !/\bJSON object\b/i.test(request)
  const json = JSON.stringify(fillSketch(isOneOfList ? { items: [sketch] } : sketch, count))
  const tag = /\b(?:in|inside|within|between) <(\w+)>(?:\S*<\/\1>)? tags\b/i.exec(request)?.[1]
  if (tag) return `<${tag}>${json}</${tag}>`
  return asks(request, '(in|inside|as) (a|one) [^.\\n]{0,24}(code block|fence|json`* block)')
    ? `\`\`\`json\n${json}\n\`\`\``
    : json
}

const ONE_A_LINE =
  /\b(one|1)\b[^.\n]{0,30}\b(per|a|on each) line|one line (per|for each)|own line|separate lines|每行|1行に|한 줄에/i

function asMarkers(request: string): string | undefined {
  const [first, ...others] = askedMarkers(request)
  if (
    first === undefined ||
    others.length > 0 ||
    !(ONE_A_LINE.test(request) || /\beach line\b|\blines, each\b/i.test(request))
  )
    return first && [first, ...others].join('\n')
  return [...new Set(Array.from({ length: countIn(request) }, (_, index) => askedMarkers(request, index)[0]))].join(
    '\n',
  )
}

/** A document under the headings that the request lists. */
function asSections(request: string): string | undefined {
  const listed =
    /\b(?:sections|headings|headers|template|structure|format)\b[^.\n]{0,30}:\s*\n(#{1,4} [^]{0,800})/i.exec(
      request,
    )?.[1]
  return listed
    ?.match(/^#{1,4} .+/gm)
    ?.map((heading, index) => `${heading}\n- ${inTurn(SENTENCES, index)}`)
    .join('\n\n')
}

function asList(request: string): string | undefined {
  const items = Array.from({ length: countIn(request) }, (_, index) => inTurn(PHRASES, index))
  const bullet = /\b(?:start|begin|prefix)\w*(?: each \w+)? with ["'`]([-*•>→]) ?["'`]/i.exec(request)?.[1]
  if (asks(request, 'numbered|numerad|nummeriert|numérot|番号付き|编号|編號'))
    return items.map((item, index) => `${index + 1}. ${item}`).join('\n')
  if (
    bullet ||
    asks(request, 'bullet|as a list|markdown list|viñetas|à puces|stichpunkt|箇条書き|要[点點]|列表|글머리')
  )
    return items.map(item => `${bullet ?? '-'} ${item}`).join('\n')
  if (asks(request, 'comma[- ]separated|separated by commas')) return WORDS.slice(0, items.length).join(', ')
  return ONE_A_LINE.test(request) || asks(request, `(${COUNT})(?<!one|\\b1) (short )?lines|list (up to )?(${COUNT})`)
    ? items.join('\n')
    : undefined
}

/** Choices that need no verb before them: `YES or NO`, and the list after "classify it as". */
const BARE_CHOICES =
  /\b([A-Z]{2,})(?:, [A-Z]{2,})*,? or [A-Z]{2,}[.?]|\b([Yy]es)(?: or |\/)no\b|\b(?:[Cc]lassify|[Cc]ategori[sz]e|[Ll]abel)\b[^.\n]{0,60}(?: as| into|:):? ["'`]?([\w-]+)["'`]?(?:, | or | ?[|/] ?)["'`]?\w/

function asChoice(request: string): string | undefined {
  const offers = request.matchAll(
    /(?:\b(?:reply|respond|answer|say|output)(?: only| with| exactly| just)*|\b(?:one|single) word[^:.\n]{0,20}|(?=\bone of\b)):?\s*([^.\n]+)/gi,
  )
  const [offered] = [...offers].flatMap(([, offer = '']) =>
    choicesIn(offer.replace(/^[^:]*:/, 'one of ').replace(/,? (and|only)\b.*/, '')),
  )
  return offered ?? BARE_CHOICES.exec(request)?.slice(1).find(Boolean)
}

function asShortAnswer(request: string): string | undefined {
  const scale = /\b(?:only|just|single|with) (?:an? |the |one )?(?:number|integer|digit)\b(.{0,30})/i.exec(request)?.[1]
  const range = /\b(?:scale|rate|score)\b[^.\n]{0,60}?(\d+ ?(?:-|–|to) ?\d+)/i.exec(request)?.[1] ?? ''
  if (scale !== undefined) return String(numberFor(scale, 0) ?? numberFor(range, 0) ?? 3)
  if (/\bwith (only )?a percentage\b/i.test(request)) return '70%'
  if (/\b(one|a single) emoji\b/i.test(request) && !/\bwords?\b/i.test(request)) return '🌤'
  const [, most, unit = ''] = new RegExp(`\\b(${COUNT}|single)[ -](word|char)`, 'i').exec(request) ?? []
  if (most === undefined) return undefined
  const limit = Math.max(toNumber(most), 1)
  const fits = (text: string): boolean => (/word/i.test(unit) ? text.split(' ').length : text.length) <= limit
  return SENTENCES.every(fits) ? undefined : ([...PHRASES, ...WORDS].find(fits) ?? 'ok')
}

/** A reply in the form that a request asks for. Undefined when it asks for none. */
export function followFormat(...parts: string[]): string | undefined {
  const edges = (part: string): string =>
    part.length > 2 * EDGE_CHARACTERS ? `${part.slice(0, EDGE_CHARACTERS)}\n${part.slice(-EDGE_CHARACTERS)}` : part
  const request = parts.map(edges).join('\n\n')
  return (
    asJson(request) ??
    asSections(request) ??
    asMarkers(request) ??
    asChoice(request) ??
    asList(request) ??
    asShortAnswer(request)
  )
}
