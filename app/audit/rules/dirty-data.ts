import type { Floor, Host } from '../../../engine/host/host-contract.ts'
import { SITES } from '../../../engine/catalog/sites.ts'
import { fieldsOf } from '../../../engine/protocol/fields.ts'
import { shownRoot } from '../../../engine/world/setting.ts'
import { causeOf } from '../examine.ts'
import { siteOf, type Take } from '../take.ts'
import { withMembers } from '../with-members.ts'
import { faultFlaw } from './faults.ts'

/** `spares` matches the command lines whose output never has this dirt. */
type Dirt = { name: string; spoil(text: string): string; spares?: RegExp; fix: string }

/** A line's last word. What comes before it is kept, since that is where a program's output has its structure. */
const LAST_WORD = /\p{L}{2,40}(?=\P{L}{0,80}$)/u
const EACH_LAST_WORD = new RegExp(LAST_WORD, 'gmu')
/** Past the limits on a key and on a link. */
const LONG_LINE = ' lorem ipsum'.repeat(1000)

const DIRTS: Dirt[] = [
  {
    name: 'has colour escapes',
    spoil: text => text.replace(EACH_LAST_WORD, '\u001b[31m$&\u001b[0m'),
    spares: /^git\b.* (--porcelain|rev-parse|symbolic-ref|--show-current)/,
    fix: 'Strip escape sequences and control characters from text before you draw it.',
  },
  {
    name: 'has a very long line',
    spoil: text => text.replace(new RegExp(LAST_WORD, 'mu'), `$&${LONG_LINE}`),
    fix: 'Cut text to a length before you measure it, draw it or make a key of it.',
  },
  {
    name: 'has CJK',
    spoil: text => text.replace(EACH_LAST_WORD, '$&日本語の한글𠮷'),
    fix: 'Allow for characters that are outside Latin-1, two cells wide, or two UTF-16 units long.',
  },
  { name: 'is empty', spoil: () => '', fix: 'Handle text with nothing in it.' },
]

/** The fields of events and results that hold free text. Names, ids and paths are left alone. */
const TEXT_FIELDS = new Set(
  'text prompt stdout stderr output content answer description subject title message summary'.split(' '),
)
const WORLD_CALLS = /^(fs\.read|process\.|http\.|model\.|mcp\.|session\.messages)/
const CONVERSATION = /^(prompt\.submit|turn\.|tool\.call|session\.append|message\.|agent\.)/

export function parsedJson(text: string): object | undefined {
  try {
    return /^\s*[[{]/.test(text) ? (JSON.parse(text) as object) : undefined
  } catch {
    return undefined
  }
}

/**
 * A host whose mods get the world's text made dirty: files, programs' output, replies and the conversation. A mod's own
 * files, and those that it wrote, stay as they are. `onText` is called whenever a mod is given such text.
 */
function dirtyHost(host: Host, { spoil, spares }: Dirt, onText: () => void): Host {
  /** JSON stays JSON, with the dirt in its strings: no program prints an escape between two braces. */
  function spoilText(text: string): string {
    if (text !== '') onText()
    const data = spoil('a') === '' ? undefined : parsedJson(text)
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

/** Plays the story with each kind of dirt. Call it last: a fault that clean text brings about too is not the dirt's. */
export async function playDirty(take: Take): Promise<void> {
  const { host, causes } = take.audit
  let hasText = take.counts({ rule: 'dirty-data' })
  for (const dirt of DIRTS) {
    if (!hasText) return
    hasText = false
    await take.play(take.route, {
      host: dirtyHost(host, dirt, () => (hasText = true)),
      each(outcome, { route }) {
        for (const fault of take.faultsIn(outcome)) {
          const clean = faultFlaw(fault)
          const isKnown = [clean.rule, 'failing-world' as const].some(rule => causes.has(causeOf({ ...clean, rule })))
          if (isKnown || !take.counts(clean)) continue
          const message = `When the world's text ${dirt.name}: ${fault.message}`
          const flaw = { ...clean, rule: 'dirty-data' as const, message, fix: dirt.fix }
          take.note({ flaw, frame: outcome.frame, site: siteOf(fault, outcome.frame), route })
        }
      },
    })
  }
}
