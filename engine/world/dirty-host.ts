import { SITES } from '../catalog/sites.ts'
import type { Floor, Host } from '../host/host-contract.ts'
import { withMembers } from '../host/with-members.ts'
import { fieldsOf, parsedJson } from '../protocol/fields.ts'
import type { Dirt } from '../protocol/world-fixture.ts'
import { shownRoot } from './setting.ts'

/** A line's last word. What comes before it is kept, since that is where a program's output has its structure. */
const LAST_WORD = /\p{L}{2,40}(?=\P{L}{0,80}$)/u
const EACH_LAST_WORD = new RegExp(LAST_WORD, 'gmu')
/** Past the limits on a key and on a link. */
const LONG_LINE = ' lorem ipsum'.repeat(1000)

/** `spares` matches the command lines whose output never has this dirt. */
const SPOILERS: Record<Dirt, { spoil(text: string): string; spares?: RegExp }> = {
  escapes: {
    spoil: text => text.replace(EACH_LAST_WORD, '\u001b[31m$&\u001b[0m'),
    spares: /^git\b.* (--porcelain|rev-parse|symbolic-ref|--show-current)/,
  },
  long: { spoil: text => text.replace(new RegExp(LAST_WORD, 'mu'), `$&${LONG_LINE}`) },
  cjk: { spoil: text => text.replace(EACH_LAST_WORD, '$&日本語の한글𠮷') },
  empty: { spoil: () => '' },
}

/** The fields of events and results that hold free text. Names, ids and paths are left alone. */
const TEXT_FIELDS = new Set(
  'text prompt stdout stderr output content answer description subject title message summary'.split(' '),
)
const WORLD_CALLS = /^(fs\.read|process\.|http\.|model\.|mcp\.|session\.messages)/
const CONVERSATION = /^(prompt\.submit|turn\.|tool\.call|session\.append|message\.|agent\.)/

/**
 * A host whose mods get the world's text made dirty: files, programs' output, replies and the conversation. A mod's own
 * files, and those that it wrote, stay as they are. `onText` is called whenever a mod is given such text.
 */
export function dirtyHost(host: Host, dirt: Dirt, onText?: () => void): Host {
  const { spoil, spares } = SPOILERS[dirt]

  /** JSON stays JSON, with the dirt in its strings: no program prints an escape between two braces. */
  function spoilText(text: string): string {
    if (text !== '') onText?.()
    const data = dirt === 'empty' ? undefined : parsedJson(text)
    return data ? JSON.stringify(spoilFields(data)) : spoil(text)
  }

  function spoilFields<Value>(value: Value, isText = false): Value {
    if (typeof value === 'string') return (isText ? spoilText(value) : value) as Value
    if (Array.isArray(value)) return value.map(item => spoilFields(item, isText)) as Value
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value
    const fields = Object.entries(value).map(([name, field]) => [name, spoilFields(field, TEXT_FIELDS.has(name))])
    return Object.fromEntries(fields) as Value
  }

  const spoilingFloor =
    (floor: Floor): Floor =>
    async call =>
      spoilFields(await floor({ ...call, emit: chunk => call.emit(spoilFields(chunk)) }))

  const open: Host['open'] = async options => {
    const ownFolders = options.mods.map(mod => `${shownRoot(mod)}/`)
    const written = new Set<string>()
    const floor: Floor = call => {
      const path = String(call.input.path)
      if (call.event === 'fs.write') written.add(path)
      if (!WORLD_CALLS.test(call.event) || spares?.test([call.input.argv].flat().join(' '))) return options.floor(call)
      if (call.event !== 'fs.read') return spoilingFloor(options.floor)(call)
      const isOwn = written.has(path) || ownFolders.some(folder => path.startsWith(folder))
      return Promise.resolve(options.floor(call)).then(answer => {
        const { value } = fieldsOf(answer)
        return typeof value === 'string' && !isOwn ? { value: spoilText(value) } : answer
      })
    }
    const runtime = await host.open({ ...options, floor })
    return withMembers(runtime, {
      raise: (event, input, how) =>
        CONVERSATION.test(event)
          ? runtime.raise(event, spoilFields(input), { ...how, floor: how?.floor && spoilingFloor(how.floor) })
          : runtime.raise(event, input, how),
      render: request =>
        runtime.render(
          SITES[request.component].region === 'transcript'
            ? { ...request, props: spoilFields(request.props) }
            : request,
        ),
    })
  }
  return { ...host, open }
}
