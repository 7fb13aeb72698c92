import { copyFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from '@playwright/test'
import { makeFolder, modstage } from '../support/cli.ts'
import { editSource, LIST_SOURCE, listMod, OPENED, snap } from '../support/snapshot-mod.ts'

test("the report stands alone, shows both sides with a slider, and keeps a mod's text as text", async ({ page }) => {
  const name = '<img src=x onerror=alert(1)>'
  const mod = listMod([{ ...OPENED, name, surfaces: ['terminal'] }])
  await snap(mod, ['--update'])
  editSource(mod, 'Shopping', "{'</pre><h1>Errands'}")
  await snap(mod)
  const moved = join(makeFolder(), 'report.html')
  copyFileSync(join(mod, '.modstage', 'snap', 'report.html'), moved)

  await page.goto(pathToFileURL(moved).href)

  await expect(page.getByRole('heading', { level: 3 })).toHaveText(`sample › ${name}`)
  await expect(page.locator('.added').first()).toContainText('</pre><h1>Errands')
  await expect(page.getByRole('img')).toHaveCount(3)
  for (const image of await page.getByRole('img').all()) await expect(image).not.toHaveJSProperty('naturalWidth', 0)

  await page.getByText('Slider').click()
  await page.getByRole('slider').fill('20')
  await expect(page.getByRole('img')).toHaveCount(2)
  for (const label of ['◀ Expected', 'Actual ▶']) await expect(page.getByText(label)).toBeVisible()
  await expect(page.locator('.actual')).toHaveCSS('clip-path', 'inset(0px 0px 0px 20%)')
})

test('the report tells errors from changes, says where a fault is, and shows a band large enough to read', async ({
  page,
}) => {
  const band = `on('ui.render', { component: 'AbovePrompt' }, ($, e) => h($.ui.resolve(e).Text, null, 'Band one'))`
  const [list, shut, gone] = [
    { ...OPENED, steps: [...OPENED.steps, { snapshot: 'open' }] },
    { name: 'band' },
    { name: 'gone' },
  ].map(story => ({ ...story, surfaces: ['terminal'] }))
  const mod = listMod([list, shut, gone], LIST_SOURCE.replace("on('ui.scroll', ($, e, next) => next(e))", band))
  await snap(mod, ['--update'])
  editSource(mod, 'Band one', 'Band two')
  editSource(mod, 'key="title"', 'key="title" width="14.8%"')
  writeFileSync(join(mod, 'stories', 'list.stories.json'), JSON.stringify([list, shut, { ...shut, name: 'fresh' }]))
  await modstage(['snap'], { cwd: mod })

  await page.goto(pathToFileURL(join(mod, '.modstage', 'snap', 'report.html')).href)

  for (const [name, story] of Object.entries({ Errors: 'opened', Changes: 'band', New: 'fresh', Obsolete: 'gone' }))
    await expect(page.getByRole('group', { name }).getByRole('link')).toHaveText([`sample › ${story}terminal`])
  const fault = page.getByRole('region', { name: 'Errors' }).getByRole('article')
  await expect(fault).toHaveCount(1)
  await expect(fault).toContainText(/hooks.register\.tsx:16/)
  await expect(fault).toContainText('Box > Box[0]')
  const pictures = page.getByRole('region', { name: 'Changes' }).getByRole('img')
  const scales = await pictures.evaluateAll(images => images.map(image => image.clientHeight / image.naturalHeight))
  expect(scales.map(scale => scale > 0.65)).toEqual([true, true, true])
  await page.getByText('Slider').click()
  await expect(page.getByText('Actual ▶')).toBeInViewport()
})
