import type { Beat, ModelStep } from '../../transcript/beat.ts'
import type { Entry } from '../../transcript/entry.ts'
import { type Fields, fieldsOf } from '../../protocol/fields.ts'
import { asString, textOf } from '../../transcript/fields.ts'
import type { PlayedEvent } from '../world-contract.ts'
import { askedMarkers, asksForOpening } from './markers.ts'

const texts = (list: unknown): string[] =>
  [list].flat().flatMap(item => asString(item) ?? asString(fieldsOf(item).text) ?? [])

/** Where in each event's result a mod can leave words for the model. */
const TOLD_IN: Record<string, (result: Fields, input: Fields) => string[]> = {
  'prompt.compose': ({ sections }) => texts(sections),
  'prompt.section': ({ text }) => texts(text),
  'prompt.context': ({ blocks }) => texts(blocks),
  'prompt.submit': ({ text, context }, input) => [
    ...texts(context),
    ...texts(text).filter(said => said !== input.text),
  ],
  'command.run': ({ context }) => texts(context),
  'classic.SessionStart': ({ additionalContext }) => texts(additionalContext),
  'classic.UserPromptSubmit': ({ additionalContext }) => texts(additionalContext),
}

/** What mods have told the model, and the closing answers that obey it. Only made-up turns do: a recording is left as it is. */
export class Briefing {
  readonly #told = new Map<string, string[]>()
  readonly #obeyed = new Map<Entry, Entry<'reply'>>()

  hear({ event, input, result }: PlayedEvent): void {
    const told = Object.hasOwn(TOLD_IN, event) ? TOLD_IN[event]?.(result ?? {}, input) : undefined
    if (told) this.#told.set(`${event} ${String(input.name ?? input.command)}`, told)
  }

  /** The beat, with each marker that was asked for in the turn's answer. */
  obey(beat: Beat): Beat {
    if (beat.agent) return beat
    if (beat.kind === 'block') return { ...beat, entry: this.#obeyed.get(beat.entry) ?? beat.entry }
    if (beat.kind === 'step-start') this.#prepare(beat.step)
    if (beat.kind !== 'step-start' && beat.kind !== 'step-end') return beat
    return { ...beat, step: { ...beat.step, blocks: beat.step.blocks.map(block => this.#obeyed.get(block) ?? block) } }
  }

  #prepare({ stopReason, blocks }: ModelStep): void {
    this.#obeyed.clear()
    const last = blocks.at(-1)
    if (!last || stopReason !== 'end_turn') return
    const told = [...this.#told.values()].flat()
    const markersAt = (isOpening: boolean): string =>
      [...new Set(told.flatMap(text => (asksForOpening(text) === isOpening ? askedMarkers(text) : [])))].join('\n')
    const parts = [markersAt(true), textOf(last.message.content), markersAt(false)].filter(Boolean)
    if (parts.length < 2) return
    const content = [{ type: 'text', text: parts.join('\n\n') }]
    const line = fieldsOf(JSON.parse(last.saved))
    const saved = JSON.stringify({ ...line, message: { ...fieldsOf(line.message), content } })
    this.#obeyed.set(last, { ...last, message: { ...last.message, content }, saved })
  }
}
