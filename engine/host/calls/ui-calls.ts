import { fieldsOf, type Fields } from '../../protocol/fields.ts'
import { openDrawing } from '../chain/running.ts'
import { pick } from '../realm/plain-data.ts'
import { askFloor, originOf, plainCall, quietCall, raiseAs, refusal, valueOf, type Call } from './caller.ts'
import { callTool } from './conversation-calls.ts'

const textOrNothing = (text: unknown): string | undefined => (text === undefined ? undefined : String(text))

const ask: Call = async (caller, question, choices) => {
  const settings: Fields = Array.isArray(choices) ? { options: choices } : fieldsOf(choices)
  const { options = ['Yes', 'No'], header = 'Plugin', multiSelect = false } = settings
  const listed = [options].flat().map(label => ({ label, description: '' }))
  const questions = [{ question, header, options: listed, multiSelect }]
  const outcome = fieldsOf(await callTool(caller, { tool: 'AskUserQuestion', questions }))
  const answer = fieldsOf(fieldsOf(outcome.result).answers)[String(question)]
  if (typeof answer === 'string') return answer
  throw refusal(caller, 'ui.ask', `no answer (${outcome.deny ?? outcome.text ?? 'the question was dismissed'})`)
}

const drawPart: Call = async (caller, site) => {
  const drawing = openDrawing()
  if (!drawing) throw refusal(caller, 'ui.render', 'it is called while a ui.render hook draws')
  return drawing.drawPart(fieldsOf(site), caller.plugin)
}

/** A session works out which site and element are meant, and raises the event itself. */
const moveFocus: Call = (caller, args) => {
  const { engine, plugin } = caller
  if (engine.options.mode === 'session') return askFloor(caller, 'ui.focus', args)
  const { requestId, key: element } = fieldsOf(args)
  const component =
    engine.drawings.all().find(site => site.request.requestId === requestId)?.request.component ?? 'Pane'
  return raiseAs(caller, 'ui.focus', { component, requestId, plugin: plugin.name, element, origin: originOf(caller) })
}

const log: Call = (caller, text, options) => {
  caller.engine.reports.debug('ui', `$.ui.log (${caller.plugin.name}): ${String(text).slice(0, 10_000)}`)
  return quietCall('ui.log', () => ({ text: String(text), to: fieldsOf(options).to ?? 'transcript' }))(caller)
}

export const UI_CALLS: Record<string, Call> = {
  'ui.resolve': ({ engine, plugin }, site) => engine.drawings.tables.of(plugin, fieldsOf(site)),
  'ui.render': drawPart,
  'ui.invalidate': quietCall('ui.invalidate', (event, loop) => ({ event, ...pick(loop, 'agentId') })),
  'ui.log': log,
  'ui.status': quietCall('ui.status', text => ({ text: textOrNothing(text) })),
  'ui.notice': quietCall('ui.notice', (id, text) => ({ tool_use_id: id, text: textOrNothing(text) })),
  'ui.toast': quietCall('ui.toast', (text, options) => ({
    text: textOrNothing(text) ?? '',
    ...pick(options, 'timeoutMs place position key priority'),
    ...(text === undefined && { isRemoval: true }),
  })),
  'ui.ask': ask,
  'ui.notify': (caller, text, options) => {
    const title = fieldsOf(options).title || caller.plugin.name
    return valueOf(caller, 'ui.notify', { text, title, ...pick(options, 'key delayMs at untilBack') })
  },
  'ui.cancelNotify': plainCall('ui.cancelNotify', key => ({ key })),
  'ui.open': plainCall('ui.open', pane =>
    pick(pane, 'id title focus closeOnEscape holdToasts backgroundColor rows columns placement wait'),
  ),
  'ui.close': plainCall('ui.close', pane => ({
    ...pick(pane, 'id'),
    origin: { kind: 'plugin' },
    ...pick(pane, 'value'),
  })),
  'ui.scroll': (caller, args) => askFloor(caller, 'ui.scroll', args),
  'ui.focus': moveFocus,
}
