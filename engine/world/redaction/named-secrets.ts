import {
  HINT,
  isEnvironmentName,
  isSecret,
  looksMadeUp,
  PLAIN_FIELD,
  type Suspicion,
  suspicionOf,
} from './secret-names.ts'

export type Span = [start: number, end: number]

/** Every look to either side of a name is this short, so a scan is linear whatever the text. */
const NEAR = 80
const JUDGED = 256
const MOST_NESTED = 600

const QUOTE = String.raw`(?:\\{0,7}["'\x60]|&quot;|%22)`
const GAP = String.raw`(?:[ \t]|\x1b\[[\d;]{0,20}m){0,${NEAR}}`
const BREAK = String.raw`(?:\s|\\{1,4}[nrt]){0,${NEAR}}`
/** What may stand between a name and its operator: `"]`, `**`, `[32]`, `?`. */
const CLOSERS = String.raw`(?:${QUOTE})?(?:\]|\[\d{0,5}\]|\*\*|[?!](?=:))?${GAP}`
/** A space is part of a type only where a type has one, so that `password: x user="y"` is no declaration. */
const TYPE = String.raw`[&*[a-z](?:[\w.<>[\]|&?'*]| \| |\(\d{1,5}\)|(?<=[<[][\w.]{1,20})[,;] ?|(?<=static|const|mut|readonly|'[a-z]) ){0,60}?`
/** `: string =`, Go's `[]byte =`, `As String =`, SQL's `VARCHAR(50) =`, C#'s `{ get; set; } =` */
const DECLARED = String.raw`${CLOSERS}(?::${GAP}${TYPE}|(?<= )(?:(?:as )?string|\[\]byte|text|n?varchar2?\(\w{1,5}\)|\{ get;[ a-z;]{0,20}\}))`
/** What only wraps a literal: `Secret("…")`, `Field(default="…")`, `b"…"`, `<string>"…"`. */
const WRAPPING = String.raw`(?:new )?(?:\[\])?[\w.:!]{1,40}\((?:default=)?|\*?[a-z@]|<\w{1,20}>|ConvertTo-SecureString (?:-String )?`
/** A short field between a name and its value: `"type": "SecureString",` */
const OTHER_FIELD = String.raw`(?:${QUOTE})?(?!value)\w{1,20}(?:${QUOTE})?${GAP}[:=]${GAP}(?:${QUOTE}[\w .-]{0,60}${QUOTE}|\w{1,20}\b),?${BREAK}`
const sticky = (source: string): RegExp => new RegExp(source, 'yi')

/** What leads from a name to its value, most telling first. A `weak` one also joins things that are no name and value. */
const LINKS: { pattern: RegExp; isWeak?: true }[] = [
  // name: "X", value: … in JSON, YAML and XML
  {
    pattern: sticky(
      String.raw`(?:${QUOTE}(?: \{)?|</\w{1,20}>)?,?${BREAK}(?:(?<!\w)${OTHER_FIELD}){0,3}(?:(?:>${BREAK})?<(?:value|string)>|(?:${QUOTE})?(?:\w{0,12}value|val|(?<=\s)default)(?:${QUOTE})?${GAP}[:=]${GAP})`,
    ),
  },
  // A typed declaration. Whatever its value is, its type is no secret.
  { pattern: sticky(String.raw`${DECLARED}${GAP}:?=${GAP}(?=(?:${WRAPPING})?${QUOTE})`) },
  { pattern: sticky(String.raw`${DECLARED}${GAP} :?= ${GAP}`), isWeak: true },
  // A YAML value after its tag or anchor
  { pattern: sticky(String.raw`: ${GAP}(?:!!?|&)[a-z_-]{1,30} +(?=[^\s#=|>])`), isWeak: true },
  // A YAML value on the next line
  { pattern: sticky(String.raw`:${GAP}[|>][+-]?\r?\n${GAP}`) },
  {
    pattern: sticky(String.raw`:${GAP}\r?\n[ \t]${GAP}(?:value: +|- +|(?=[^\s:]{1,${JUDGED}}\r?(?:\n|$)))`),
    isWeak: true,
  },
  { pattern: sticky(String.raw`${CLOSERS}(?:[!=]==?|\|\|=?|\?\?=?|\+=|:-)${GAP}`), isWeak: true },
  {
    pattern: sticky(
      String.raw`${CLOSERS}(?:=>|::?=|\?=|<-|->(?= )|=|:(?!:)|：|%3[AD])(?:\*\*)?${GAP}(?:\r?\n${GAP}(?=${QUOTE}[^\n:]{1,${JUDGED}}(?:\n|$)))?`,
    ),
  },
  // An XML element's text
  {
    pattern: sticky(
      String.raw`(?:${QUOTE})?(?: [\w:]{1,20}="[^"<>]{0,40}"){0,3}>${BREAK}(?:<!\[CDATA\[)?(?=[^<>]{1,${JUDGED}}(?:</|\]\]>))`,
    ),
  },
  // An argument: setPassword("…"), define('NAME', '…')
  { pattern: sticky(String.raw`(?:\(|${QUOTE},)${GAP}(?=${QUOTE})`), isWeak: true },
  // A sentence, a table's cell, a flag, or a directive such as `ENV NAME …`
  {
    pattern: sticky(
      String.raw`(?:${QUOTE}|\*\*)?[ \t]${GAP}(?:(?:(?:for \S{1,40} )?(?:is|was):?|to|\||\.{3,${NEAR}})[ \t]${GAP})?`,
    ),
    isWeak: true,
  },
]

const WRAPPER = sticky(String.raw`(?:${WRAPPING})(?=${QUOTE})`)
const OPENING = sticky(String.raw`"""|'''|${QUOTE}|[“‘]`)
/** A value with no quotes ends at a gap, at the markup or quoting round it, or at the next parameter. */
const BARE = String.raw`(?:(?![&;,][\w-]{1,40}=|<[/a-z]|\\+[nrt"']|["'\x60](?!\w)|\]\]>)[^\s\x1b])`
const BARE_START = sticky(`${BARE}{1,${JUDGED}}`)
const BARE_REST = sticky(String.raw`[^\s"'<\\&;,]*`)
const NEXT_OPTION = sticky(String.raw`-|[a-z_-]{1,20}=[^=\s]`)
const EXPRESSION =
  /^[!&*@:]?[A-Za-z_$]+(?:\d{1,3}[A-Za-z_]*)?(?:(?:\??\.|::|->)#?[A-Za-z_$]+(?:\d{1,3}[A-Za-z_]*)?)*(?:(?<opens>[([<].*)|[!?]?)$/
const PHRASE = sticky(String.raw`[a-z]{2,20}(?: [a-z]{2,20}){2,23}(?=\r?\n|$)`)
/** In a `.env` file a value runs to the end of its line. In a shell what follows is a command, which has no such signs. */
const LAST_WORD = sticky(String.raw` \w{1,40}[!@%^*?][\w!@%^*?]{0,40}(?=\r?\n|$)`)
const PROSE = /\b(?:the|an?|is|are|of|to|for|your?|must|be|not|if|or|and|in|with|from|as|await|new|this|that|used)\b/i
const NESTED_LITERAL = /"([^"\\\n]{6,})"(?!\s*:)|'([^'\\\n]{6,})'(?!\s*:)/dg
/** `value: "…", name: "`, and the same as an item of a YAML list */
const VALUE_FIRST =
  /\bvalue\\*["']?\s*[:=]\s*\\*["']([^"'\\\n]+)\\*["'],?\s*\\*["']?(?:name|key)\\*["']?\s*[:=]\s*\\*["']$|- value: +["']?([^"'\s]+)["']?\r?\n +(?:name|key): +["']?$/di

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at
  return pattern.exec(text)?.[0]
}

/** A name in a text, with what stands before it on its line. */
type Named = { text: string; name: string; before: string; suspicion: Suspicion }

const weaker = (suspicion: Suspicion): Suspicion => (suspicion === 'sure' ? 'likely' : suspicion)

function quotedValue({ text, name, suspicion }: Named, at: number, opening: string): Span | undefined {
  const closing = { '“': '”', '‘': '’' }[opening] ?? opening
  const start = at + opening.length
  const rest = text.slice(start, start + 16 * JUDGED)
  let length = rest.indexOf(closing)
  while (length > 0 && rest[length - 1] === '\\' && rest[length - 2] !== '\\')
    length = rest.indexOf(closing, length + 1)
  const isBlock = /^("""|''')$/.test(opening)
  if (length < 0 || (!isBlock && rest.lastIndexOf('\n', length) >= 0))
    return bareValue({ text, name, suspicion, before: '' }, start, '=')
  const value = rest.slice(0, length)
  // In `"Password: " + name + "!"` the quote ends a string.
  if (!isBlock && /^[\s,;)\]}]|^.{0,2}$|^\w* ?\$\{/.test(value)) return undefined
  const scheme = /^(?:Bearer|Basic|Token) /i.exec(value)?.[0].length ?? 0
  return isSecret(name, value.slice(scheme).trim(), suspicion) ? [start + scheme, start + length] : undefined
}

/** Whether a value with no quotes is a name or an expression in code, or the start of a sentence. */
function isCode({ name, before }: Named, value: string, link: string, after: string): boolean {
  const expression = EXPRESSION.exec(value)
  if (/^[([{/^]|^[\d.,_]{1,5}[A-Za-z]?$|^\W+$/.test(value)) return !/^\/[\w+/=]{16,}$/.test(value)
  if (!expression) return false
  const isTight = link === '=' && !/^[,)]/.test(after)
  if (expression.groups?.opens !== undefined) return !isTight || !looksMadeUp(value) || /^\w+\(\w*$/.test(value)
  if (/\.|::|->/.test(value)) return !(isTight && isEnvironmentName(name)) || /env\./.test(value)
  if (/\b(?:const|let|var|val|final|return) $/.test(before) || /^(?:this|self)\./.test(name)) return true
  if (HINT.test(value) && /[a-z][A-Z]|_/.test(value) && !/\d\d/.test(value))
    return !(isTight && isEnvironmentName(name))
  if (looksMadeUp(value) || isTight) return false
  return !/^[ \t]*(?:#|\\*["'nr]|\r?\n|<|$)/.test(after)
}

function bareValue(named: Named, at: number, link: string): Span | undefined {
  const { text, name, before, suspicion } = named
  const isSetting = suspicion === 'sure' && /^[\s-]*$/.test(before)
  const phrase = isSetting && /pass|mnemonic/i.test(name) ? matchAt(PHRASE, text, at) : undefined
  if (phrase !== undefined && !PROSE.test(phrase)) return [at, at + phrase.length]
  const run = matchAt(BARE_START, text, at) ?? ''
  const more = isSetting && link === '=' ? matchAt(LAST_WORD, text, at + run.length) : undefined
  if (more && looksMadeUp(run + more.trim()) && isSecret(name, run, suspicion))
    return [at, at + run.length + more.length]
  let length = run.length
  while (length > 0 && ',;)]}.:'.includes(run.charAt(length - 1))) length--
  const value = run.slice(0, length)
  if (length < 4 || !isSecret(name, value, suspicion)) return undefined
  if (isCode(named, value, link, text.slice(at + length, at + length + NEAR))) return undefined
  return [at, at + (run.length < JUDGED ? length : JUDGED + (matchAt(BARE_REST, text, at + JUDGED)?.length ?? 0))]
}

/** The strings in `"apiKeys": [ … ]` or `"password": { "value": … }`, up to the first closing bracket. */
function nestedValues({ text, name, suspicion }: Named, at: number): Span[] {
  const [inside = ''] = text.slice(at, at + MOST_NESTED).split(/[\]}]/, 1)
  return [...inside.matchAll(NESTED_LITERAL)].flatMap(({ indices }) => {
    const [start, end] = indices?.[1] ?? indices?.[2] ?? [0, 0]
    const value = inside.slice(start, end)
    const field = /(\w*)["']?\s*:\s*.$/.exec(inside.slice(Math.max(0, start - 40), start))?.[1] ?? ''
    return !PLAIN_FIELD.test(field) && isSecret(name, value, weaker(suspicion))
      ? [[at + start, at + end] satisfies Span]
      : []
  })
}

function valuesAfter(named: Named, end: number): Span[] {
  const { text, name } = named
  for (const { pattern, isWeak } of LINKS) {
    const link = matchAt(pattern, text, end)
    if (link === undefined) continue
    const isFlag =
      /^--?\w/.test(name) || (isEnvironmentName(name) && /(?:ENV|define|setenv|setx|set -g?x) $/.test(named.before))
    const wrapper = matchAt(WRAPPER, text, end + link.length) ?? ''
    const at = end + link.length + wrapper.length
    const isDoubtful = (isWeak && !isFlag) || wrapper.length > 1
    const judged = isDoubtful ? { ...named, suspicion: weaker(named.suspicion) } : named
    const opening = matchAt(OPENING, text, at)
    if (opening === undefined && /[[{]/.test(text.charAt(at))) return isWeak ? [] : nestedValues(named, at + 1)
    if (opening === undefined && isWeak && matchAt(NEXT_OPTION, text, at) !== undefined) return []
    const span = opening === undefined ? bareValue(judged, at, isFlag ? '=' : link) : quotedValue(judged, at, opening)
    return span ? [span] : []
  }
  return []
}

function valueBefore({ text, name, suspicion }: Named, start: number): Span[] {
  const from = Math.max(0, start - JUDGED)
  if (!/["']$|: $/.test(text.slice(Math.max(0, start - 2), start))) return []
  const found = VALUE_FIRST.exec(text.slice(from, start))?.indices
  const [first, last] = found?.[1] ?? found?.[2] ?? [0, 0]
  return isSecret(name, text.slice(from + first, from + last), suspicion) ? [[from + first, from + last]] : []
}

const isNamePart = (character: string): boolean => /[\w.-]/.test(character)

/** The values that are secrets by the names that they are given, in any of the ways that people write the two. */
export function findNamedSecrets(text: string): Span[] {
  const spans: Span[] = []
  const hints = new RegExp(HINT, 'gi')
  for (let hint = hints.exec(text); hint; hint = hints.exec(text)) {
    let [start, end] = [hint.index, hints.lastIndex]
    while (start > hint.index - NEAR && isNamePart(text.charAt(start - 1))) start--
    while (end < hint.index + NEAR && isNamePart(text.charAt(end))) end++
    // Neither a spelt-out newline nor a colour code is part of the name that follows it.
    if (text[start - 1] === '[') start += /^\d{1,2}m/.exec(text.slice(start, end))?.[0].length ?? 0
    if (text[start - 1] === '\\' && /[nrt]/.test(text.charAt(start))) start++
    hints.lastIndex = end
    const name = text.slice(start, end)
    if (name.endsWith('.')) continue
    const near = text.slice(Math.max(0, start - NEAR), start)
    const before = near.slice(Math.max(near.lastIndexOf('\n') + 1, 0))
    // "API key" is one name.
    const suspicion = suspicionOf(
      /^key$/i.test(name) && /\w $/.test(before) ? `${before.split(' ').at(-2)} ${name}` : name,
    )
    if (suspicion === undefined) continue
    const named = { text, name, before, suspicion }
    const found = [...valueBefore(named, start), ...valuesAfter(named, end)]
    spans.push(...found)
    hints.lastIndex = Math.max(end, found.at(-1)?.[1] ?? 0)
  }
  return spans
}
