import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test as base, expect } from '@playwright/test'
import { makeFolder, makeMod } from '../../support/cli.ts'
import { startPreviewer } from '../../support/previewer.mjs'

export { expect }
export const SURFACES = ['terminal', 'desktop', 'vscode', 'mobile']

export const COUNTER = `let count = 0
let note = ''
export function register(on, options) {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'open', description: 'Open the counter' })
    await $.command.register({ name: 'add', description: 'Add a number' })
    return next(e)
  })
  on('command.run', { command: 'open' }, async $ => {
    await $.ui.open({ id: 'counter', title: 'Counter' })
    return {}
  })
  on('command.run', { command: 'add' }, async ($, e) => {
    count += Number(e.args)
    await $.store.set('last', e.args)
    $.ui.invalidate('ui.render')
    return {}
  })
  on('ui.render', { component: 'Pane' }, async ($, e) => {
    const { Box, Button, Input, Text } = $.ui.resolve(e)
    const redraw = change => (value) => (change(value), $.ui.invalidate('ui.render'))
    return (
      <Box flexDirection="column">
        <Text>Total {count}</Text>
        <Button key="more" label="More" onPress={redraw(() => count++)} />
        <Input key="note" placeholder="Write here" onSubmit={redraw(text => (note = text))} />
        <Text>Noted [{note}]</Text>
        <Text>{e.props.placement} at {e.props.bodyColumns} for {options.who ?? 'nobody'}</Text>
      </Box>
    )
  })
  on('ui.render', { component: 'AbovePrompt' }, async ($, e) => {
    const { Text } = $.ui.resolve(e)
    return <Text>Band {count}</Text>
  })
}
`

export const counterMod = (files = {}) =>
  makeMod(COUNTER, {
    'stories/counter.stories.json': [
      { name: 'empty', steps: [{ command: 'open' }] },
      { name: 'at seven', steps: [{ command: 'open' }, { command: 'add 3' }, { command: 'add 4' }] },
    ],
    ...files,
  })

const OPENED = { 'open.stories.json': { steps: [{ command: 'open' }] } }

/** A mod whose `/open` opens a pane of these rows. `redraw(change)` makes a handler. */
export const paneMod = (state, rows, hooks = '', files = OPENED) =>
  makeMod(
    `${state}
export function register(on, options) {
  ${hooks}
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'open', description: 'Open the pane' })
    return next(e)
  })
  on('command.run', async ($, e) => {
    await $.ui.open({ id: 'pane' })
    return {}
  })
  on('ui.render', { component: 'Pane' }, async ($, e) => {
    const { Box, Button, Input, Markdown, Select, Text } = $.ui.resolve(e)
    const redraw = change => value => (change(value), $.ui.invalidate('ui.render'))
    return <Box flexDirection="column">${rows}</Box>
  })
}`,
    files,
  )

export const sourceOf = mod => join(mod, 'hooks', 'register.tsx')
export const edit = (mod, from, to) =>
  writeFileSync(sourceOf(mod), readFileSync(sourceOf(mod), 'utf8').replace(from, to))

/** Firefox's driver turns the wheel as a trackpad does. A mouse tells of each notch with this figure. */
function turnWheelByNotches() {
  Object.defineProperty(WheelEvent.prototype, 'wheelDeltaY', {
    get() {
      return -120 * Math.sign(this.deltaY)
    },
  })
}

/** Every test also fails on an error in the page's console. */
export const test = base.extend({
  async previewer({ page, browserName }, use) {
    if (browserName !== 'chromium') await page.addInitScript(turnWheelByNotches)
    const servers = []
    const errors = []
    const env = { XDG_CACHE_HOME: makeFolder() }
    page.on('console', message => message.type() === 'error' && errors.push(message.text()))
    page.on('pageerror', error => errors.push(error.message))
    const on = surface => page.getByRole('region', { name: surface })

    async function start(args, port = 0) {
      servers.push(await startPreviewer([args].flat(), { env, port }))
      return servers.at(-1)
    }
    await use({
      start,
      on,
      async open(args, query = '') {
        const server = await start(args)
        await page.goto(server.url + query)
        return server
      },
      async shows(text, surfaces = SURFACES) {
        for (const surface of surfaces) await expect(on(surface)).toContainText(text)
      },
      async type(text) {
        await page.getByRole('textbox', { name: 'Prompt', exact: true }).fill(text)
        await page.keyboard.press('Enter')
      },
      /** Moves the real mouse to the first letters of some text. */
      async point(surface, text) {
        await expect(on(surface)).toContainText(text)
        const { x, y } = await on(surface).evaluate((region, wanted) => {
          const walker = document.createTreeWalker(region, NodeFilter.SHOW_TEXT)
          while (walker.nextNode() && !walker.currentNode.data.includes(wanted));
          const range = new Range()
          range.setStart(walker.currentNode, walker.currentNode.data.indexOf(wanted))
          range.setEnd(walker.currentNode, range.startOffset + 1)
          const box = range.getBoundingClientRect()
          return { x: box.x + box.width / 2, y: box.y + box.height / 2 }
        }, text)
        await page.mouse.move(x, y)
        return { x, y }
      },
      async click(surface, text) {
        await this.point(surface, text)
        await page.mouse.down()
        await page.mouse.up()
      },
      async record(name) {
        await page.getByRole('button', { name: 'Record' }).click()
        await page.getByRole('textbox', { name: 'Story name' }).fill(name)
        await page.keyboard.press('Enter')
        await expect(page.getByRole('status')).toHaveText(new RegExp(`^Saved "${name}" as \\S+$`))
      },
      async panel(name) {
        await page.getByRole('tab', { name }).click()
        return page.getByRole('tabpanel')
      },
    })
    await page.close()
    await Promise.all(servers.map(server => server.stop()))
    expect(errors).toEqual([])
  },
})
