import type { ModelFixture, Story } from './story.ts'
import type { Surface } from './surface.ts'

export const EXPECTATIONS = ['block', 'warn', 'allow', 'ask', 'rewrite', 'answer', 'draws', 'refused'] as const
export type Expectation = (typeof EXPECTATIONS)[number]

/** A string is searched for as it stands, and then as a regular expression. For a rewrite, only as it stands. */
export type Pattern = RegExp | string

/** A file behind `$.fs`. With `home`, which needs `name`, it lies in the case's own home folder. */
export type FileFixture = { name?: string; size?: number; content?: string; home?: boolean }

export type TaskFixture =
  | string
  | { subject: string; description?: string; status?: 'pending' | 'in_progress' | 'completed' }

/** A conversation in short, mixed freely with raw transcript lines as objects or as JSON text. */
export type TranscriptLine =
  | ({ after?: number; agentId?: string } & (
      | { user: string }
      | { assistant: string }
      | { thinking: string }
      | { tool: string; input?: Record<string, unknown>; output?: string; result?: unknown; error?: string }
    ))
  | ({ type: string } & Record<string, unknown>)
  | string

/** What the mod hears, and what it finds around it. */
export type InlineInput = {
  /** Inferred from the other fields when absent. */
  tool?: string
  /** `{file}` becomes the path of `file`. */
  command?: string
  /** A string is a path with no file behind it. */
  file?: string | FileFixture
  /** What Write writes, or what Edit puts in place of `old`. */
  content?: string
  old?: string
  offset?: number
  limit?: number
  /** The person's prompt. With `tool`, that tool's `prompt` argument. */
  prompt?: string
  /** Arguments of the call, which win over those made from the fields above. */
  toolInput?: Record<string, unknown>
  /** What the tool gives if it is reached. */
  output?: string
  error?: string
  /** Any event by its name, with `input` as its input. */
  event?: string
  input?: Record<string, unknown>
  /** What Claude Code's own permission rules decide of the call. */
  permission?: 'allow' | 'ask' | 'deny'
  /** The person's answers to `$.ui.ask`, in turn. */
  answer?: string | string[]
  options?: Record<string, unknown>
  store?: Record<string, unknown>
  now?: string
  tasks?: TaskFixture[]
  /** The conversation so far, or a transcript's path. */
  transcript?: TranscriptLine[] | string
  llm?: ModelFixture | ModelFixture[]
}

/** One item of `export const tests`. */
export type InlineTest = {
  name?: string
  input?: InlineInput
  /** Played before the input. */
  story?: Story
  /** For `draws` and `refused`. */
  surface?: Surface
  /** A transcript's path, from the test's file, or the name that `modstage import` gave it. */
  replay?: string
  /** How many of a replay's events must have the outcome. The default is `every` for `allow`, and else `some`. */
  events?: 'some' | 'every' | 'never' | number
  /** Judges only a replay's events of this name, or its calls of this tool. */
  only?: string
  /** Judges only the event of this transcript line, or the call with this id. */
  at?: number | string
  expect: Expectation
  pattern?: Pattern
  /** With `allow`: a hook must itself grant the permission. */
  explicit?: boolean
  /** With `rewrite`: what each of these fields must hold afterwards. */
  fields?: Record<string, Pattern>
  /** What the person is shown meanwhile, by `$.ui.toast` and `$.ui.log`. */
  toast?: Pattern
  log?: Pattern
}
