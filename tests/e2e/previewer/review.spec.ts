import { modstage } from '../../support/cli.ts'
import { counterMod, edit, expect, test } from './previewer.ts'

test('shows what changed against the baselines, and accepts one change or all', async ({ page, previewer }) => {
  const story = {
    name: 'open',
    surfaces: ['terminal'],
    themes: ['dark', 'light'],
    steps: [{ command: 'open' }, { snapshot: 'first' }, { command: 'add 0' }],
  }
  const mod = counterMod({ 'stories/counter.stories.json': story })
  await modstage(['snap', mod, '--update'])
  edit(mod, 'Total', 'Totel')
  await previewer.open(mod)
  await previewer.shows('Totel')
  await page.getByRole('button', { name: 'Snapshots' }).click()

  const review = page.getByRole('dialog', { name: 'Snapshots' })
  await expect(review.getByRole('status')).toHaveText('4 snapshots: 0 passed, 4 failed')
  for (const name of ['expected', 'actual', 'difference']) await expect(review.getByRole('img', { name })).toBeVisible()
  await expect(review.locator('[data-kind="removed"]')).toContainText('Total 0')
  await expect(review.locator('[data-kind="added"]')).toContainText('Totel 0')
  await review.getByRole('radio', { name: 'Slider' }).check()
  await review.getByRole('slider').fill('20')
  await expect(review.getByRole('img', { name: 'actual' })).toHaveCSS('clip-path', /20%/)

  await review.getByRole('button', { name: 'Accept', exact: true }).click()
  await expect(review.getByRole('status')).toContainText('1 accepted')
  await review.getByRole('button', { name: 'Compare again' }).click()
  await expect(review.getByRole('status')).toHaveText('4 snapshots: 1 passed, 3 failed')
  await review.getByRole('button', { name: 'Accept all' }).click()
  await expect(review.getByRole('status')).toContainText('3 accepted')
  expect((await modstage(['snap', mod])).code).toBe(0)
})
