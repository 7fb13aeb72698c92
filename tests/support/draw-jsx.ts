import { makeMod } from './cli.ts'

const ELEMENTS = 'Box, Text, Button, Input, Select, Link, Code, Markdown, Progress, Image, Svg, Client'

/** A mod that draws this JSX at one site. `state.set(…)` changes `state` and draws again. */
export const modDrawing = (jsx, { site = 'Pane', hooks = '', files } = {}) =>
  makeMod(
    `let saved = {}
    export const register = on => {
      on('session.start', async ($, e, next) => {
        await $.command.register({ name: 'show', description: 'Opens the pane' })
        return next(e)
      })
      on('command.run', { command: 'show' }, async $ => {
        await $.ui.open({ id: 'sample', title: 'Sample' })
        return {}
      })
      on('ui.render', { component: '${site}' }, async ($, e, next) => {
        const { ${ELEMENTS} } = $.ui.resolve(e)
        const state = { ...saved, set: change => ((saved = { ...saved, ...change }), $.ui.invalidate('ui.render')) }
        const rows = count => Array.from({ length: count }, (_, row) => <Text>row {row}</Text>)
        return ${jsx}
      })
      ${hooks}
    }`,
    files,
  )

const STEPS = { Pane: [{ command: 'show' }], AbovePrompt: [] }

/** Shows some JSX on one surface. Other options are the story's. `at(path)` finds an element of the site's tree. */
export async function draw(modstage, surface, jsx, { site = 'Pane', hooks, files, theme, props, ...story } = {}) {
  const steps = STEPS[site] ?? [{ mount: site, ...(props && { props }) }]
  const mod = modDrawing(jsx, { site, hooks, files })
  const opened = await modstage.open(mod, { surface, theme, story: { site, steps, ...story } })
  const body = opened.surface.locator(`[data-site^="${site}:"]`)
  const shown = () => opened.frame().sites.find(({ component }) => component === site)
  const metrics = () =>
    body
      .page()
      .evaluate(
        json => window.capture.measure(JSON.parse(json)),
        JSON.stringify({ site: shown(), frame: opened.frame() }),
      )
  return {
    ...opened,
    body,
    site: shown,
    metrics,
    at: path => body.locator(`[data-path="${path}"]`),
    /** An element's box in cells. */
    box: async path => (await metrics()).boxes.find(box => box.path === path),
  }
}

export const svg = (inside, attributes = 'viewBox="0 0 40 20"') =>
  JSON.stringify(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${inside}</svg>`)
