import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeFolder, makeMod, ROOT } from '../../support/cli.ts'
import { counterMod, edit, expect, test } from './previewer.ts'

/** A mod whose band shows `text`, which `hooks` may change. */
const bandMod = (hooks, story = {}) =>
  makeMod(
    `let text = 'nothing'
    const say = ($, words) => ((text = words), $.ui.invalidate('ui.render'))
    export function register(on) {
      ${hooks}
      on('ui.render', { component: 'AbovePrompt' }, ($, e) => {
        const { Text } = $.ui.resolve(e)
        return <Text>Says {text}.</Text>
      })
    }`,
    story && { 'band.stories.json': story },
  )

const onCommand = body => `
  on('session.start', async ($, e, next) => (await $.command.register({ name: 'go', description: 'Go' }), next(e)))
  on('command.run', { command: 'go' }, async $ => { ${body}; return {} })`

test("shows events with each hook's time, the debug log, state and the store", async ({ page, previewer }) => {
  await previewer.open(counterMod(), '?story=at seven')
  const panel = await previewer.panel('Events')
  await panel.getByRole('searchbox').fill('command.run')
  await expect(panel.getByRole('listitem')).toHaveCount(3)
  await expect(panel.getByRole('listitem').first()).toContainText(/sample answered without next [\d.]+ ms/)
  await panel.getByRole('button').first().click()
  await expect(panel).toContainText('"args": "4"')
  await expect(page.getByText(/^\d+ redraws$/)).toBeVisible()

  await previewer.panel('Debug log')
  await expect(panel.getByRole('listitem').first()).toBeVisible()
  await panel.getByRole('searchbox').fill('no line says this')
  await expect(panel.getByRole('listitem')).toHaveCount(0)
  await previewer.panel('State')
  await expect(panel.getByRole('group', { name: '$.store' })).toContainText('last "4"')
})

test('$.state follows what the mod writes', async ({ previewer }) => {
  await previewer.open(join(ROOT, 'examples', 'file-browser'), '?story=a click opens a file')
  const state = (await previewer.panel('State')).getByRole('group', { name: '$.state' })
  await expect(state).toContainText('priceOf')
  await previewer.on('desktop').getByRole('button', { name: 'docs/' }).click()
  await expect(state).toContainText('setup.md')
})

test('the clock runs, pauses and advances', async ({ page, previewer }) => {
  const hooks = `on('session.start', ($, e, next) => {
    void $.clock.sleep(300).then(() => say($, 'soon'))
    void $.clock.sleep(60_000).then(() => say($, 'later'))
    return next(e)
  })`
  await previewer.open(bandMod(hooks), '?paused=1')
  await previewer.shows('Says nothing')
  await page.getByRole('button', { name: 'Run the clock' }).click()
  await previewer.shows('Says soon')
  await page.getByRole('button', { name: 'Pause the clock' }).click()
  await page.getByRole('button', { name: '+1m' }).click()
  await previewer.shows('Says later')
  await expect(page.getByRole('timer')).toHaveText(/^09:01:/)

  await page.getByRole('button', { name: 'Run the clock' }).click()
  await page.getByRole('slider', { name: 'Step' }).fill('0')
  await previewer.shows('Says nothing')
  await page.getByRole('button', { name: 'Run the clock' }).click()
  await previewer.shows('Says soon')
})

test('a call with no fixture fails, and the page offers one that works when pasted', async ({
  page,
  context,
  previewer,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  const mod = bandMod(onCommand(`say($, await $.process.run(['make', 'all']).then(() => 'ran', () => 'failed'))`), {
    steps: [{ command: 'go' }],
  })
  await previewer.open(mod)
  await previewer.shows('Says failed')
  await (await previewer.panel('Problems')).getByRole('button', { name: 'Copy fixture' }).click()
  writeFileSync(
    join(mod, 'band.stories.json'),
    `{ ${await page.evaluate(() => navigator.clipboard.readText())}, "steps": [{ "command": "go" }] }`,
  )
  await previewer.shows('Says ran')
})

test('a granted effect happens once: not for each surface, and not again after a save', async ({ previewer }) => {
  const file = join(makeFolder({ runs: '' }), 'runs')
  const argv = JSON.stringify([process.execPath, '-e', `fs.appendFileSync(process.argv[1], 'x')`, file])
  const mod = bandMod(onCommand(`say($, await $.process.run(${argv}).then(() => 'ran', () => 'failed'))`))
  await previewer.open([mod, '--allow', 'process'])
  await previewer.shows('Says nothing')
  await previewer.type('/go')
  await previewer.shows('Says ran')
  edit(mod, 'Says', 'Still')
  await previewer.shows('Still ran')
  edit(mod, "'x'", "'y'")
  await previewer.shows('Still failed')
  await previewer.shows('A replay does nothing real')
  expect(readFileSync(file, 'utf8')).toBe('x')
})

test("the timeline scrubs through a transcript's turns, and marks where the mod diverges", async ({
  page,
  previewer,
}) => {
  const hooks = `let turns = 0
    on('prompt.submit', ($, e, next) => (say($, 'turn ' + ++turns), next(e)))
    on('tool.call', { tool: 'Bash' }, () => ({ deny: 'not today' }))`
  await previewer.open([bandMod(hooks), '--transcript', 'sample'])
  await previewer.shows(/Says turn [3-9]/)
  const marks = page.getByRole('img', { name: /^Divergence in turn \d/ })
  await expect(marks.first()).toBeVisible()
  const count = await marks.count()
  await previewer.type('one more')
  await previewer.shows('Says turn 5')
  await expect(await previewer.panel('Events')).toContainText('one more')
  await expect(page.getByRole('slider', { name: 'Turn' })).toHaveAttribute('max', '4')
  await page.getByRole('button', { name: 'Start the story again' }).click()
  await page.getByRole('slider', { name: 'Turn' }).fill('1')
  await previewer.shows('Says turn 1')
  await expect(page).toHaveURL(/turn=1/)
  await expect(marks).toHaveCount(count)
})

test('says when a surface never raises the site, and why a mod draws nothing', async ({ page, previewer }) => {
  const mod = makeMod(`export const register = on => on('ui.render', { component: 'StatusLine' }, ($, e) => {
    const { Text } = $.ui.resolve(e)
    return <Text>{'<b>all well</b>'}</Text>
  })`)
  await previewer.open(mod)
  await previewer.shows('<b>all well</b>', ['terminal'])
  await previewer.shows('does not ask for StatusLine', ['desktop'])
  edit(mod, /.*/s, `export const register = on => on('session.start', ($, e, next) => next(e))`)
  await expect(page.getByRole('main')).toContainText(/ui\.render/)
})
