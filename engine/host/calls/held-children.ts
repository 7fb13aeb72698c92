import { isUtf8 } from 'node:buffer'
import { fieldsOf, type Fields } from '../../protocol/fields.ts'
import { Abort } from '../chain/abort.ts'
import type { Bottom, Plugin } from '../chain/chain-types.ts'
import { deferred, Source } from '../chain/stream.ts'
import { pick } from '../realm/plain-data.ts'
import { askFloor, refusal, valueOf, type Caller, type CallHandlers, type CallOptions } from './caller.ts'

/** A child of `$.process.open`. Hooks on `process.spawn` hear its start, each send and all of its output. */
class HeldChild {
  /** What hooks find at `e.subject`. */
  readonly subject: Fields
  readonly #caller: Caller
  readonly #abort = new Abort()
  readonly #firstRead = deferred<void>()
  #spawn: Fields = {}
  #output: Source | undefined
  #firstPull: ReturnType<Source['pull']> | undefined

  constructor(caller: Caller, request: Fields) {
    this.#caller = caller
    this.subject = pick(request, 'argv cwd')
  }

  /** Resolves once the process runs, or a hook has answered in its place. */
  async start(request: Fields, place: CallOptions['place']): Promise<Fields> {
    const caller = this.#caller
    const started = deferred<Fields>()
    const bottom: Bottom = async (final, { emit, abort }) => {
      const opened = pick(await askFloor(caller, 'process.open', final, new Abort(), place), 'pid')
      Object.assign(this.subject, pick(final, 'argv cwd'), opened)
      started.resolve(opened)
      // A story waits for a read that has no output yet, so none is made before the mod's own.
      await this.#firstRead.promise
      for (;;) {
        const piece = fieldsOf(await askFloor(caller, 'process.read', { subject: this.subject, as: 'text' }, abort))
        if (piece.exit) return { value: piece.exit }
        await emit?.(piece)
      }
    }
    this.#spawn = { ...request, child: `held-${caller.engine.mintId()}` }
    this.#output = new Source(emit =>
      valueOf(caller, 'process.spawn', this.#spawn, { emit, bottom, abort: this.#abort }),
    )
    this.#firstPull = this.#output.pull()
    return Promise.race([started.promise, this.#firstPull.then(() => ({}))])
  }

  async send({ text, base64 }: Fields): Promise<void> {
    const isBinary = typeof base64 === 'string' && !isUtf8(Buffer.from(base64, 'base64'))
    const bottom: Bottom = async final => {
      const keepsBytes =
        typeof final.base64 === 'string' && Buffer.from(final.base64, 'base64').toString() === final.input
      await this.control('process.send', { text: final.input, ...(keepsBytes && { base64: final.base64 }) })
      return { value: { code: 0, signal: null } }
    }
    await valueOf(
      this.#caller,
      'process.spawn',
      { ...this.#spawn, input: text, ...(isBinary && { base64 }) },
      { bottom },
    )
  }

  async read({ as }: Fields): Promise<Fields> {
    const pull = this.#firstPull ?? this.#output?.pull()
    if (!pull) throw refusal(this.#caller, 'process.read', 'a hook answered process.open, so nothing was started')
    this.#firstPull = undefined
    this.#firstRead.resolve()
    const { done, value } = await pull
    if (done) return { exit: value }
    const { stream, text, base64 = Buffer.from(String(text)).toString('base64') } = fieldsOf(value)
    return as === 'bytes' ? { stream, base64 } : { stream, text }
  }

  async control(event: string, input: Fields): Promise<void> {
    if (this.subject.pid !== undefined) await askFloor(this.#caller, event, { ...input, subject: this.subject })
  }

  release(): void {
    this.#abort.abort()
    this.#firstRead.resolve()
    this.#output?.abandon()
  }
}

const held = new WeakMap<Plugin, Map<unknown, HeldChild>>()

const open: CallHandlers['process.open'] = async (caller, request, { place }) => {
  const { engine, plugin } = caller
  // The test kit holds no children, whatever hooks a test has.
  if (engine.options.mode === 'test') return askFloor(caller, 'process.open', request)
  const child = new HeldChild(caller, request)
  const bottom: Bottom = async final => ({ value: await child.start(final, place) })
  const opened = pick(await valueOf(caller, 'process.open', request, { bottom }), 'pid')
  const token = `child-${engine.mintId()}`
  held.set(plugin, (held.get(plugin) ?? new Map()).set(token, child))
  return { ...opened, token }
}

type Verb = {
  /** Beneath the hooks. By default, the world is asked. */
  act?(child: HeldChild, input: Fields): Promise<unknown>
  endsToken?(value: unknown): boolean
}

const tokenCall =
  (event: string, { act = (child, input) => child.control(event, input), endsToken }: Verb = {}) =>
  async (caller: Caller, input: { token: unknown }): Promise<unknown> => {
    const children = held.get(caller.plugin)
    const child = children?.get(input.token)
    if (!child) throw refusal(caller, event, 'token must be one that $.process.open gave, and still open')
    const bottom: Bottom = async final => ({ value: await act(child, final) })
    const value = await valueOf(caller, event, { ...input, subject: child.subject }, { bottom })
    if (endsToken?.(value)) {
      children?.delete(input.token)
      child.release()
    }
    return value
  }

export const HELD_CHILD_HANDLERS: CallHandlers = {
  'process.open': open,
  'process.send': tokenCall('process.send', { act: (child, input) => child.send(input) }),
  'process.read': tokenCall('process.read', {
    act: (child, input) => child.read(input),
    endsToken: piece => 'exit' in fieldsOf(piece),
  }),
  'process.signal': tokenCall('process.signal'),
  'process.end': tokenCall('process.end'),
  'process.close': tokenCall('process.close', { endsToken: () => true }),
}
