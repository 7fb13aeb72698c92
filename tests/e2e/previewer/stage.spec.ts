import { join } from 'node:path'
import { makeMod, modstage, ROOT } from '../../support/cli.ts'
import { counterMod, expect, SURFACES, test } from './previewer.ts'

const scaleOf = tile =>
  tile.locator('.tile-drawing').evaluate(drawing => drawing.getBoundingClientRect().width / drawing.offsetWidth)

test('one surface is at its actual size on a laptop, whole, with the stories and the inspector beside it', async ({
  page,
  previewer,
}) => {
  await previewer.open(counterMod())
  await previewer.shows('Total 0')
  await previewer.on('desktop').getByRole('button', { name: 'Show this one large' }).click()
  for (const surface of SURFACES) {
    await page.getByRole('radiogroup', { name: 'Surfaces', exact: true }).getByRole('radio', { name: surface }).check()
    await expect.poll(() => scaleOf(previewer.on(surface))).toBeCloseTo(1)
    await expect(previewer.on(surface).getByText('Band 0')).toBeInViewport({ ratio: 1 })
    await expect(page.getByRole('button', { name: 'at seven' })).toBeInViewport({ ratio: 1 })
  }
  await expect(await previewer.panel('Tree')).toBeInViewport({ ratio: 1 })
  await page.getByRole('button', { name: 'Inspector' }).click()
  await page.getByRole('button', { name: 'at seven' }).click()
  await previewer.shows('Total 7', ['mobile'])
})

for (const site of ['Pane', 'AbovePrompt']) {
  test(`a Select that opens in the terminal's ${site} shows each option and moves no frame`, async ({
    page,
    previewer,
  }) => {
    const mod = makeMod(
      `export const register = on => on('ui.render', { component: '${site}' }, ($, e) => {
        const { Box, Select, Text } = $.ui.resolve(e)
        const options = ['one', 'two', 'three', 'four', 'five'].map(value => ({ value }))
        return <Box flexDirection="column"><Text>Pick</Text><Select key="n" options={options} value="one" onSelect={() => {}} /></Box>
      })`,
      { 'a.stories.json': { steps: [{ mount: site }] } },
    )
    await previewer.open(mod)
    await previewer.shows('Pick')
    const places = () => page.locator('.tile').evaluateAll(tiles => tiles.map(tile => tile.style.cssText))
    await previewer.point('terminal', 'one')
    const before = await places()
    await previewer.click('terminal', 'one')
    await expect(previewer.on('terminal').getByText('five')).toBeInViewport({ ratio: 1 })
    await page.mouse.move(0, 0)
    expect(await places()).toEqual(before)
    await previewer.click('terminal', 'five')
    await expect(previewer.on('desktop').getByRole('combobox')).toHaveValue('five')
  })
}

test('only a frame that can be resized has an edge to drag', async ({ previewer }) => {
  await previewer.open(join(ROOT, 'examples', 'turn-meter'))
  await previewer.shows('of context')
  for (const [index, count] of [2, 0, 0, 1].entries())
    await expect(previewer.on(SURFACES[index]).getByRole('separator')).toHaveCount(count)
})

test("the gallery's slider keeps its knob in a narrow pane, its tabs their names, and its glow its colour", async ({
  previewer,
}) => {
  await previewer.open(join(ROOT, 'examples', 'gallery'), '?theme=light&paneColumns=20&dockColumns=23')
  await previewer.shows(/━●─+ 65%/, ['terminal', 'desktop'])
  const isCut = element => element.scrollWidth > element.clientWidth
  expect(await previewer.on('desktop').getByText('━●').evaluate(isCut)).toBe(false)

  for (const name of ['text', 'controls', 'documents', 'layout']) await previewer.type(`/gallery ${name}`)
  await previewer.shows('Point here')
  const tabs = await previewer.on('mobile').locator('.host-tab').all()
  expect(await Promise.all(tabs.map(tab => tab.evaluate(isCut)))).toEqual(Array(5).fill(false))

  const { stdout } = await modstage([
    'render',
    join(ROOT, 'examples', 'gallery'),
    '--story',
    'layout',
    '--theme',
    'light',
    '--format',
    'ansi',
  ])
  expect(stdout.split('\n').find(line => line.includes('blur'))).toMatch(/48;2;168;72;42[\d;]*m\s*blur/)
})
