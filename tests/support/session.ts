import { afterAll, onTestFinished } from 'vitest'
import { startHost } from '../../engine/host/start-host.ts'
import { loadMod } from '../../engine/loader/load-mod.ts'
import { openPlayer } from '../../engine/steps/player.ts'
import { drawScreen, measureTerminal, siteLines } from '../../renderers/terminal/screen/draw-screen.ts'
import { makeMod } from './cli.ts'

let host
afterAll(() => host?.close())

/** A session on the mod in a folder, closed when the test ends. Every surface is measured in terminal cells. */
export async function openMod(folder, story = {}, options = {}) {
  host ??= startHost()
  const session = await openPlayer({
    host,
    mod: await loadMod(folder),
    story: { name: 'test', origin: 'written', ...story },
    surface: 'terminal',
    theme: 'dark',
    measure: measureTerminal,
    ...options,
  })
  onTestFinished(() => session.close())
  return session
}

/** A session on a mod whose `register` has this body. `/go` runs `go($, e)` if the body declares it. */
export function openSource(body, story, options, files) {
  const go = /function go\b/.test(body.top ?? '')
    ? 'await go($, e)'
    : "await $.ui.open({ id: 'pane', ...JSON.parse(e.args || '{}') })"
  const source = `${body.top ?? ''}
    export function register(on) {
      on('session.start', async ($, e, next) => (await $.command.register({ name: 'go', description: 'Go' }), next(e)))
      on('command.run', { command: 'go' }, async ($, e) => { ${go}; return {} })
      ${body.hooks ?? ''}
    }`
  return openMod(makeMod(source, files), story, options)
}

/** A `ui.render` hook that returns this JSX. */
export const draws = (component, jsx) => `
  on('ui.render', { component: '${component}' }, async ($, e, next) => {
    const { Box, Text, Button, Input, Select, Client, Markdown, Raster } = await $.ui.resolve(e)
    return ${jsx}
  })`

const textOf = lines =>
  lines.map(line =>
    line
      .map(({ text }) => text)
      .join('')
      .trimEnd(),
  )

export const siteOf = (frame, component = 'Pane') => frame.sites.find(site => site.component === component)
export const siteText = (frame, component) =>
  textOf(siteLines(siteOf(frame, component), frame))
    .join('\n')
    .trimEnd()
export const screenRows = frame => textOf(drawScreen(frame).lines)
