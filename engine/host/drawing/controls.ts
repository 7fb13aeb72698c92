import type { Handlers } from '../../guest/elements/release-tree.ts'
import { fieldsOf, type Fields } from '../../protocol/fields.ts'
import type { Press } from '../../protocol/tree.ts'
import type { Plugin } from '../chain/chain-types.ts'
import { running } from '../chain/running.ts'
import type { Engine } from '../engine.ts'
import { HooksError } from '../hooks-error.ts'
import { noteActivity } from '../activity.ts'
import { pick } from '../realm/plain-data.ts'
import type { Realm } from '../realm/realm.ts'

export type ControlEvent = 'ui.press' | 'ui.input' | 'ui.select'

export type Control = {
  handlers: Handlers
  plugin: Plugin
  realm: Realm
  /** Runs the handler, for a Client that a failure unmounts. */
  around?(work: () => unknown): unknown
}

/** A handler that is still at work after this long no longer counts as answering the person. */
const ANSWERING_MS = 10_000

function callHandler({ handlers, realm }: Control, event: ControlEvent, input: Fields): unknown {
  const argument = realm.adopt(input, true)
  if (event === 'ui.select') return handlers.onSelect?.(input.value, argument)
  if (event === 'ui.input') return handlers[input.kind === 'change' ? 'onInput' : 'onSubmit']?.(input.value, argument)
  return input.link ? handlers.onLinkPress?.(fieldsOf(argument).link, argument) : handlers.onPress?.(argument)
}

/** The handlers of every drawn Button, Input, Select and Markdown, which stay beside their mod. */
export class Controls {
  readonly #engine: Engine
  readonly #controls = new Map<number, Control>()
  readonly #atWork = new Set<{ plugin: Plugin; since: number }>()
  #lastHandle = 0

  constructor(engine: Engine) {
    this.#engine = engine
  }

  keep(control: Control): number {
    this.#controls.set(++this.#lastHandle, control)
    return this.#lastHandle
  }

  hasAnyOf(plugin: Plugin): boolean {
    return [...this.#controls.values()].some(control => control.plugin === plugin)
  }

  isAnswering(plugin: Plugin): boolean {
    return [...this.#atWork].some(handler => handler.plugin === plugin && this.#now() < handler.since + ANSWERING_MS)
  }

  #now = (): number => this.#engine.options.pinned?.now() ?? 0

  forget(handles: number[]): void {
    for (const handle of handles) this.#controls.delete(handle)
  }

  /** Raises the event, with the control's own handler at the bottom of the chain. */
  async operate(event: ControlEvent, input: Fields, { handle }: Press): Promise<unknown> {
    const control = this.#controls.get(handle)
    if (!control) throw new HooksError(`${event}: "${input.element}" is no longer drawn`)
    const bottom = async (final: Fields): Promise<Fields> => {
      const { around = work => work() } = control
      noteActivity(control.plugin.name, event, 'handler')
      const handler = { plugin: control.plugin, since: this.#now() }
      this.#atWork.add(handler)
      try {
        await running.run(undefined, () => around(() => callHandler(control, event, final)))
      } finally {
        this.#atWork.delete(handler)
      }
      return pick(final, event === 'ui.press' ? 'element' : 'element value')
    }
    return this.#engine.raise(event, input, { bottom })
  }
}
