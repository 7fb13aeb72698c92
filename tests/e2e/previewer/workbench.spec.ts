import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { makeMod, ROOT } from '../../support/cli.ts'
import { counterMod, expect, SURFACES, test } from './previewer.ts'

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8')

test('shows the pane and the band on four labelled surfaces that fit a laptop', async ({ page, previewer }) => {
  const server = await previewer.open(counterMod(), '?story=at seven')
  await previewer.shows('Total 7')
  await previewer.shows('Band 7')
  await expect(page.getByRole('region')).toHaveCount(4)
  for (const [index, evidence] of ['recorded', 'modelled', 'partly known', 'from the contract'].entries()) {
    await previewer.shows(evidence, [SURFACES[index]])
    await expect(previewer.on(SURFACES[index])).toBeInViewport({ ratio: 1 })
  }
  await page.getByRole('radio', { name: 'Window' }).check()
  await previewer.shows(/160 ?× ?40, fullscreen/, ['terminal'])
  await page.getByRole('radiogroup', { name: 'Surfaces', exact: true }).getByRole('radio', { name: 'mobile' }).check()
  await expect(page).toHaveURL(/surface=mobile&window=1/)
  await page.reload()
  await previewer.shows('Total 7', ['mobile'])
  await expect(page.getByRole('region')).toHaveCount(1)

  await page.goto(`${new URL(server.url).origin}/?story=emty`)
  await previewer.shows('Total 0')
  await expect(page.getByRole('status')).toContainText('There is no story "emty"')
})

test('another story folds the panes again, even when it draws the same frame', async ({ page, previewer }) => {
  const mod = makeMod(
    `let length = 1
    export function register(on) {
      on('session.start', async ($, e, next) => {
        await $.ui.open({ id: 'list' })
        $.clock.every(1000, () => ((length = 21 - length), $.ui.invalidate('ui.render')))
        return next(e)
      })
      on('ui.render', { component: 'Pane' }, ($, e) => {
        const { Box, Text } = $.ui.resolve(e)
        return <Box flexDirection="column">{Array.from({ length }, () => <Text>one of {length}.</Text>)}</Box>
      })
    }`,
    { 'list.stories.json': [{ name: 'first' }, { name: 'second' }] },
  )
  await page.setViewportSize({ width: 1000, height: 800 })
  await previewer.open(mod, '?paused=1')
  await previewer.shows('top 4 rows')
  for (const length of [20, 1]) {
    await page.getByRole('button', { name: '+1s' }).click()
    await previewer.shows(`one of ${length}.`)
  }
  await expect(previewer.on('desktop')).not.toContainText('top 4 rows')
  // A hover that comes and goes leaves a frame that is patched just as the next story's first will be.
  await previewer.point('desktop', 'one of')
  await page.getByText('second', { exact: true }).hover()
  await expect(page.getByRole('tabpanel')).toContainText('not over a site')
  await page.getByText('second', { exact: true }).click({ delay: 200 })
  await previewer.shows('top 4 rows')
})

test('lists a folder of mods, and searches the stories of all of them', async ({ page, previewer }) => {
  await previewer.open([join(ROOT, 'examples'), '--story', 'twelve turns'])
  await previewer.shows('Output tokens')
  const stories = page.getByRole('navigation', { name: 'Stories' })
  await expect(stories.getByRole('button', { name: 'turn-meter' })).toBeAttached()
  await stories.getByRole('searchbox').fill('click opens')
  await expect(stories.getByRole('button')).toHaveText(['file-browser', 'a click opens a file'])
  await stories.getByRole('button', { name: 'a click opens a file' }).click()
  await previewer.shows('priceOf')
  await expect(page).toHaveURL(/mod=file-browser&story=a\+click/)
  await page.evaluate(() => history.back())
  await expect(page.getByRole('heading', { level: 1 })).toContainText('token-chart')
})

test('commands, presses and typing go to all four unless unlinked', async ({ page, previewer }) => {
  await previewer.open(counterMod())
  await previewer.click('terminal', 'More')
  await previewer.shows('Total 1')
  await previewer.on('mobile').getByRole('button', { name: 'More' }).click()
  await previewer.shows('Total 2')
  await previewer.type('/add 10')
  await previewer.shows('Total 12')
  await previewer.type('/ad')
  await expect(page.getByRole('status')).toContainText('No command is named /ad')

  await previewer.click('terminal', 'Write here')
  await page.keyboard.insertText('한글')
  await previewer.shows('한글', ['terminal'])
  await expect(previewer.on('desktop').getByRole('textbox')).toHaveValue('한글')
  await page.keyboard.press('Enter')
  await previewer.shows('Noted [한글]')

  await page.getByRole('button', { name: 'Link the surfaces' }).click()
  await previewer.on('vscode').getByRole('button', { name: 'More' }).click()
  await previewer.type('/add 100')
  await previewer.shows('Total 113', ['vscode'])
  await previewer.shows('Total 12', ['terminal', 'desktop', 'mobile'])
})

test('keys go to the surface under the pointer while nothing has the focus', async ({ page, previewer }) => {
  await previewer.open(counterMod())
  await previewer.point('terminal', 'Total')
  await page.keyboard.type('/add 5')
  await previewer.shows('/add 5', ['terminal'])
  await page.keyboard.press('Enter')
  await previewer.shows('Total 5')
})

test('size, seat, theme, options and device are controls, and live in the URL', async ({ page, previewer }) => {
  const who = { type: 'string', title: 'Who', description: 'A name', default: 'Ada' }
  await previewer.open(counterMod({ '.claude-plugin/plugin.json': { name: 'sample', userConfig: { who } } }))
  await previewer.shows('at 48 for Ada', ['desktop'])
  const handle = previewer.on('desktop').getByRole('separator', { name: 'Pane columns' })
  await handle.hover()
  await page.mouse.down()
  await page.mouse.move((await handle.boundingBox()).x - 50, 300, { steps: 3 })
  await page.mouse.up()
  await previewer.shows(/at (3\d|4[0-5]) for/, ['desktop', 'vscode', 'mobile'])
  await previewer.shows(/(3\d|4[0-5]) columns/, ['desktop'])
  await previewer.on('terminal').getByRole('separator', { name: 'Window columns' }).press('Shift+ArrowRight')
  await previewer.shows('170×40', ['terminal'])
  await page.getByRole('combobox', { name: 'Size' }).selectOption({ index: 2 })
  await previewer.shows('inline at 76', ['terminal'])
  await previewer.shows('dock at 31', ['desktop'])

  await page.getByRole('button', { name: 'Draw the mod in the light theme' }).click()
  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByRole('combobox', { name: 'Seat' }).selectOption('widget')
  await page.getByRole('checkbox', { name: 'No Input or Select' }).check()
  await page.getByRole('checkbox', { name: 'Large text' }).check()
  await page.getByRole('textbox', { name: 'Who' }).fill('Grace')
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL(/Grace/)
  await page.reload()
  await previewer.shows('widget at 30 for Grace', ['desktop'])
  await previewer.shows('at 22 for Grace', ['mobile'])
  await expect(previewer.on('mobile').getByPlaceholder('Write here')).toHaveCount(0)
  await expect(previewer.on('terminal').locator('.terminal-view')).toHaveCSS(
    'background-color',
    /^rgb\(2\d\d, 2\d\d, 2\d\d/,
  )
})

test('the graphics switch draws an Image in the terminal', async ({ page, previewer }) => {
  await previewer.open(
    makeMod(
      `export const register = on => on('ui.render', { component: 'AbovePrompt' }, ($, e) => {
        const { Image } = $.ui.resolve(e)
        return <Image source={{ rgba: '/wAA/w==', width: 1, height: 1 }} columns={12} rows={2} alt="a red dot" />
      })`,
      { 'a.stories.json': {} },
    ),
  )
  await previewer.shows('a red dot', ['terminal'])
  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByRole('checkbox', { name: 'Graphics' }).check()
  await expect(previewer.on('terminal').locator('image')).toBeVisible()
})

for (const colorScheme of ['light', 'dark']) {
  test(`passes axe in the ${colorScheme} theme, with each inspector reached by keyboard`, async ({
    page,
    previewer,
  }) => {
    await page.emulateMedia({ colorScheme })
    await previewer.open(counterMod(), `?theme=${colorScheme}&paused=1`)
    await previewer.point('terminal', 'Total')
    await page.mouse.wheel(0, 100)
    await page.evaluate(AXE)
    const violations = async (context = 'html') => {
      const found = await page.evaluate(within => window.axe.run(within, { resultTypes: ['violations'] }), context)
      return found.violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      )
    }
    await previewer.shows('Total 0')
    expect(await violations()).toEqual([])

    await page.getByRole('tab', { name: 'Scroll' }).focus()
    for (const name of ['Tree', 'Events', 'Debug log', 'State', 'Problems', 'Audit']) {
      await page.keyboard.press('ArrowRight')
      await expect(page.getByRole('tabpanel', { name })).toBeVisible()
      expect(await violations('.inspector')).toEqual([])
    }
    await page.getByRole('button', { name: 'Settings' }).press('Enter')
    expect(await violations('.toolbar')).toEqual([])
  })
}
