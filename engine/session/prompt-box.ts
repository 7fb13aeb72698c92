import type { FloorCall } from '../host/host-contract.ts'
import type { Decoration } from '../protocol/frame.ts'
import { isHosting } from '../protocol/surface.ts'
import type { KeyPress } from '../sites/keys.ts'
import { characters } from '../sites/keys.ts'
import { complete, tokenOf } from './completions.ts'
import { pluginsHooking } from './hooked.ts'
import type { Props } from './site.ts'
import type { Stage } from './stage.ts'
import type { Completion, Draft } from './state/prompt.ts'

type Splice = { start: number; end: number; inputText: string }
export type FillInput = {
  text?: string
  mode?: 'replace' | 'append' | 'insert'
  cursor?: number
  decorations?: Decoration[]
  origin?: Props
}

const TYPING_EVENTS = ['prompt.edit', 'prompt.change', 'prompt.autocomplete', 'command.describe']
const TYPING_SITES = ['CommandRow', 'PromptHint'] as const

/** Whether any hook could tell a line that is typed from one that is only sent. */
export const isTypingHeard = ({ isTerminal, mods: { runtime } }: Stage): boolean =>
  isTerminal &&
  (TYPING_EVENTS.some(event => runtime.hears(event)) ||
    TYPING_SITES.some(site => pluginsHooking(runtime.registrations, site).length > 0))

const spliced = (text: string, { start, end, inputText }: Splice): Draft => ({
  text: text.slice(0, start) + inputText + text.slice(end),
  cursor: start + inputText.length,
})

/** One key either puts text in at the cursor, or takes some out and leaves the cursor there, or moves the cursor. */
export function spliceBetween(before: Draft, after: Draft): Splice {
  const grown = after.text.length - before.text.length
  if (grown <= 0) return { start: after.cursor, end: after.cursor - grown, inputText: '' }
  return { start: before.cursor, end: before.cursor, inputText: after.text.slice(before.cursor, after.cursor) }
}

/** The person's edit, which the terminal's hooks may rewrite. What an app tells of its own box is not known. */
export async function editPrompt(stage: Stage, splice: Splice, key?: KeyPress): Promise<void> {
  const { prompt, mods } = stage
  const before = prompt.draft
  const { text, cursor } = spliced(before.text, splice)
  prompt.write(text, cursor)
  if (!stage.isTerminal) return
  if (mods.runtime.hears('prompt.edit')) {
    const typed = prompt.draft
    const input = { origin: { kind: 'composer' }, ...(key && { key }), ...before, ...splice }
    const floor = (call: FloorCall): Draft => spliced((call.input as Draft).text, call.input as Splice)
    const answer = (await mods.runtime.raise('prompt.edit', input, { floor })) as Draft & FillInput
    if (prompt.draft !== typed) return
    prompt.write(answer.text, answer.cursor)
    prompt.paint('', Array.isArray(answer.decorations) ? answer.decorations : [])
  }
  await complete(stage)
}

export function typeInPrompt(stage: Stage, inputText: string, key?: KeyPress): Promise<void> {
  const { cursor } = stage.prompt.draft
  return editPrompt(stage, { start: cursor, end: cursor, inputText }, key)
}

/** Any other write to the box. The hooks hear of it afterwards, and nothing waits for them. */
function changePrompt(stage: Stage, { text, cursor }: Draft, origin: Props): void {
  const { prompt, mods, work } = stage
  const isChanged = text !== prompt.text
  prompt.write(text, cursor)
  if (!stage.isTerminal || !isChanged) return
  if (mods.runtime.hears('prompt.change')) work.launch(mods.runtime.raise('prompt.change', { ...prompt.draft, origin }))
  work.launch(complete(stage))
}

export function clearPrompt(stage: Stage): void {
  stage.prompt.suggest(undefined)
  changePrompt(stage, { text: '', cursor: 0 }, { kind: 'clear' })
}

export function takeCompletion(stage: Stage, { text: inputText }: Pick<Completion, 'text'>): void {
  const { draft } = stage.prompt
  const taken = spliced(draft.text, { start: tokenOf(draft).start, end: draft.cursor, inputText })
  changePrompt(stage, taken, { kind: 'engine' })
}

/** The box drops what a terminal draws as nothing. Emoji and other scripts keep their joiners. */
const visibleText = (text: string): string =>
  text
    .toWellFormed()
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\t\n]|(?<!\P{ASCII})\p{Default_Ignorable_Code_Point}+(?!\u20e3)/gu, '')

function startOfCharacter(text: string, offset: number): number {
  let start = 0
  for (const { length } of characters(text)) {
    if (start + length > offset) break
    start += length
  }
  return start
}

/** The floor of `prompt.fill`. */
export function fillPrompt(stage: Stage, input: FillInput): Props {
  const inputText = visibleText(input.text ?? '')
  const { mode = 'replace', cursor, decorations = [], origin = { kind: 'engine' } } = input
  if (stage.stages.surfaces.length === 0) return { isFilled: false, refusal: 'no_composer' }
  if (stage.notices.question) return { isFilled: false, refusal: 'dialog' }
  const { text, cursor: at } = stage.prompt.draft
  const start = { replace: 0, append: text.length, insert: at }[mode]
  const filled = spliced(text, { start, end: mode === 'insert' ? at : text.length, inputText })
  changePrompt(
    stage,
    { ...filled, cursor: cursor === undefined ? filled.cursor : startOfCharacter(filled.text, cursor) },
    origin,
  )
  const moved = decorations.map(run => ({ ...run, start: run.start + start, end: run.end + start }))
  stage.prompt.paint('', moved)
  return { isFilled: true }
}

const hasTerminal = ({ stages }: Stage): boolean => !isHosting(stages.own.surface)

/** `$.prompt.paint` */
export function paintPrompt(stage: Stage, plugin: string, { text, decorations = [] }: FillInput): Props {
  const { prompt } = stage
  const isPainted = hasTerminal(stage) && (text ?? prompt.text) === prompt.text
  if (isPainted) prompt.paint(plugin, decorations)
  return { isPainted, ...prompt.draft }
}

/** The floor of `prompt.suggest`. */
export function suggestPrompt(stage: Stage, { text = '' }: FillInput): Props {
  const isShown = hasTerminal(stage) && stage.prompt.isEmpty && !stage.mods.world.isWorking() && text.trim() !== ''
  if (isShown) stage.prompt.suggest(text)
  return { isShown }
}
