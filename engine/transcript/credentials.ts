/** Secrets that can be told by their form, or by the name that they are given. Each pattern matches the secret alone. */
export const CREDENTIALS: RegExp[] = [
  /\b(sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|AIza|AKIA)[\w-]{16,}/g,
  /\beyJ[\w-]{8,4096}\.[\w-]{8,}\.[\w-]{8,}/g,
  /(?<=\bBearer )[\w.~+/=-]{16,}/g,
  /(?<=(?:password|secret|token|api[_-]?key)["']? ?[=:] ?["']?)[^\s"',;]{6,}/gi,
]

export const maskCredentials = (text: string): string =>
  CREDENTIALS.reduce((masked, pattern) => masked.replace(pattern, '[REDACTED]'), text)
