/** The end of a name whose value is a secret. */
const NAMES = 'passw(?:or)?d|passphrase|secret|token|(?:api|access|secret|private|account|auth)[_-]?key'
/** A word's start, also after a spelt-out newline or a terminal's colour code. */
const START = String.raw`(?<=^|\W|\\[nrt]|\[[\d;]{0,20}m)`
/** A secret ends where the markup or the quoting round it goes on. */
const VALUE = String.raw`[^\s"',;<\\]`

export const SECRET_NAME = new RegExp(`(?:${NAMES}|authorization|cookie)$`, 'i')

/** Secrets that can be told by their form, or by the name that they are given. Each pattern matches the secret alone. */
export const CREDENTIALS: RegExp[] = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----(?:[^]{0,20000}?-----END [A-Z ]{10,40}-----|[\w\s+/=\\→]*)/g,
  /(?:sk-(?:ant|proj)-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|AIza)[\w-]{16,}/g,
  new RegExp(
    String.raw`(?=[snhpA])${START}(?:(?:sk-|pypi-AgE)[\w-]{16,}|(?:npm|hf)_[A-Za-z\d]{20,}|A[KS]IA[A-Z\d]{16,})`,
    'g',
  ),
  /\b(?:ya29\.[\w.-]{20,}|SG\.[\w-]{16,64}\.[\w-]{16,})/g,
  /eyJ[\w-]{8,4096}\.[\w-]{8,}\.[\w-]{8,}/g,
  /(?<=hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)[\w/-]{16,}/g,
  /(?<=\bBearer |\bAuthorization["']?: ?["']?(?:Basic|Token) )[\w.~+/=-]{8,}(?<!\b[a-z]{8,15})(?![\w.~+/=-])/gi,
  /(?<=\bCookie: )[^\n"'<\\]{8,}/gi,
  /(?<=:\/\/[^\s:/@]{0,64}:)[^\s/@"'<]{1,256}(?=@)/g,
  new RegExp(String.raw`(?<=(?:${NAMES})["']? ?[=:] ?(["']))[^\n"'<\\]{6,256}(?=\1)`, 'gi'),
  new RegExp(String.raw`(?<=(?:${NAMES})["']? ?[=:] ?["']?|--[\w-]{0,20}(?:${NAMES}) )${VALUE}{6,}`, 'gi'),
]

export const maskCredentials = (text: string): string =>
  CREDENTIALS.reduce((masked, pattern) => masked.replace(pattern, '[REDACTED]'), text)
