import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from '@playwright/test'
import { makeFolder } from '../support/cli.ts'
import { editSource, listMod, OPENED, snap } from '../support/snapshot-mod.ts'

test("the report stands alone, shows both sides with a slider, and keeps a mod's text as text", async ({ page }) => {
  const name = '<img src=x onerror=alert(1)>'
  const mod = listMod([{ ...OPENED, name, surfaces: ['terminal'] }])
  await snap(mod, ['--update'])
  editSource(mod, 'Shopping', "{'</pre><h1>Errands'}")
  await snap(mod)
  const moved = join(makeFolder(), 'report.html')
  copyFileSync(join(mod, '.modstage', 'snap', 'report.html'), moved)

  await page.goto(pathToFileURL(moved).href)

  await expect(page.getByRole('heading', { level: 2 })).toHaveText(`sample › ${name}`)
  await expect(page.locator('.added').first()).toContainText('</pre><h1>Errands')
  await expect(page.getByRole('img')).toHaveCount(3)
  for (const image of await page.getByRole('img').all()) await expect(image).not.toHaveJSProperty('naturalWidth', 0)

  await page.getByText('Slider').click()
  await page.getByRole('slider').fill('20')
  await expect(page.getByRole('img')).toHaveCount(2)
  await expect(page.locator('.actual')).toHaveCSS('clip-path', 'inset(0px 0px 0px 20%)')
})
