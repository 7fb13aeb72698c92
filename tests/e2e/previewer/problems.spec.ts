import { expect, paneMod, test } from './previewer.ts'

test('Problems gives each its own line, says what a stub answered, and tells a past refusal from a current one', async ({
  page,
  previewer,
}) => {
  const mod = paneMod(
    'let isWrong = true',
    `<Button label="One" onPress={() => { throw new Error('no') }} />
    <Button label="Two" onPress={() => { throw new Error('no') }} />`,
    `on('ui.render', { component: 'AbovePrompt' }, ($, e) => {
      const { Text } = $.ui.resolve(e)
      return <Text bold={isWrong ? 'very' : true}>Mended</Text>
    })
    on('prompt.submit', async ($, e, next) => {
      await $.process.run(['make', 'all']).catch(() => {})
      await $.model.complete({ model: 'haiku', prompt: 'Name a colour' })
      isWrong = false
      $.ui.invalidate('ui.render')
      return next(e)
    })`,
  )
  await previewer.open(mod)
  const problems = (await previewer.panel('Problems')).getByRole('listitem').filter({ hasText: '.tsx' })
  await expect(problems).toHaveText([/refused.*all four$/])
  for (const name of ['One', 'Two']) await previewer.on('desktop').getByRole('button', { name, exact: true }).click()
  await previewer.type('go')
  await expect(problems).toHaveText([
    /threw Error: no.*register\.tsx:25/,
    /threw Error: no.*register\.tsx:26/,
    /make all.*it failed.*register\.tsx:8/,
    /Name a colour.*a stub made the reply up.*register\.tsx:9/,
    /refused.*earlier, on all four$/,
  ])
  await expect(page.getByRole('tab', { name: 'Problems' })).toHaveText('Problems4')
})

test('a press stays in Events through a long animation, the filter reads inputs, and State shows each key', async ({
  page,
  previewer,
}) => {
  const mod = paneMod(
    'let spin = 0',
    `<Text>{'spin ' + spin}</Text><Button key="launch" label="Go" onPress={() => {
      $.clock.every(100, () => spin < 250 && (spin++, $.store.get('spin' + spin), $.ui.invalidate('ui.render')))
    }} />`,
    `on('command.run', { command: 'open' }, async ($, e, next) => {
      await $.store.set('big', Array.from({ length: 5000 }, (_, id) => ({ id })))
      await $.store.set('small', { says: 'hello' })
      return next(e)
    })`,
  )
  await previewer.open(mod, '?paused=1')
  await previewer.on('desktop').getByRole('button', { name: 'Go' }).click()
  await page.getByRole('button', { name: '+1m' }).click()
  await expect(previewer.on('desktop')).toContainText('spin 250', { timeout: 90_000 })
  const panel = await previewer.panel('Events')
  await expect(panel.getByRole('listitem').filter({ hasText: 'spin250' })).toContainText('repeats')
  await expect(panel.getByRole('button', { name: 'ui.press' })).toBeInViewport()
  await panel.getByRole('searchbox').fill('launch')
  await expect(panel.getByRole('listitem')).toHaveText([/^ui\.press/])

  await previewer.panel('State')
  await expect(panel.getByText('{"says":"hello"}')).toBeInViewport()
  await previewer.panel('Events')
  await expect(panel.getByRole('searchbox')).toHaveValue('launch')
})
