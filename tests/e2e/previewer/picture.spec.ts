import { readFileSync } from 'node:fs'
import { PNG } from 'pngjs'
import { expect, paneMod, test } from './previewer.ts'

function coloursIn({ data }) {
  const pixels = new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4))
  const known = { red: 0xff0000ff, green: 0xff00ff00, blue: 0xffff0000, yellow: 0xff00ffff }
  return Object.keys(known).filter(name => pixels.has(known[name]))
}

test('a saved picture is what the frame shows, scrolled as it is, at twice the size', async ({ page, previewer }) => {
  const mod = paneMod(
    '',
    `<Box backgroundColor="#ff0000"><Text>first</Text></Box>
    <Box overflowX="scroll">
      <Box width={60} backgroundColor="#0000ff"><Text>near</Text></Box>
      <Box width={60} backgroundColor="#ffff00"><Text>far</Text></Box>
    </Box>
    {Array.from({ length: 60 }, (_, row) => <Box backgroundColor="#00ff00"><Text>{'at ' + e.props.scroll.offset}</Text></Box>)}`,
    '',
    { 'a.stories.json': { name: 'long list', steps: [{ command: 'open' }] } },
  )
  await previewer.open(mod, '?theme=light')
  for (const surface of ['terminal', 'desktop']) {
    await previewer.point(surface, 'at 0')
    await page.mouse.wheel(0, 100)
    await previewer.shows('at 1', [surface])
  }
  await previewer
    .on('desktop')
    .getByText('far')
    .evaluate(far => far.closest('.scrolls-sideways').scrollTo(9999, 0))

  const saved = async button => {
    const download = page.waitForEvent('download')
    await button.click()
    await expect(page.getByRole('status').last()).toContainText('Taking the picture')
    const file = await download
    return { name: file.suggestedFilename(), ...PNG.sync.read(readFileSync(await file.path())) }
  }
  const one = await saved(previewer.on('desktop').getByRole('button', { name: 'Save this frame as PNG' }))
  expect(one.name).toBe('sample-long-list-desktop-light.png')
  expect(coloursIn(one)).toEqual(['green', 'yellow'])
  const width = await previewer
    .on('desktop')
    .locator('.tile-drawing')
    .evaluate(drawing => drawing.offsetWidth)
  expect(one.width / width).toBeCloseTo(2, 0)

  const all = await saved(page.getByRole('button', { name: 'Save the stage as PNG' }))
  expect(all.name).toBe('sample-long-list-light.png')
  expect(all.width).toBeGreaterThan(3 * one.width)
  expect(coloursIn(all)).toEqual(['red', 'green', 'blue', 'yellow'])
})
