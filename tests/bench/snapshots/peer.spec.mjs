// The usual way to take screenshots: a test for each, which opens the page and calls toHaveScreenshot.
import { readFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'

const shots = JSON.parse(readFileSync(process.env.BENCH_SHOTS, 'utf8'))

for (const [index, shot] of shots.entries()) {
  test(`frame ${index}`, async ({ page }) => {
    await page.goto('/capture.html')
    const size = await page.evaluate(
      json => window.capture.ready.then(() => window.capture.show(JSON.parse(json))),
      JSON.stringify(shot),
    )
    await expect(page).toHaveScreenshot(`${index}.png`, { clip: { x: 0, y: 0, ...size } })
  })
}
