/** How a call may go wrong or take time, whatever it asks for. */
export type Trouble = {
  /** Milliseconds of the story's clock before the answer. One longer than the call's timeout makes it time out. */
  delay?: number
  /** The call fails with this code, such as `ENOENT`. `ETIMEDOUT` is its own timeout. */
  error?: string
}

/** A fixture gives one answer, or its `replies` in turn and the last for ever. A reply's fields are laid over its own. */
export type InTurn<Reply> = Reply & { replies?: Reply[] }

/** A `stdout` that is not a string is printed as JSON. `stdoutFile` is relative to the story's file. */
export type ProcessReply = Trouble & { stdout?: unknown; stdoutFile?: string; stderr?: string; exitCode?: number }
/** `argv` answers every command line that starts with it, and with `cwd` only in that folder. */
export type ProcessFixture = { argv: string[]; cwd?: string } & InTurn<ProcessReply>

/** A `body` that is not a string is sent as JSON. `bodyFile` is relative to the story's file. */
export type HttpReply = Trouble & {
  status?: number
  headers?: Record<string, string>
  body?: unknown
  bodyFile?: string
}
/** A `*` in `url` stands for any text. */
export type HttpFixture = { url: string; method?: string } & InTurn<HttpReply>

export type McpReply = Trouble & { text?: string; isError?: boolean }
export type McpFixture = { server: string; tool: string } & InTurn<McpReply>

/** A reply's text. With `match`, it answers only prompts that contain that; with `status`, it is an API error. */
export type ModelFixture = string | { match?: string; text?: string; status?: number }
export type RateLimit = { kind: string; percentUsed: number; resetsAt?: string }

export type FileFixture =
  | string
  | { base64: string }
  /** What a file beside the story holds. */
  | { file: string }
  /** A symbolic link to this path. */
  | { link: string }
  /** A file that can be listed, and whose content is not known. */
  | { size: number }
  /** A file that is there, and fails to be read or changed with this code. */
  | { error: string }
  /** Nothing is there. */
  | null

/** What `--cwd` and `--allow` really answered. Each entry answers only the very call that it was recorded from. */
export type RecordedWorld = {
  /** Where the real folder was shown. */
  cwd?: string
  files?: Record<string, FileFixture>
  /** Present when processes were granted. No program is then imitated. */
  process?: ProcessFixture[]
  http?: HttpFixture[]
}

export const DIRTS = ['escapes', 'long', 'cjk', 'empty'] as const
export type Dirt = (typeof DIRTS)[number]

export type WorldFixture = {
  now?: string
  /** Keeps the sample project beneath `files`. */
  project?: 'sample'
  /** By path: from the project's folder, from `~/`, or absolute. */
  files?: Record<string, FileFixture>
  env?: Record<string, string>
  store?: Record<string, unknown>
  settings?: Record<string, unknown>
  process?: ProcessFixture[]
  http?: HttpFixture[]
  model?: ModelFixture[]
  mcp?: McpFixture[]
  /** What no transcript holds. */
  usage?: { window?: number; rateLimits?: RateLimit[] }
  /** Spoils all the free text that the mod is given: files, output, replies and the conversation. */
  dirt?: Dirt
  recorded?: RecordedWorld
}

/** A fixture that no call has asked for. `summary` is what it answers, worded as a missing fixture's is. */
export type UnusedFixture = { field: 'process' | 'http' | 'mcp' | 'files'; summary: string }

/** `over` laid on `under`: tables are joined by name, and in lists `over`'s entries go first and replace their like. */
export function mergeWorlds(under: WorldFixture = {}, over: WorldFixture = {}): WorldFixture {
  const table = <Field extends 'files' | 'env' | 'store' | 'settings' | 'usage'>(field: Field) =>
    under[field] && over[field] && { [field]: { ...under[field], ...over[field] } }
  const list = <Entry>(field: string, old: Entry[] | undefined, added: Entry[] | undefined, asks: Asks<Entry>) => {
    const taken = new Set(added?.map(entry => JSON.stringify(asks(entry))))
    return old && added && { [field]: [...added, ...old.filter(entry => !taken.has(JSON.stringify(asks(entry))))] }
  }
  return {
    ...under,
    ...over,
    ...table('files'),
    ...table('env'),
    ...table('store'),
    ...table('settings'),
    ...table('usage'),
    ...list('process', under.process, over.process, ({ argv, cwd }) => [argv, cwd]),
    ...list('http', under.http, over.http, ({ url, method }) => [url, method?.toUpperCase()]),
    ...list('mcp', under.mcp, over.mcp, ({ server, tool }) => [server, tool]),
    ...list('model', under.model, over.model, reply => [typeof reply === 'string' ? undefined : reply.match]),
  }
}

/** What tells a fixture from the others of its list. */
type Asks<Entry> = (entry: Entry) => unknown[]
