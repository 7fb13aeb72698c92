import { isDeepStrictEqual } from 'node:util'
import { siteNamed, SITES } from '../../catalog/sites.ts'
import { fieldsOf, isFields, type Fields } from '../../protocol/fields.ts'
import { HooksError } from '../hooks-error.ts'
import { eventRow } from '../../catalog/events.ts'
import { misfit } from '../../catalog/value-rules.ts'

const changedField = (names: string | undefined, after: Fields, before: Fields): string | undefined =>
  names?.split(' ').find(name => !isDeepStrictEqual(after[name], before[name]))

function isArrangementOf(after: unknown, before: unknown): boolean {
  const unused = Array.isArray(before) ? [...before] : []
  const take = (item: unknown): boolean => {
    const index = unused.findIndex(one => isDeepStrictEqual(one, item))
    return index !== -1 && unused.splice(index, 1).length > 0
  }
  return Array.isArray(after) && after.every(take)
}

/** Props that hold a tool's own data, which may be anything. */
const FREE_PROPS = new Set(['input', 'output'])

/** Whichever string prop may be null, so the two count as one type. */
const typeOf = (value: unknown): string => (value === null ? 'string' : Array.isArray(value) ? 'list' : typeof value)

const isRetyped = (name: string, after: unknown, before: unknown): boolean =>
  !FREE_PROPS.has(name) && after !== undefined && before !== undefined && typeOf(after) !== typeOf(before)

function propsFault(rewritten: Fields, received: Fields): string | undefined {
  const site = siteNamed(received.component)
  const [after, before] = [fieldsOf(rewritten.props), fieldsOf(received.props)]
  const changed = changedField(site?.pins, after, before)
  if (changed) return `a changed props.${changed}, which is read-only`
  const retyped = Object.keys(before).find(name => isRetyped(name, after[name], before[name]))
  if (retyped) return `props.${retyped} as another type of value than it came`
  const arranged = site?.arranges && (SITES[site.arranges].stacks === 'rows' ? 'rows' : 'plugins')
  if (!arranged || isArrangementOf(after[arranged], before[arranged])) return undefined
  return `props.${arranged} with an entry that it was not handed`
}

/** What a hook may turn a key's action into. */
const KEY_ACTIONS = {
  atPrompt:
    /^(chat:(newline|undo)|history:search|autocomplete:(next|previous|dismiss)|scroll:((line|page)(Up|Down)|top|bottom))$/,
  inSite:
    /^(abovePrompt:(next|previous|highlight(Next|Previous))|pane:((scroll|page)(Up|Down)|top|bottom|grow|shrink))$/,
}

function actionFault({ action }: Fields, received: Fields): string | undefined {
  const allowed = received.component === 'Prompt' ? KEY_ACTIONS.atPrompt : KEY_ACTIONS.inSite
  if (action === undefined || action === received.action || allowed.test(String(action))) return undefined
  return `the action "${String(action)}", which a key in the ${received.component} cannot be turned into`
}

function faultOf(event: string, rewritten: Fields, received: Fields): string | undefined {
  const { pins, keeps, needs } = eventRow(event)
  for (const name of keeps?.split(' ') ?? []) {
    if (rewritten[name] === undefined && received[name] !== undefined) rewritten[name] = received[name]
  }
  const changed = changedField(pins, rewritten, received) ?? changedField(keeps, rewritten, received)
  if (changed) return `a changed ${changed}, which is pinned`
  const wrong = misfit(needs, rewritten)
  if (wrong) return `an event whose ${wrong}`
  if (event === 'ui.key') return actionFault(rewritten, received)
  return event === 'ui.render' ? propsFault(rewritten, received) : undefined
}

/** What goes down the chain for a plugin's `next(rewritten)`. Throws when the event does not allow that rewrite. */
export function checkRewrite(event: string, rewritten: unknown, received: Fields, plugin: string): Fields {
  const fault = isFields(rewritten) ? faultOf(event, rewritten, received) : 'something that is not an event'
  if (fault) throw new HooksError(`${plugin}: next() passed ${fault}`)
  return rewritten as Fields
}
