// Runs inside Claude Code, above the mod that is recorded. It keeps heard.json up to date and changes no event.
const heard = []
let saved = Promise.resolve()

function hear($, event, e, next) {
  heard.push({ event, ...e })
  saved = saved.then(() => $.fs.write('heard.json', JSON.stringify(heard))).catch(() => {})
  return next(e)
}

export function register(on) {
  on('command.run', ($, e, next) => hear($, 'command.run', e, next))
  on('ui.render', { component: ['Pane', 'AbovePrompt'], plugin: '*' }, ($, e, next) => hear($, 'ui.render', e, next))
  on('ui.open', ($, e, next) => hear($, 'ui.open', e, next))
  on('ui.close', ($, e, next) => hear($, 'ui.close', e, next))
  on('ui.scroll', ($, e, next) => hear($, 'ui.scroll', e, next))
  on('ui.focus', { plugin: '*' }, ($, e, next) => hear($, 'ui.focus', e, next))
  on('ui.press', { plugin: '*' }, ($, e, next) => hear($, 'ui.press', e, next))
  on('ui.input', { plugin: '*' }, ($, e, next) => hear($, 'ui.input', e, next))
  on('ui.select', { plugin: '*' }, ($, e, next) => hear($, 'ui.select', e, next))
}
