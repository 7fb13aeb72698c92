import { makeMod } from '../../support/cli.ts'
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
