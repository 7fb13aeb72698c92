import type { Fields } from '../../../engine/protocol/fields.ts'
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { HeardEvent } from '../../../engine/protocol/outcome.ts'
import type { Deed, Driver } from '../../../engine/session/session-contract.ts'
import { controlsOf } from '../../../engine/sites/controls.ts'
import type { Input } from './script.ts'

/** Which of the controls with its key a deed was done to. */
function nthOf(frame: Frame, deed: Deed): number[] {
  if (deed.type !== 'press' && deed.type !== 'input' && deed.type !== 'select') return []
  const controls = controlsOf(frame.sites.find(({ id }) => id === deed.site)?.tree)
  const key = controls.find(({ path }) => path === deed.path)?.key
  return [controls.filter(control => control.key === key).findIndex(({ path }) => path === deed.path)]
}

/** A driver that keeps what the events of a step do not tell. `nths` gets a number for each control that is worked. */
export const appDriver = (driver: Driver, inputs: Input[], nths: number[]): Driver => ({
  ...driver,
  async act(intent) {
    const frame = driver.frame()
    const deeds = await driver.act(intent)
    for (const deed of deeds) {
      if (deed.type === 'answer') inputs.push({ type: 'answer', text: deed.text })
      if (deed.type === 'show-pane') inputs.push({ type: 'request', subtype: 'ui_pane_show', fields: { id: deed.id } })
      if (deed.type === 'send') inputs.push({ type: 'command', line: deed.text.slice(1) })
      nths.push(...nthOf(frame, deed))
    }
    return deeds
  },
  mount: site => (site.mount === 'Pane' && inputs.push({ type: 'mount' }), driver.mount(site)),
  redraw: component => (inputs.push({ type: 'redraw' }), driver.redraw(component)),
  detach(surface) {
    inputs.push({ type: 'request', subtype: 'ui_detach', fields: { client_id: `${surface}-1` } })
    return driver.detach(surface)
  },
})

/** The requests with which an app makes the engine raise an event that modstage raised for the person. */
export function requestsFor({ event, ...e }: HeardEvent, nths: number[], host: string): Input[] {
  const { surface = host, component, requestId, plugin, element, origin } = e
  const site = { surface, client_id: `${String(surface)}-1`, component, instance_id: requestId }
  const request = (subtype: string, fields: Fields): Input => ({ type: 'request', subtype, fields })
  const control = (subtype: string, fields: Fields): Input => ({
    type: 'control',
    subtype,
    site: [surface, component, requestId].join(' '),
    key: String(element),
    nth: nths.shift() ?? 0,
    fields: { ...site, ...fields },
  })
  if (origin?.kind === 'plugin') return []
  switch (event) {
    case 'ui.press':
      return [control('ui_press', { href: e.link?.href })]
    case 'ui.input':
      return [control('ui_input', { kind: e.kind, value: e.value })]
    case 'ui.select':
      return [control('ui_select', { value: e.value })]
    case 'ui.scroll': {
      const { offset, by, pointer, bodyRows: body_rows, contentRows: content_rows } = e
      return [request('ui_scroll', { ...site, offset, by, pointer, body_rows, content_rows })]
    }
    case 'ui.focus':
      return [
        ...(component === 'Pane' ? [request('ui_pane_focus', { surface, id: requestId })] : []),
        request('ui_focus', {
          ...site,
          is_held: true,
          by: 'person',
          element: element ? { plugin, key: element } : null,
        }),
      ]
    case 'ui.close':
      return [request('ui_close', { id: e.id })]
    case 'ui.message':
      return [request('ui_message', { ...site, plugin, client: element, module: e.module, data: e.data })]
    default:
      return []
  }
}
