import { MAX_NOTIFICATION_DELAY_MS } from '../../catalog/calls/ui.ts'
import { fieldsOf } from '../../protocol/fields.ts'
import { openDrawing } from '../chain/running.ts'
import { pick } from '../realm/plain-data.ts'
import { askFloor, type CallHandlers, originOf, raiseAs, refusal, valueOf, type Caller } from './caller.ts'
import { callTool } from './conversation-calls.ts'

const DEBUG_LINE_LENGTH = 10_000

const nowOf = async (caller: Caller): Promise<number> =>
  caller.engine.options.mode === 'session' ? Number(await askFloor(caller, 'clock.now', {})) : Date.now()

const EMPTY_BOX = { text: '', cursor: 0 }

/** A session shows the person's draft only to a mod whose source calls `$.prompt.read`. */
const mayReadBox = ({ engine, plugin }: Caller): boolean =>
  engine.options.mode === 'test' || (plugin.mod?.uses?.calls?.includes('prompt.read') ?? false)

export const UI_HANDLERS: CallHandlers = {
  'ui.resolve': ({ engine, plugin }, site) => engine.drawings.tables.of(plugin, site),

  'ui.render': (caller, part) => {
    const drawing = openDrawing()
    if (!drawing) throw refusal(caller, 'ui.render', 'it is called while a ui.render hook draws')
    return drawing.drawPart(part, caller.plugin)
  },

  'ui.log': (caller, input) => {
    caller.engine.reports.debug('ui', `$.ui.log (${caller.plugin.name}): ${input.text.slice(0, DEBUG_LINE_LENGTH)}`)
    return valueOf(caller, 'ui.log', input)
  },

  'ui.notify': async (caller, input) => {
    const isTooLate = input.at !== undefined && input.at > (await nowOf(caller)) + MAX_NOTIFICATION_DELAY_MS
    if (isTooLate) throw refusal(caller, 'ui.notify', 'at is more than 7 days from now')
    return valueOf(caller, 'ui.notify', input)
  },

  'ui.ask': async (caller, { question, header, options, multiSelect }) => {
    const noAnswer = (why: unknown): Error => refusal(caller, 'ui.ask', `no answer (${String(why)})`)
    // It is the tool that refuses this, and under the test kit a hook stands in for the tool.
    if (caller.engine.options.mode === 'session' && new Set(options).size < options.length) {
      throw noAnswer('two of the options are the same')
    }
    const questions = [{ question, header, options: options.map(label => ({ label, description: '' })), multiSelect }]
    const { result, deny, text } = await callTool(caller, { tool: 'AskUserQuestion', questions })
    const answer = fieldsOf(fieldsOf(result).answers)[question]
    if (typeof answer === 'string') return answer
    throw noAnswer(deny ?? text ?? 'the question was dismissed')
  },

  /** A session works out which site and element are meant, and raises the event itself. */
  'ui.focus': (caller, input) => {
    const { engine, plugin } = caller
    if (engine.options.mode === 'session') return askFloor(caller, 'ui.focus', input)
    const { requestId, key: element } = input
    const component =
      engine.drawings.all().find(site => site.request.requestId === requestId)?.request.component ?? 'Pane'
    return raiseAs(caller, 'ui.focus', { component, requestId, plugin: plugin.name, element, origin: originOf(caller) })
  },

  'prompt.fill': async (caller, input) => {
    const outcome = await raiseAs(caller, 'prompt.fill', { ...input, origin: originOf(caller) })
    const box = (await valueOf(caller, 'prompt.read', {}).catch(() => undefined)) ?? {}
    const isBox = typeof box.text === 'string' && typeof box.cursor === 'number'
    return { ...outcome, ...(isBox && mayReadBox(caller) ? pick(box, 'text cursor') : EMPTY_BOX) }
  },
  'prompt.paint': async (caller, input) => ({
    ...(await valueOf(caller, 'prompt.paint', input)),
    ...(!mayReadBox(caller) && EMPTY_BOX),
  }),
  'prompt.suggest': (caller, input) => raiseAs(caller, 'prompt.suggest', { ...input, origin: originOf(caller) }),
}
