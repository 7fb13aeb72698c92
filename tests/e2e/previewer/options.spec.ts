import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { edit, expect, paneMod, test } from './previewer.ts'

const withOptions = (userConfig, rows, hooks) =>
  paneMod('', rows, hooks, { '.claude-plugin/plugin.json': { name: 'sample', userConfig } })

test('a sensitive option reaches the mod, and neither the page, the URL, a recording nor a log', async ({
  page,
  previewer,
}) => {
  const token = { type: 'string', title: 'Token', description: 'A secret', sensitive: true }
  const mod = withOptions(
    { token },
    `<Text>Token {options.token ? 'set' : 'unset'}, {options.token.startsWith('hunter') ? 'real' : 'other'}</Text>`,
    `on('prompt.submit', async ($, e, next) => (await $.store.set('token', options.token), console.log(options.token), next(e)))`,
  )
  const received = []
  page.on('websocket', socket => socket.on('framereceived', ({ payload }) => received.push(payload)))
  const server = await previewer.open([mod, '--debug'], '?options={"token":"hunter-in-a-link"}')
  await previewer.shows('Token set, real')
  await expect(page).not.toHaveURL(/hunter/)

  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByRole('button', { name: 'Forget this value' }).click()
  await previewer.shows('Token unset')
  const field = page.getByRole('dialog', { name: 'Settings' }).locator('input[type="password"]')
  await field.fill('hunter-typed')
  await field.press('Enter')
  await previewer.shows('Token set, real')
  await page.reload()
  await previewer.type('hello')
  await expect(await previewer.panel('State')).toContainText('[SENSITIVE]')

  await page.getByRole('button', { name: 'Record' }).click()
  await page.getByRole('textbox', { name: 'Story name' }).fill('secret')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('status')).toContainText('ends differently when played again')
  edit(mod, "on('prompt.submit'", "if (options.token) throw new Error('Bad ' + options.token); on('prompt.submit'")
  await expect(page.getByRole('alert')).toContainText('Bad [SENSITIVE]')
  const kept = await page.evaluate(() => JSON.stringify([location.href, history.state, sessionStorage, localStorage]))
  const story = readFileSync(join(mod, 'stories', 'secret.stories.json'), 'utf8')
  for (const text of [kept, story, server.output.stderr, received.join()]) expect(text).not.toContain('hunter')
})

test("an option out of range is mended in Settings, and the theme goes back to the story's", async ({
  page,
  previewer,
}) => {
  const limit = { type: 'number', title: 'Limit', description: 'How many', default: 3, min: 1, max: 5 }
  await previewer.open(withOptions({ limit }, `<Text>Limit {options.limit}</Text>`), '?options={"limit":9}')
  const alert = page.getByRole('alert')
  await expect(alert).toContainText('the option limit must be at most 5')
  await expect(alert).not.toContainText('save')
  await alert.getByRole('button', { name: 'Change it in Settings' }).click()
  await page.getByRole('spinbutton', { name: 'Limit' }).fill('4')
  await page.keyboard.press('Enter')
  await previewer.shows('Limit 4')
  await expect(alert).toHaveCount(0)

  await page.getByRole('combobox', { name: 'Theme', exact: true }).selectOption('light')
  await expect(page).toHaveURL(/theme=light/)
  await page.getByRole('button', { name: 'Draw the mod in the dark theme' }).click()
  await expect(page).not.toHaveURL(/theme=/)
})
