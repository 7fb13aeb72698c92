/** Made-up values about the sample project, chosen by what a field or a placeholder is called. */

export const SENTENCES = [
  'The tests pass, and one lint warning is left to fix.',
  'Temperatures stay in Celsius until they are printed.',
  'The service client still needs a timeout.',
  'The README does not mention the new option yet.',
  'The conversion has a small module of its own now.',
]
export const PHRASES = [
  'Fix the lint warning',
  'Add a timeout',
  'Update the README',
  'Cache the last answer',
  'Test the conversion',
]
export const WORDS = ['calm', 'clear', 'mild', 'bright', 'steady']

const MARKDOWN = '# Forecast\n\nPrints three days of weather.\n\n- [x] Add Fahrenheit\n- [ ] Add a timeout'

/** The first row that fits is taken. */
const BY_NAME: [RegExp, string[]][] = [
  [/\b(emoji|icon)\b/, ['🌤', '🌧', '🌈']],
  [/\b(colou?r|hex)\b/, ['#3b82f6', '#22c55e', '#f59e0b']],
  [/\b(url|link|href|uri)s?\b/, ['https://example.com/forecast', 'https://example.com/units']],
  [/\be ?mail\b|\w@\w+\./, ['dev@example.com', 'ops@example.com']],
  [/\b(dir|directory|folder|cwd)\b/, ['src', 'docs', 'test']],
  [/\b(path|file|filename)s?\b/, ['README.md', 'src/summary.js', 'src/service.js']],
  [/\b(date|day|due|yyyy)\b/, ['2026-01-12', '2026-01-19', '2026-01-26']],
  [/\b(hh|time)\b/, ['09:30', '11:00', '14:15']],
  [/\b(duration|interval|delay)\b/, ['25m', '5m', '1h']],
  [/\b(city|place|location|town)\b/, ['Lisbon', 'Porto', 'Faro']],
  [/\b(repo|repository)\b/, ['dev/forecast']],
  [/\b(branch|ref)\b/, ['main', 'add-fahrenheit']],
  [/^(skill|skill name)$/, ['tidy-docs', 'release']],
  [/^((sub)?agent|agent (name|type))$/, ['reviewer', 'test-writer']],
  [/^model( name)?$/, ['sonnet', 'haiku', 'opus']],
  [/\b(lang|language)\b/, ['en']],
  [/\b(command|cmd)\b/, ['npm test', 'npm run lint', 'git status']],
  [/\bmermaid\b/, ['graph TD\n  cli --> service\n  cli --> summary']],
  [/\b(code|snippet)\b/, ['const high = Math.round(day.high)']],
  [/\b(markdown|md)\b/, [MARKDOWN]],
  [/\b(minutes?|mins?|seconds?|secs?|n|num|number|count|index|pr|issue|line)\b/, ['3', '5', '8']],
  [
    /\b(amount|price|cost|budget|qty|quantity|percent|score|limit|target|hours?|days|weight|size)\b/,
    ['12', '30', '45'],
  ],
  [/\b(project|package)\b|^name$/, ['forecast', 'recipes', 'almanac']],
  [/\bid\b/, ['1', '2', '3', '4', '5']],
  [/\bquestion\b/, ['Which unit is stored?', 'When is it converted?', 'What is left to do?']],
  [/\b(word|tag|term|key|slug|kind|type|category|mood|tone)s?\b/, WORDS],
  [/\b(sentence|summary|reason|why|description|explanation|details?|body|content|message|answer)s?\b/, SENTENCES],
]

export const inTurn = <Item>(items: Item[], index: number): Item => items[index % items.length] as Item

/** `fileName` and `file_name` both become `file name`. */
const spaced = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_-]/g, ' ')
    .toLowerCase()

/** Text for the first of these names that says what it is. `index` tells the items of a list apart. */
export function sampleText(names: string[], index = 0): string {
  const rows = names
    .map(spaced)
    .map(name => (/\bwords\b/.test(name) ? undefined : BY_NAME.find(([is]) => is.test(name))))
  return inTurn(rows.find(Boolean)?.[1] ?? PHRASES, index)
}

/** A number well inside the range, so that a gauge is neither empty nor full. */
export function sampleNumber(least: number, most: number, index = 0): number {
  const value = least + (most - least) * inTurn([0.7, 0.4, 0.9], index)
  return most - least > 1 ? Math.round(value) : Math.round(value * 100) / 100
}

const RANGE =
  /(-?\d+(?:\.\d+)?)\s*(?:-|–|~|\.\.+|to|and)\s*(\d+(?:\.\d+)?)(?![\d.]*\s*(?:\w+ )?(?:words?|char|sentence|line|字))/

/** The number that words such as `0-100` or `integer` stand for. */
export function numberFor(words: string, index: number): number | undefined {
  const [, least, most] = RANGE.exec(words) ?? []
  if (least !== undefined && words.length < 40) return sampleNumber(Number(least), Number(most), index)
  return /^\W*(number|int|integer|float|n)\b/i.test(words) ? index + 1 : undefined
}

/** The choices in `low|medium|high`, `"a" or "b"` or `one of: a, b`. None if the words offer no choice. */
export function choicesIn(words: string): string[] {
  const listed = /\bone of:?\s*(.+)/i.exec(words)?.[1]
  const parts = (listed ?? words).split(listed || / or /.test(words) ? /\s*(?:[,|/]|\bor\b)\s*/ : /\s*\|\s*/)
  const choices = parts.map(part => part.replace(/^[\s"'`<[(]+|[\s"'`>\]).]+$/g, '')).filter(Boolean)
  return choices.length > 1 && choices.every(choice => /^[^\s]{1,24}$/.test(choice)) ? choices : []
}

/** Words that say what belongs in a place, and are no example of it. */
export const DESCRIBES =
  /^$|\.\.\.|…|^<.*>$|^string$|\b(short|brief|one|max|words?|sentences?|chars?|characters|the|your)\b/i

/** What a placeholder's words stand for, in a field of this name. */
export function fillPlaceholder(words: string, name: string, index = 0): string {
  const choices = choicesIn(words)
  if (choices.length > 0) return inTurn(choices, index)
  return String(numberFor(words, index) ?? sampleText([words, name], index))
}
