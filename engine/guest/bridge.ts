/** What the child process lends a context. Nothing here is reachable from a mod but through the globals built on it. */
export type Bridge = {
  URL: typeof URL
  URLSearchParams: typeof URLSearchParams
  TextDecoder: typeof TextDecoder
  AbortController: typeof AbortController
  AbortSignal: typeof AbortSignal
  atob(text: string): string
  btoa(text: string): string
  encode(text: string, encoding: Encoding): Uint8Array
  encodeInto(text: string, target: Uint8Array): { read: number; written: number }
  elapsedMs(): number
  decode(bytes: Uint8Array, encoding: Encoding): string
  digest(algorithm: string, bytes: Uint8Array): Uint8Array
  /** Turns one of the child's errors into one of this context, where `instanceof Error` holds. */
  adoptError(error: unknown): unknown
  isChildsError(value: unknown): boolean
  /** Runs a script of polyfills, which is built to call this function in place of `Object.defineProperty`. */
  runPolyfill(name: Polyfill, defineProperty: typeof Object.defineProperty): void
  print(values: unknown[]): void
  /** Calls back once after the wait. Returns what cancels it. */
  startTimer(ms: number, callback: () => void): () => void
  /** Present when time and randomness are pinned. */
  pinned?: { now(): number; random(): number }
  keepsWasm: boolean
}

export type Encoding = 'utf8' | 'base64' | 'base64url' | 'hex'

/** The scripts that add the built-ins that Claude Code has and Node lacks. */
export type Polyfill = 'polyfills' | 'temporal' | 'duration-format'
