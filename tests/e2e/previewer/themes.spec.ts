import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pixelAt } from '../../support/pixel-at.ts'
import { flatShader, themeMod } from '../../support/theme-mod.ts'
import { expect, test } from './previewer.ts'

const FOLLOWS = `import { picture, pointers, shader, vec4 } from 'claude-code/shader'
export default shader({ fps: 30, passes: [picture(() => {
  for (const { over, gone } of pointers) if (gone === 0) return vec4(1, over, 1, 1)
  return vec4(0, 0, 0, 1)
})] })`

function bare(previewer) {
  const window = previewer.on('desktop').locator('.host-window')
  const shows = color => expect.poll(() => pixelAt(window, 0.3, 0.75)).toBe(color)
  return { window, shows }
}

test('a shader plays in the Window view, follows the pointer and a save, and gives way to Reduce Motion', async ({
  page,
  previewer,
}) => {
  const mod = themeMod(flatShader('vec4(time > 0.3, 0, 0, 1)'))
  await previewer.open(mod)
  const { window, shows } = bare(previewer)
  await shows('#ff0000')
  await expect(page).toHaveURL(/window/)

  writeFileSync(join(mod, 'hooks', 'shader.ts'), FOLLOWS)
  await shows('#000000')
  await window.locator('.host-composer').hover()
  await shows('#ffffff')
  const { x, y, width, height } = await window.boundingBox()
  await page.mouse.click(x + width / 4, y + height * 0.75)
  await shows('#ff00ff')
  await expect(window).toContainText('clicked 0.25 0.75')

  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByLabel('Reduce Motion').click()
  await page.keyboard.press('Escape')
  await shows('#00ff00')
})

test('a refused shader is a current problem until it is mended', async ({ previewer }) => {
  const mod = themeMod(flatShader('vec4(Math.PI)'))
  await previewer.open(mod)
  const refusal = (await previewer.panel('Problems')).getByRole('listitem').filter({ hasText: 'Shader is refused' })
  await expect(refusal).toHaveAttribute('data-kind', 'error')
  writeFileSync(join(mod, 'hooks', 'shader.ts'), flatShader('vec4(1)'))
  await expect(refusal).toHaveCount(0)
})

test('a browser with no WebGL shows the Svg, and says so', async ({ page, previewer }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === 'webgl2' ? null : getContext.call(this, kind, options)
    }
  })
  await previewer.open(themeMod(flatShader('vec4(1)')), '?surface=desktop')
  await previewer.shows('this browser has no WebGL2', ['desktop'])
  await bare(previewer).shows('#00ff00')
})
