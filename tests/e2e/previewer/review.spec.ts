import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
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

  // The second click of a double one comes when the next change has taken the first one's place.
  const accept = review.getByRole('button', { name: 'Accept', exact: true })
  await accept.click()
  await expect(review.getByRole('status')).toContainText('1 accepted')
  await expect(accept).toBeEnabled()
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })
  await review.getByRole('button', { name: 'Compare again' }).click()
  await expect(review.getByRole('status')).toHaveText('4 snapshots: 1 passed, 3 failed')

  edit(mod, 'Totel', 'Sum')
  await expect(review.getByRole('alert')).toContainText('saved since this comparison')
  for (const button of await review.getByRole('button', { name: 'Accept' }).all()) await expect(button).toBeDisabled()
  await review.getByRole('button', { name: 'Compare again' }).click()
  await expect(review.locator('[data-kind="added"]')).toContainText('Sum 0')
  await review.getByRole('button', { name: 'Accept all' }).click()
  await expect(review.getByRole('status')).toContainText('4 accepted')
  expect((await modstage(['snap', mod])).code).toBe(0)
})

test('lists a refusal as an error with its line, and each obsolete baseline, and accepts neither', async ({
  page,
  previewer,
}) => {
  const stories = ['kept', 'gone'].map(name => ({ name, surfaces: ['terminal'], steps: [{ command: 'open' }] }))
  const mod = counterMod({ 'stories/counter.stories.json': stories })
  await modstage(['snap', mod, '--update'])
  writeFileSync(join(mod, 'stories', 'counter.stories.json'), JSON.stringify(stories[0]))
  edit(mod, '<Text>Total', '<Text bold="very">Total')
  await previewer.open(mod)
  await page.getByRole('button', { name: 'Snapshots' }).click()

  const review = page.getByRole('dialog', { name: 'Snapshots' })
  const changes = review.getByRole('list', { name: 'Changes' }).getByRole('button')
  await expect(changes).toHaveText(['terminalerror', 'terminalobsolete'])
  await expect(review).toContainText(/refused.*Box > Text\[0\].*register\.tsx:24/)
  await changes.last().click()
  await expect(review).toContainText('no story checks this baseline')
  await expect(review.getByRole('button', { name: 'Accept' })).toBeDisabled()
})
