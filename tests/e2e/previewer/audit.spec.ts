import { makeMod, modstage } from '../../support/cli.ts'
import { edit, expect, test } from './previewer.ts'

test('an audit finding opens its frame at the width that breaks, and a save marks it as old', async ({
  page,
  previewer,
}) => {
  const source = `export function register(on) {
    on('session.start', async ($, e, next) => (await $.ui.open({ id: 'wide', title: 'Wide' }), next(e)))
    on('ui.render', { component: 'Pane' }, ($, e) => {
      const { Box, Text } = $.ui.resolve(e)
      return <Box flexDirection="column"><Box height={50} flexShrink={0} /><Box width={40} flexShrink={0} borderStyle="single"><Text>Room for {e.props.bodyColumns}</Text></Box></Box>
    })
  }`
  const mod = makeMod(source, { 'wide.stories.json': { surfaces: ['desktop'] } })
  await previewer.open(mod)
  await previewer.shows('Room for 48', ['desktop'])
  const panel = await previewer.panel('Audit')
  await panel.getByRole('button', { name: 'Run the audit' }).click()
  await panel
    .getByRole('button', { name: /^overflow/ })
    .first()
    .click()

  await previewer.shows(/Room for 3\d/, ['desktop'])
  await expect(page.getByRole('region')).toHaveCount(1)
  await expect(previewer.on('desktop').locator('.tile-outline')).toBeInViewport()

  edit(mod, 'width={40} ', '')
  await expect(panel.getByRole('alert')).toContainText('saved since this audit')
  await panel.getByRole('button', { name: 'Audit again' }).click()
  await expect(panel).toContainText('No findings')
  edit(mod, 'export', 'exprot')
  await expect(panel.getByRole('alert')).toContainText('saved since this audit')
  await expect(panel).not.toContainText('No findings')
})

test('a finding opens with its failing call and its steps, and is saved as a story; the source shows what nothing reached', async ({
  previewer,
}) => {
  const source = `let said = 'nothing yet'
  export function register(on) {
    on('ui.render', { component: 'AbovePrompt' }, ($, e) => {
      const { Box, Button, Text } = $.ui.resolve(e)
      if (said === 'never')
        return <Text>unreached</Text>
      const look = async () => {
        said = (await $.process.run(['gh', 'status'])).exitCode ? 'it failed' : 'fine'
        $.ui.invalidate('ui.render')
      }
      return <Box gap={1}><Button label="Look" onPress={look} /><Text color={said === 'it failed' ? 'rde' : undefined}>{said}</Text></Box>
    })
  }`
  const story = { surfaces: ['terminal'], world: { process: [{ argv: ['gh', 'status'], stdout: 'ok' }] } }
  const mod = makeMod(source, { 'band.stories.json': story })
  await previewer.open(mod)
  await previewer.shows('nothing yet', ['terminal'])
  const panel = await previewer.panel('Audit')
  await panel.getByRole('button', { name: 'Run the audit' }).click()
  await panel.getByRole('button', { name: /^unknown-color/ }).click()
  await previewer.shows('it failed', ['terminal'])

  await panel.getByRole('button', { name: 'line 6' }).click()
  await expect(panel.locator('[data-unreached=lines]')).toHaveText(/unreached/)

  await previewer.record('gh fails')
  expect((await modstage(['render', mod, '--story', 'gh fails'])).stdout).toContain('it failed')
})
