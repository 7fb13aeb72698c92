/**
 * How much a name says about its value. `sure`: any literal is a secret. `likely`: one that looks made up by a person or
 * a machine. `possible`: only a long random one.
 */
export type Suspicion = 'sure' | 'likely' | 'possible'

/** Every name that is suspected has one of these in it. */
export const HINT =
  /pass|pwd|pw\b|secret|token|key|auth|cred|cookie|salt|pepper|mnemonic|_pat\b|_sk(?![a-z])|psk|session_?id/i

const words = (list: string): Set<string> => new Set(list.split(' '))

const SURE_ENDING =
  /(?:passw(?:or)?d|passphrase|passcode|secret|(?:api|access|secret|private)key|[a-z]{3}token|requirepass)$/
const SURE_WHEN_QUALIFIED = words('token pass pwd pw')
const LIKELY = words(
  'token pass pwd pw auth authorization credential credentials creds cookie salt pepper psk pat secrets passwords apikeys sessionid',
)
const KEY_KINDS = words(
  'api access secret private priv account auth encryption encrypt signing master license licence client app application ' +
    'subscription service hmac admin deploy webhook shared session consumer jwt aes crypto recovery',
)
const OPEN_KEY_KINDS = words(
  'public pub publishable primary foreign sort partition cache idempotency row object map hot',
)
/** A name that goes on with one of these is about a secret, and does not hold it. So is a file's name. */
const ABOUT = words(
  'count length len size min max limit budget usage type kind name names id ids file path dir url uri endpoint ref env var ' +
    'field label hint placeholder prompt policy pattern regex prefix format algorithm method mode provider header param params options reason ' +
    'expires expiry expiration ttl at time timeout error message required enabled index version arn stdin rate fingerprint ' +
    'ts tsx js jsx mjs py rb go rs java md json yml yaml toml txt sh html css',
)
/** Before one of these, `token` and `pass` mean something else. */
const HARMLESS = words('next page prev last first current start end stop eos bos pad continuation render second design')

/** Beside a secret in one object, these only say whose or which it is. */
export const PLAIN_FIELD = /(?:name|id|type|user|at|email|host|version)$/i

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, '$1$2 ')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean)

export const isEnvironmentName = (name: string): boolean => /^[A-Z_][A-Z\d_]*$/.test(name)

function suspicionOfWord(word: string, before: string | undefined, name: string): Suspicion | undefined {
  if (SURE_ENDING.test(word) || word === 'mnemonic') return 'sure'
  if (before !== undefined && HARMLESS.has(before)) return undefined
  if (word === 'key' || word === 'keys') {
    if (before !== undefined && OPEN_KEY_KINDS.has(before)) return undefined
    if (before !== undefined && KEY_KINDS.has(before)) return word === 'key' ? 'sure' : 'likely'
    return isEnvironmentName(name) ? 'likely' : 'possible'
  }
  if (word === 'tokens') return 'possible'
  if (word === 'sk') return isEnvironmentName(name) ? 'likely' : undefined
  if (word === 'sessionid') return name.toUpperCase() === name || name.toLowerCase() === name ? 'likely' : undefined
  if (SURE_WHEN_QUALIFIED.has(word) && (before !== undefined || isEnvironmentName(name))) return 'sure'
  return LIKELY.has(word) || /^(?:db|ssh|smtp|user|store|key)(?:pass|pwd)$/.test(word) ? 'likely' : undefined
}

const ORDER = ['sure', 'likely', 'possible'] as const

export function suspicionOf(name: string): Suspicion | undefined {
  if (name.length > 200 || !HINT.test(name)) return undefined
  const all = wordsOf(name)
  const lastAbout = all.findLastIndex(word => ABOUT.has(word))
  const found = all.map((word, index) => {
    const own = suspicionOfWord(word, all[index - 1], name)
    // `PASSWORD_FILE` is about a secret, but `PASSWORD_ENV_PROD` may hold one.
    if (index < lastAbout)
      return own === 'sure' && isEnvironmentName(name) && lastAbout < all.length - 1 ? 'likely' : undefined
    if (index === all.length - 1 || own === undefined) return own
    // `SECRET_KEY_BASE` and `GITHUB_TOKEN_PROD` hold secrets. `passwordInput` may not, and `keyCode` does not.
    if (own === 'sure') return isEnvironmentName(name) ? own : 'likely'
    return own === 'likely' && word !== 'auth' && word !== 'pass' ? own : undefined
  })
  return ORDER.find(suspicion => found.includes(suspicion))
}

const KEYWORDS = words(
  'true false null nil none undefined string str text bytes number boolean bool unknown never object required optional ' +
    'await async function yield typeof return lambda default empty hidden redacted masked include omit same-origin write ' +
    'read inherit enabled disabled password passwd secret token bearer basic missing invalid expired incorrect',
)
const TECHNICAL =
  /^(?:(?:sha|base|utf|aes|rsa?|[hep]s|ed|oauth|argon|pbkdf|pkcs|md|u?int|float|v)-?\d+(?:[a-z-]{0,5}|Array|\.[\d.]+))$/i
const REFERENCE =
  /^(?:\$\{|\$\(|#\{|\{\{|<%|\[(?:REDACTED|SENSITIVE)|REDACTED-|(?:\$(?:[A-Z_][A-Z\d_]*|[A-Za-z_:>-]+)|%\w+%|%s|\{[\w.]*\}|<[\w .-]*>|[*x•.…_-]+)$)/
const PLACE = /^(?:https?:\/\/|(?:~|\.{1,2}|[A-Z]:)[\\/]|\/[A-Za-z][a-z_.-]*(?:\/|$))/
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0

/** Not a word, a phrase or a name in code: it mixes letters with digits or signs, or flips case too often. */
export function looksMadeUp(value: string): boolean {
  if (value.length < 6 || /\s/.test(value)) return false
  if (!/\p{L}/u.test(value)) return /^\d{8,}$/.test(value)
  return /\d|\w[!@#%^&$]|\w\*\w/.test(value) || (value.length >= 16 && count(value, /[a-z][A-Z]/g) * 5 >= value.length)
}

/** As a machine makes them. An id with a kind in front, such as `toolu_…`, and a UUID are names and not keys. */
export const looksRandom = (value: string): boolean =>
  /^[A-Za-z\d][\w+/=-]{19,}$/.test(value) &&
  /[A-Za-z\d+/]{16}/.test(value) &&
  count(value, /\d[A-Za-z]|[A-Za-z]\d/g) >= 3 &&
  !UUID.test(value) &&
  !/^(?:toolu|msg|req)_/.test(value)

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '')

/** What a form shows beside a password, or the name of the place where one is kept. */
const isLabel = (name: string, value: string): boolean =>
  lettersOf(name).endsWith(lettersOf(value)) ||
  (isEnvironmentName(value) && value.includes('_') && suspicionOf(value) !== undefined && !/\d\d/.test(value)) ||
  (/\s/.test(value) && /\b(?:password|token|key)s?\b/i.test(value) && !/\d\d/.test(value))

/** Whether a literal that was given this name is a secret. */
export function isSecret(name: string, value: string, suspicion = suspicionOf(name)): boolean {
  if (suspicion === undefined || value === '') return false
  const start = value.slice(0, 256)
  if (REFERENCE.test(start) || PLACE.test(start) || TECHNICAL.test(start) || KEYWORDS.has(start.toLowerCase()))
    return false
  if (suspicion === 'possible') return looksRandom(start)
  if (/[a-z]/i.test(start) && isLabel(name, start)) return false
  return suspicion === 'sure' || looksMadeUp(start) || /^(?:[a-z]{20,}|[A-Z]{20,})$/.test(start)
}
