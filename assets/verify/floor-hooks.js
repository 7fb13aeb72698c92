// Runs beneath the mod in Claude Code, and has modstage answer its calls from the story's world.
import { post } from './post.js'
import { MODS, PASSED, STREAMS } from './setup.js'

const REFUSAL = 'modstage verify lets no call reach the machine'
const born = Date.now()
let count = 0

/** The call's chunks, and then its answer. */
async function* relay($, e, next) {
  const id = `${born}-${count++}`
  const cancel = () => void post($, { type: 'cancel', id }).catch(() => {})
  next.signal.addEventListener('abort', cancel)
  let reply = await post($, { type: 'call', id, event: next.event, plugin: next.origin.plugin, input: e })
  for (; 'chunk' in reply; reply = await post($, { type: 'more', id })) yield reply.chunk
  next.signal.removeEventListener('abort', cancel)
  return reply.answer
}

async function answer($, e, next) {
  const reply = (await relay($, e, next).next()).value
  // JSON has no undefined.
  return reply.isVoid ? { ...reply.fields, value: undefined } : reply.fields
}

function isKeptBack(e, next) {
  const { event, origin } = next
  if (MODS.includes(origin.plugin)) return !PASSED.includes(event === 'tool.call' ? e.tool : event)
  return event === 'prompt.submit' || (event === 'command.run' && e.command !== 'clear')
}

function refuse(event) {
  return event === 'prompt.submit' ? { drop: REFUSAL } : event === 'command.run' ? {} : { deny: REFUSAL }
}

export function register(on) {
  on('process.spawn', async function* ($, e, next) {
    return (yield* relay($, e, next)).fields
    // oxlint-disable-next-line require-yield -- a stream's hook is a generator, with or without chunks
  }).catch(async function* () {
    return { deny: REFUSAL }
  })

  on('*', ($, e, next) => {
    if (next.event === 'session.start') void post($, { type: 'ready' })
    if (STREAMS.includes(next.event) || !isKeptBack(e, next)) return next(e)
    return MODS.includes(next.origin.plugin) ? answer($, e, next) : refuse(next.event)
  }).catch(($, e, next) => {
    // A hook that fails is skipped, and the call would then be made for real.
    if (isKeptBack(e, next)) return refuse(next.event)
    throw next.error
  })
}
