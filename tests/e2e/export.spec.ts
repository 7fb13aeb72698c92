import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from '@playwright/test'
import { PNG } from 'pngjs'
import { makeFolder, makeMod, modstage } from '../support/cli.ts'
import { countColour } from '../support/pictures.ts'

const MARKUP = '</script><img src=x onerror=alert(1)><!--'
const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`
const SOURCE = `
// A remark that only the source has.
let count = 0
export function register(on, options) {
  on('session.start', async ($, e, next) => {
    for (const name of ['open', 'break']) await $.command.register({ name, description: 'A command' })
    return next(e)
  })
  on('command.run', { command: 'open' }, async $ => (await $.ui.open({ id: 'list', title: 'List' }), {}))
  on('command.run', { command: 'break' }, () => { throw new Error('no such list') })
  on('ui.render', { component: 'Pane' }, ($, e) => {
    const { Box, Text, Button, Code, Markdown } = $.ui.resolve(e)
    return (
      <Box flexDirection="column">
        <Button key="add" label={'Count ' + count} onPress={() => (count++, $.ui.invalidate('ui.render'))} />
        <Box key="card"><Text hover={{ color: '#ff8800' }}>Point here</Text></Box>
        <Text>{${JSON.stringify(MARKUP)}}</Text>
        <Text>key {options.key} ${TOKEN}</Text>
        <Text>🟩🟩🟩 한글 ᚠ</Text>
        <Code language="http" source="GET / HTTP/1.1" />
        <Markdown text={'~~~rust\\nfn main() {}\\n~~~'} />
        {Array.from({ length: 35 }, (_, row) => <Text>item {row}</Text>)}
      </Box>
    )
  })
}
`
const FILES = {
  '.claude-plugin/plugin.json': {
    name: 'sample',
    version: '1.0.0',
    description: 'A mod made by a test',
    userConfig: { key: { type: 'string', title: 'Key', description: 'A key', sensitive: true } },
  },
  'stories/all.stories.json': [
    { name: 'counted', steps: [{ command: 'open' }, { press: 'add' }] },
    {
      name: MARKUP,
      steps: [{ command: 'open' }, { command: 'break' }, { press: 'gone' }, { attach: 'mobile', on: 'terminal' }],
    },
  ].map(story => ({ ...story, options: { key: 'open sesame' }, world: { files: { 'a.txt': 'never drawn' } } })),
}
const SURFACES = ['terminal', 'desktop', 'vscode', 'mobile']

let mod, file, run
test.beforeAll(async () => {
  mod = makeMod(SOURCE, FILES)
  file = join(makeFolder(), 'mod.html')
  run = await modstage(['export', mod, '--out', file])
})

const tile = (page, surface) => page.getByRole('region', { name: surface, exact: true })

/** Opens the page from disk, and gives whatever it then asks for or complains of. */
async function open(page, search = '', path = file) {
  const noise = []
  await page.setViewportSize({ width: 1800, height: 900 })
  page.on('console', message => noise.push(message.text()))
  page.on('pageerror', error => noise.push(error.message))
  page.on('request', request => request.isNavigationRequest() || noise.push(request.url()))
  await page.goto(pathToFileURL(path).href + search)
  return noise
}

test('the file holds no path, secret or source', () => {
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining('Wrote 2 stories') })
  expect(run.stderr).toContain('Replaced 1 key or token')
  const html = readFileSync(file, 'utf8')
  const hidden = [mod, 'register.tsx', 'only the source has', 'open sesame', TOKEN, 'never drawn']
  expect(hidden.filter(text => html.includes(text))).toEqual([])
})

test('it shows each story, step and theme on four surfaces, and fetches nothing', async ({ page }) => {
  const noise = await open(page)
  for (const surface of SURFACES) {
    await expect(tile(page, surface)).toContainText('Count 1')
    await expect(tile(page, surface)).toContainText(MARKUP)
  }
  await expect(tile(page, 'desktop').getByText('fn', { exact: true })).toHaveAttribute('style', /token-declaration/)

  await page.getByRole('slider', { name: 'Step' }).fill('1')
  for (const surface of SURFACES) await expect(tile(page, surface)).toContainText('Count 0')

  await page.getByRole('button', { name: 'Draw the mod in the light theme' }).click()
  await expect(tile(page, 'terminal').locator('.terminal-drawing')).toHaveAttribute('data-theme', 'light')
  await expect(tile(page, 'terminal')).toContainText('Count 0')

  await page.getByRole('button', { name: MARKUP }).click()
  await expect(tile(page, 'vscode')).toContainText('Step 3 cannot be played here')
  await page.getByRole('slider', { name: 'Step' }).fill('2')
  await expect(tile(page, 'vscode')).toContainText('no such list')
  await page.reload()
  await expect(page.getByRole('heading', { level: 1 })).toContainText(MARKUP)
  expect(noise).toEqual([])
})

for (const surface of ['terminal', 'desktop']) {
  test(`on ${surface} hover and scrolling work, and a press says that it is a recording`, async ({ page }) => {
    await open(page, `?surface=${surface}`)
    const pointAt = async text => {
      const { x, y, height } = await tile(page, surface).getByText(text).boundingBox()
      await page.mouse.move(x + 12, y + height / 2)
    }
    const shown = async colour => countColour(PNG.sync.read(await tile(page, surface).screenshot()), colour)
    await expect.poll(() => shown('#78b159'), 'the emoji keep their colour').toBeGreaterThan(100)

    await pointAt('Point here')
    await expect(tile(page, surface).getByText('Point here')).toHaveCSS('color', 'rgb(255, 136, 0)')

    await expect(page.getByRole('status')).toBeEmpty()
    await pointAt('Count 1')
    await page.mouse.down()
    await page.mouse.up()
    await expect(page.getByRole('status')).toContainText('This is a recording')
    await expect(tile(page, surface)).toContainText('Count 1')

    await expect(tile(page, surface).getByText('item 34')).not.toBeInViewport()
    for (let notch = 0; notch < 15; notch++) await page.mouse.wheel(0, 120)
    await expect(tile(page, surface).getByText('item 34')).toBeInViewport()
  })
}

test('a theme is shown on the sample conversation, with its code in colour', async ({ page }) => {
  const out = join(makeFolder(), 'tide.html')
  const { stdout } = await modstage(['export', 'examples/tide', '--grep', 'calm', '--out', out])
  expect(stdout).toContain('Wrote 1 story')
  const noise = await open(page, '?surface=mobile', out)
  await expect(tile(page, 'mobile').getByText('const', { exact: true })).toHaveAttribute('style', /token-/)
  expect(noise).toEqual([])
})

test('it works over plain HTTP, and in a sandbox', async ({ page }) => {
  await page.route('**/*', route => {
    const headers = route.request().url().includes('boxed')
      ? { 'Content-Security-Policy': 'sandbox allow-scripts' }
      : {}
    return route.fulfill({ path: file, headers })
  })
  for (const name of ['plain', 'boxed']) {
    await page.goto(`http://pages.test/${name}.html`)
    await page.getByRole('button', { name: MARKUP }).click()
    await expect(tile(page, 'mobile')).toContainText('Count 0')
  }
})

test('a mod that does not load leaves no page, and another ending is refused', async () => {
  const out = join(makeFolder(), 'broken.html')
  const broken = await modstage(['export', makeMod('export const register = ('), '--out', out])
  expect([broken.code, existsSync(out)]).toEqual([1, false])
  expect(broken.stderr).toContain('register.tsx:1')
  expect(await modstage(['export', mod, '--out', 'x.png'])).toMatchObject({ code: 2, stdout: '' })
})
