import { makeMod, modstage } from '../../support/cli.ts'
import { counterMod, edit, expect, paneMod, test } from './previewer.ts'

test('says under the frame when a hosted start is why nothing is drawn', async ({ previewer }) => {
  await previewer.open(
    makeMod(
      `export function register(on) {
      on('session.start', async ($, e, next) => (e.isInteractive && (await $.ui.open({ id: 'pane' })), next(e)))
      on('ui.render', { component: 'Pane' }, ($, e) => {
        const { Text } = $.ui.resolve(e)
        return <Text>Started</Text>
      })
    }`,
      { 'a.stories.json': {} },
    ),
  )
  await previewer.shows('Started', ['terminal'])
  await previewer.shows(/draws nothing here.*isInteractive: false.*register\.tsx:2/, ['desktop', 'vscode'])
  const note = previewer.on('desktop').getByText('isInteractive: false')
  expect(await note.evaluate(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight)).toBe(0)
})

test("the phone joins the terminal's session, where one copy of the mod draws both, and leaves", async ({
  page,
  previewer,
}) => {
  const mod = counterMod()
  await previewer.open(mod, '?unlinked=1')
  await previewer.click('terminal', 'More')
  await previewer.shows('Total 1', ['terminal'])
  const join = async host => {
    await page.getByRole('button', { name: 'Settings' }).click()
    await page.getByRole('combobox', { name: 'Session' }).selectOption(host)
    await page.keyboard.press('Escape')
  }
  await join('terminal')
  await previewer.shows(/Total 1.*Attached to terminal's session/, ['mobile'])
  await previewer.on('mobile').getByRole('button', { name: 'More' }).click()
  await previewer.type('/add 5')
  await previewer.shows('Total 7', ['terminal', 'mobile'])
  await expect(await previewer.panel('State')).toContainText('last "5"')

  edit(mod, 'Total', 'Sum')
  await previewer.shows('Sum 7', ['terminal', 'mobile'])
  await previewer.shows('Sum 0', ['desktop'])
  await previewer.record('joined')
  expect((await modstage(['render', mod, '--story', 'joined'])).stdout).toContain('Sum 7')
  await join('')
  await previewer.shows('Sum 0', ['mobile'])
})

test('in place, a save keeps the store and drops variables, and code that does not load leaves the old running', async ({
  page,
  previewer,
}) => {
  const mod = paneMod(
    'let count = 0',
    `<Text>Total {count}, stored {String(await $.store.get('count'))}</Text>
    <Button label="More" onPress={async () => (await $.store.set('count', ++count), $.ui.invalidate('ui.render'))} />`,
  )
  await previewer.open(mod)
  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByRole('checkbox', { name: 'Reload in place' }).check()
  await page.keyboard.press('Escape')
  await expect(page).toHaveURL(/inPlace=1/)
  await previewer.click('terminal', 'More')
  await previewer.shows('Total 1, stored 1')
  edit(mod, 'Total', 'Sum')
  await previewer.shows('Sum 0, stored 1')
  await expect(page.getByRole('slider', { name: 'Step' })).toHaveAttribute('aria-valuetext', '3/3 reload')

  edit(mod, "on('session.start'", "missing(); on('session.start'")
  await expect(page.getByRole('alert')).toContainText('missing is not defined')
  edit(mod, /missing\(\); (.*)Sum/s, '$1Again')
  await previewer.shows('Again 0, stored 1')
  await expect(page.getByRole('alert')).toHaveCount(0)
  await page.reload()
  await previewer.shows('Again 0, stored 1')
})

test("the terminal's menu, and what a mod fills in, paints or suggests, show beside the mod's sites", async ({
  page,
  previewer,
}) => {
  const mod = paneMod(
    '',
    `<Text>Helper</Text>
    <Button label="Suggest" onPress={() => $.prompt.suggest({ text: 'run the tests' })} />
    <Button label="Fill" onPress={async () => {
      await $.prompt.fill({ text: 'fix it' })
      await $.prompt.paint({ text: 'fix it', decorations: [{ start: 3, end: 3, virtualText: '(bug)' }] })
    }} />`,
    `on('ui.render', { component: 'CommandRow' }, ($, e) => {
      const { Text } = $.ui.resolve(e)
      return <Text>{'Row of ' + e.props.name}</Text>
    })`,
  )
  await previewer.open(mod)
  await previewer.point('terminal', 'Helper')
  const place = () => previewer.on('terminal').getAttribute('style')
  const before = await place()
  await page.keyboard.type('/op')
  await previewer.shows(/Row of open.*Open the pane.*❯.\/op/, ['terminal'])
  await expect(previewer.on('terminal').getByText('Row of open')).toHaveCount(1)
  expect(await place()).toBe(before)
  for (let letter = 0; letter < 3; letter++) await page.keyboard.press('Backspace')
  const press = name => previewer.on('desktop').getByRole('button', { name }).click()
  await press('Suggest')
  await previewer.shows('run the tests', ['terminal'])
  await press('Fill')
  await previewer.shows(/fix ?\(bug\) it/, ['terminal'])
})
