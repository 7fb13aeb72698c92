// Runs inside Claude Code. It keeps one pane in step with order.json: a tree, or else a card that names the order.
import { rebuild } from './rebuild.js'

let order = { number: 0 }

async function follow($) {
  const text = await $.fs.read('order.json').catch(() => undefined)
  const latest = text && JSON.parse(text)
  if (!latest || latest.number <= order.number) return
  const { columns } = order
  order = latest
  if (order.columns !== columns) await $.ui.open({ id: 'trees', columns: order.columns, backgroundColor: order.background })
  $.ui.invalidate('ui.render')
}

export function register(on) {
  on('session.start', ($, e, next) => {
    $.clock.every(20, () => follow($))
    return next(e)
  })

  on('ui.render', { component: 'Pane' }, ($, e) => {
    const elements = $.ui.resolve(e)
    if (order.tree !== undefined) return rebuild(order.tree, elements)
    return elements.Text({ children: `card ${order.number} ${e.props.bodyColumns}x${e.props.scroll.bodyRows}` })
  }).catch(async ($, e, next) => {
    await $.fs.write('reason.txt', String(next.error.message))
    return $.ui.resolve(e).Text({ children: `card ${order.number} refused` })
  })
}
