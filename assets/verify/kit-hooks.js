// Runs inside Claude Code's test kit. It answers each mount with the tree that the request's id numbers.
import { cases } from './cases.js'
import { rebuild } from './rebuild.js'

async function answer($, e, next) {
  const { tree } = cases[Number(e.requestId)]
  const own = JSON.stringify(tree).includes('"type":"engine"') ? await next(e) : undefined
  return rebuild(tree, $.ui.resolve(e), own)
}

export function register(on) {
  on('ui.render', { component: [...new Set(cases.map(({ component }) => component))] }, answer)
}
